import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.website.__main__ import build
from scripts.website.packages import OFFICIAL
from tests.host import hosted
from tests.lab import CHROMIUM, SCREEN

expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def pyodide():
    return os.environ.get("PYODIDE") or OFFICIAL


@pytest.fixture(scope="session")
def site(tmp_path_factory, pyodide):
    folder = tmp_path_factory.mktemp("site")
    build(folder, pyodide)
    return folder


@pytest.fixture
def host(site):
    with hosted(site) as server:
        yield server


@pytest.fixture
def browser(tmp_path):
    """A new profile. Any request to another host fails the test, a worker's included."""
    asked = []
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            tmp_path / "profile",
            executable_path=CHROMIUM,
            viewport=SCREEN,
            args=["--host-resolver-rules=MAP school.test 127.0.0.1"],
        )
        context.set_default_timeout(60_000)
        context.on("request", lambda request: asked.append(urlsplit(request.url)))
        yield context
        context.close()
    web = [url for url in asked if url.scheme in ("http", "https")]
    assert {url.hostname for url in web} <= {"127.0.0.1", "school.test"} and web
