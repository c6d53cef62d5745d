"""Starts headless Chromium for the report's tests and benchmark, with its own networking off."""

import os

import toolchain
from selenium.webdriver import Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1280,860",
]


def open_browser() -> Chrome:
    options = ChromeOptions()
    options.binary_location = toolchain.program("chromium")
    options.arguments.extend(FLAGS)
    # Chromium refuses to start as root with its sandbox on.
    if os.geteuid() == 0:
        options.arguments.append("--no-sandbox")
    return Chrome(service=Service(toolchain.program("chromedriver")), options=options)
