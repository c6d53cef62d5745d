"""The HTML report, driven in headless Chromium as a reviewer would."""

import os
import subprocess

import pytest
import toolchain
from browser import open_browser
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

MARKUP = "</script><!--<img src=x onerror=\"document.title='run'\">{{page.css}}"
GAP = "\n" * 12
FILES = {
    "a/easy.cu": "void f() { cudaFree(0); }\n",
    "a/warns.cu": f"void v(int *n) {{ cudaRuntimeGetVersion(n); }} // {MARKUP}\n",
    "z/<b>&worst.cu": f"#include <cuda_runtime.h>{GAP}void f() {{ cudaFree(0); }}{GAP}"
    f"void b() {{ cuCtxResetPersistingL2Cache(); }}{GAP}"
    "__device__ int g(int v) { return __shfl_sync(~0u, v, 0); }\n",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("page")
    for name, text in FILES.items():
        for side, content in ("cuda", text), ("hip", text.replace("cudaFree(0)", "hipFree(1)")):
            os.makedirs((root / side / name).parent, exist_ok=True)
            (root / side / name).write_text(content)
    for command in ["scan", "cuda"], ["compare", "cuda", "hip"]:
        command += ["--format=html", "--fail-on=never", "-o", f"{command[0]}.html"]
        subprocess.run([toolchain.cuport(), *command], cwd=root, check=True)
    return root


@pytest.fixture(scope="module")
def browser():
    with open_browser() as driver:
        yield driver


@pytest.fixture
def page(browser, folder):
    browser.get("about:blank")
    browser.get((folder / "scan.html").as_uri())
    yield browser
    assert browser.get_log("browser") == []


def texts(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
    return page.execute_script(script, selector)


def press(page, keys):
    ActionChains(page).send_keys(keys).perform()


def test_the_summary_has_a_chart_and_the_tree_the_riskiest_first(page):
    assert texts(page, "#tree a .name") == ["<b>&worst.cu", "warns.cu", "easy.cu"]
    bars = [bar.accessible_name for bar in page.find_elements(By.CSS_SELECTOR, ".bar")]
    assert bars[0] == "1 blocked" and bars[1].startswith("1 review") and "3 mechanical" in bars[1]
    assert page.execute_script("return performance.getEntriesByType('resource').length") == 0


def test_findings_stand_at_their_lines_and_mechanical_edits_are_folded(page):
    press(page, "j")
    assert "cuCtxReset" in texts(page, "tr:has(+ .finding)")[0]
    assert "HIP has nothing that means the same" in " ".join(texts(page, ".finding")[0].split())
    assert "cuport::shfl_sync" in texts(page, ".new mark")
    assert "hipFree" not in texts(page, "mark")
    page.find_element(By.CSS_SELECTOR, ".fold button").click()
    assert "cudaFree" in texts(page, ".old mark") and "hipFree" in texts(page, ".new mark")
    press(page, "jj")
    assert texts(page, "mark") == []
    press(page, "m")
    assert "hipFree" in texts(page, "mark")


def test_source_text_stays_text(page):
    press(page, "jj")
    assert MARKUP in texts(page, "td.old")[-1]
    assert page.title == "cuport scan" and texts(page, "img") == []


def test_filters(page):
    for name, value, expected in [
        ("rule", "version-number", ["warns.cu"]),
        ("class", "adapted", ["<b>&worst.cu"]),
    ]:
        choice = Select(page.find_element(By.ID, name))
        choice.select_by_visible_text(value)
        assert texts(page, "#tree a .name") == expected
        choice.select_by_index(0)
    press(page, Keys.ESCAPE + "/easy" + Keys.ENTER + "j")
    assert texts(page, "main h2") == ["cuda/a/easy.cu"]


def test_keys_walk_the_places_to_read_across_files(page):
    visited = []
    for _ in range(4):
        press(page, "n")
        visited.append(page.switch_to.active_element.text)
    for text, word in zip(
        visited, ["warp.h", "unsupported-name", "shfl_sync", "version-number"], strict=True
    ):
        assert word in text
    press(page, "p")
    assert "shfl_sync" in page.switch_to.active_element.text
    page.refresh()
    assert texts(page, "main h2") == ["cuda/z/<b>&worst.cu"]
    press(page, "s")
    assert texts(page, ".card b") == ["1", "1", "0", "1", "0"]


def test_dark_follows_the_system_and_a_key(page):
    def is_dark():
        colour = page.execute_script("return getComputedStyle(document.body).backgroundColor")
        return int(colour[len("rgb(") :].split(",")[0]) < 64

    assert not is_dark()
    dark = {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", dark)
    page.refresh()
    assert is_dark()
    press(page, "t")
    assert not is_dark()


def test_a_comparison(page, folder):
    page.get((folder / "compare.html").as_uri() + "#hip%2Fa%2Feasy.cu")
    assert texts(page, ".diff th") == ["cuda/a/easy.cu, ported", "hip/a/easy.cu"]
    assert texts(page, "mark") == ["0", "1"]
