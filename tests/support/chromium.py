"""Starts Chromium, for tests and benchmarks."""

import shutil

from playwright.sync_api import Browser, Playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright: Playwright) -> Browser:
    """The system's if there is one, and otherwise Playwright's own."""
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    return playwright.chromium.launch(executable_path=found, args=QUIET)
