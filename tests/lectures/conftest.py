"""One JupyterLab for each file of browser tests."""

import pytest

from tests.lab import Lab, browser_page, server


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def lab(home):
    with server(home) as address, browser_page() as page:
        yield Lab(page, address)
