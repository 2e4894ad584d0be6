import json

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.support.chromium import launch
from tests.support.courses import build, built_in_chapters, copy_built_in, lay_out
from tests.support.lecture import CROWDED_FILES
from tests.support.reader import Figure

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--chapters", help="build only these chapters, with commas between, to test them sooner")


def pytest_generate_tests(metafunc):
    """A test that takes `slug` runs once for each chapter."""
    if "slug" in metafunc.fixturenames:
        metafunc.parametrize("slug", built_in_chapters(metafunc.config))


@pytest.fixture(scope="session")
def slugs(pytestconfig):
    return built_in_chapters(pytestconfig)


@pytest.fixture(scope="session")
def site(tmp_path_factory, slugs):
    """The built-in course, built with the user's cache."""
    return build(copy_built_in(tmp_path_factory.mktemp("course"), slugs))


@pytest.fixture(scope="session")
def table(site):
    return lambda name: json.loads((site / f"data/{name}.json").read_bytes())


# Not for the whole session: Playwright's event loop would stand in the way of the build's JavaScript engine.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, as_shell=True)


@pytest.fixture
def visit(browser):
    """Opens an address, and afterwards fails on any console error, or any request but for a page itself."""
    contexts, faults = [], []

    def note_request(request):
        if not request.is_navigation_request() and not request.url.startswith(("data:", "blob:")):
            faults.append(f"request for {request.url}")

    def open_page(address, width=1366, height=768, before=None, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        contexts[-1].set_default_timeout(20_000)
        contexts[-1].on("request", note_request)
        contexts[-1].on("weberror", lambda error: faults.append(error.error.stack or str(error.error)))
        contexts[-1].on("console", lambda message: message.type == "error" and faults.append(message.text))
        if before:
            contexts[-1].add_init_script(before)
        page = contexts[-1].new_page()
        page.goto(address if isinstance(address, str) else address.as_uri())
        page.locator("html:not(.opening)").wait_for(state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def open_figure(site, visit):
    """open_figure("heat") is that chapter's figure, from file://."""
    return lambda chapter, name=None, **options: Figure(
        visit(site / f"{chapter}.html", **options), name or chapter
    )


@pytest.fixture(scope="session")
def crowded_site(tmp_path_factory):
    """Python figures and a network that are too large for a slide or a frame of the usual size."""
    return build(lay_out(tmp_path_factory.mktemp("crowded"), CROWDED_FILES))
