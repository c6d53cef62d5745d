"""The HTML report, driven in headless Chromium as a reviewer would."""

import os
import subprocess

import pytest
import toolchain
from browser import open_browser
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

MARKUP = "</script><!--<img src=x onerror=\"document.title='run'\">{{page.css}}"
GAP = "\n" * 12
FILES = {
    "a/easy.cu": "void f() { cudaFree(0); }\n",
    "a/warns.cu": f"void v(int *n) {{ cudaRuntimeGetVersion(n); }} // {MARKUP}\n",
    "z/<b>&worst.cu": f"#include <cuda_runtime.h>{GAP}void f() {{ cudaFree(0); }}{GAP}"
    f"void b() {{ cuCtxResetPersistingL2Cache(); }}{GAP}"
    "__device__ int g(int v) { return __shfl_sync(~0u, v, 0); }\n",
}
LOOP = "void outer(int *n) {\n  for (int far = 0;;) {\n" + "    step();\n" * 60
LONG = (
    "#include <cuda_runtime.h>\n"
    + (LOOP + "#ifdef __CUDA_ARCH\n    cudaFree(n);\n#endif\n}}\n") * 4
)
MANY = {
    "src/long.cu": LONG,
    "src/\udcb5 #&=%.cu": "void b() { cuCtxResetPersistingL2Cache(); cudaFree(0); }\n",
    "src/" + "a_long_folder_name/" * 6 + "names.cu": "void f() { cudaOccupancyMax"
    "ActiveBlocksPerMultiprocessorWithFlags(); }\n"
    "__device__ int g() { return __any_sync(1, 1); }\n",
} | {f"src/plain{n}.cu": f"cudaError_t e{n};\n" for n in range(3)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("page")
    for name, text in FILES.items():
        for side, content in ("cuda", text), ("hip", text.replace("cudaFree(0)", "hipFree(1)")):
            os.makedirs((root / side / name).parent, exist_ok=True)
            (root / side / name).write_text(content)
    for name, text in MANY.items():
        os.makedirs((root / "tool" / name).parent, exist_ok=True)
        (root / "tool" / name).write_text(text)
    command = ["scan", "src", "--format=html", "--fail-on=never", "-o", "../many.html"]
    subprocess.run([toolchain.cuport(), *command], cwd=root / "tool", check=True)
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


@pytest.fixture
def many(page, folder):
    page.get((folder / "many.html").as_uri())
    return page


def click(page, selector, text=""):
    found = page.find_elements(By.CSS_SELECTOR, selector)
    next(each for each in found if text in each.text).click()


def top_of(page, selector):
    script = "return document.querySelector(arguments[0]).getBoundingClientRect().top"
    return page.execute_script(script, selector)


def wait_until(page, condition):
    WebDriverWait(page, 60, 0.05).until(lambda _: condition())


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
    click(page, ".fold button", "mechanical")
    assert "cudaFree" in texts(page, ".old mark") and "hipFree" in texts(page, ".new mark")
    press(page, "jj")
    assert texts(page, "mark") == []
    press(page, "m")
    assert "hipFree" in texts(page, "mark")


def test_source_text_stays_text(page):
    press(page, "jj")
    assert MARKUP in texts(page, "td.old")[-1]
    assert page.title.endswith("cuport scan") and texts(page, "img") == []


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
    page.refresh()
    assert not is_dark()
    page.execute_script("localStorage.clear()")
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


def test_a_comparison(page, folder):
    page.get((folder / "compare.html").as_uri() + "#hip%2Fa%2Feasy.cu")
    assert texts(page, ".diff th") == ["cuda/a/easy.cu, ported", "hip/a/easy.cu"]
    assert texts(page, "mark") == ["0", "1"]
    press(page, "sf")
    assert texts(page, "#position")[0].startswith("1 of ") and texts(page, ".chosen .new")


def test_the_page_names_its_project_and_explains_classes_and_edits(many):
    assert texts(many, "#title") == ["tool/src"] and "tool/src" in many.title
    assert texts(many, ".meanings dt") == ["mechanical", "adapted", "review", "blocked"]
    click(many, "#views a", "Edits to read")
    reasons = texts(many, ".reason summary")
    assert "Its line has a finding: " in reasons[0] and reasons[0].endswith("1 edit")
    click(many, ".reason:last-child summary")
    wait_until(many, lambda: texts(many, ".reason a"))
    click(many, ".reason a")
    assert any(reasons[-1].startswith(why) for why in texts(many, ".chosen + .why"))


def test_one_key_or_button_goes_to_each_finding(many):
    assert texts(many, "#position") == ["5 findings"]
    press(many, "l")
    places = texts(many, ".list .path")
    assert places[1:] == [f"src/long.cu:{64 + 66 * n}" for n in range(4)]
    for number, place in enumerate(places, 1):
        press(many, "f") if number % 2 else click(many, "#next")
        assert texts(many, "#position") == [f"{number} of 5"]
        line = texts(many, "tr:has(+ .chosen) .number")[0]
        assert f"{texts(many, 'main h2')[0]}:{line}" == place
    assert not many.find_element(By.ID, "next").is_enabled()
    press(many, "b")
    assert texts(many, "#position") == ["4 of 5"]


def test_the_address_holds_the_place_and_the_filters(many):
    press(many, "f")
    many.refresh()
    assert texts(many, "#position") == ["1 of 5"] and "cuCtxReset" in texts(many, ".chosen")[0]
    Select(many.find_element(By.ID, "rule")).select_by_visible_text("misspelt-guard")
    press(many, Keys.ESCAPE + "mfff")
    many.refresh()
    assert texts(many, "#position") == ["3 of 4"] and "hipFree" in texts(many, "mark")
    assert 100 < top_of(many, ".chosen") < 600
    many.back()
    wait_until(many, lambda: texts(many, "#position") == ["2 of 4"])
    many.get(many.current_url.split("#")[0] + "#file=src/long.cu&line=30")
    wait_until(many, lambda: texts(many, ".chosen .number") == ["30", "30"])


def test_any_name_leads_to_its_uses(many):
    press(many, "/cudaFree" + Keys.ENTER)
    assert texts(many, "main h2") == ["5 uses of cudaFree"]
    click(many, ".list a", "long.cu:131")
    assert "cudaFree" in texts(many, ".chosen mark")
    press(many, "n")
    assert texts(many, ".chosen .number")[0] == "197"
    press(many, "c/hipError")
    assert texts(many, "main h2") == ["1 CUDA name", "3 files"]


def test_context_opens_and_the_place_stays(many):
    press(many, "ffff")
    before = top_of(many, ".chosen")
    press(many, "m")
    assert abs(top_of(many, ".chosen") - before) < 2
    assert texts(many, ".diff")[0].count("for (int far") == 2  # of four, on two sides
    assert texts(many, ".fold .faint")[1] == "void outer(int *n) {"
    shown = len(texts(many, ".code"))
    many.find_elements(By.XPATH, "//button[text()='\u2191 20 more']")[2].click()
    assert len(texts(many, ".code")) == shown + 20
    assert abs(top_of(many, ".chosen") - before) < 2
    press(many, "w")
    assert len(texts(many, ".code")) == LONG.count("\n")


def test_keys_go_on_from_a_click_and_scroll_a_new_file(many):
    click(many, "#tree a", "long.cu")
    press(many, "w")
    before = top_of(many, ".diff")
    press(many, Keys.PAGE_DOWN)
    wait_until(many, lambda: top_of(many, ".diff") < before - 300)
    many.find_element(By.XPATH, "//tr[td[1]='140']/td[2]").click()
    press(many, "n")
    assert texts(many, "#position") == ["4 of 5"]


def test_cards_open_lists_of_their_length_whatever_was_filtered(many):
    for status in "blocked", "review", "adapted", "mechanical", "unchanged":
        press(many, "/nothing like it" + Keys.ESCAPE)
        assert "No file matches the filters" in texts(many, "main")[0]
        press(many, "s")
        (count,) = texts(many, f".card.{status} b")
        click(many, f".card.{status}")
        assert len(texts(many, ".list .path")) == len(texts(many, "#tree a")) == int(count)
        assert texts(many, ".chip") == [f"status: {status} \u00d7"]
    click(many, ".empty a", "Clear filters")
    assert texts(many, "main h2") == ["6 files"]


VIEWS = ["", "view=findings", "view=edits", "view=names", "view=files", "file=src/long.cu"]


def test_nothing_runs_off_a_narrow_window(many):
    script = """return [document.documentElement, document.querySelector('main')]
        .map((each) => each.scrollWidth - each.clientWidth)"""
    for width in 1024, 800, 480:
        metrics = {"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": False}
        many.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        for view in VIEWS:
            many.execute_script("go(stateOf(arguments[0]))", view)
            assert many.execute_script(script) == [0, 0], (width, view)
    many.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


# WCAG 2's ratio for each element that has text, against the nearest ground that is not clear.
CONTRASTS = """
const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
  .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
  .reduce((sum, part, i) => sum + part * [0.2126, 0.7152, 0.0722][i], 0.05);
const ground = (each) => getComputedStyle(each).backgroundColor.startsWith("rgba")
  ? ground(each.parentElement) : getComputedStyle(each).backgroundColor;
return [...document.querySelectorAll("body :not(script, option, noscript)")]
  .filter((each) => [...each.childNodes].some((node) => node.nodeValue?.trim()))
  .map((each) => [light(getComputedStyle(each).color) / light(ground(each)), each.outerHTML])
  .map(([ratio, text]) => [Math.max(ratio, 1 / ratio), text.slice(0, 80)]);
"""


def test_all_text_has_contrast_in_both_themes(many):
    for _ in range(2):
        for view in [*VIEWS, "class=blocked&view=files"]:
            many.execute_script("go(stateOf(arguments[0]))", view)
            assert min(many.execute_script(CONTRASTS))[0] >= 4.5
        press(many, "f")
        assert min(many.execute_script(CONTRASTS))[0] >= 4.5
        press(many, "t")
    many.execute_script("localStorage.clear()")
