"""The built book, served under a sub-path, and a reader to use it."""

from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from support.hosting import hosting, launch_chromium
from support.ordinary_book import build_ordinary_book
from support.reader import PHONE, Reader

from sfbkit_publish.book import SHIPPED_BOOK
from sfbkit_publish.build import build


@pytest.fixture(scope="session")
def site():
    out = Path(__file__).parents[2] / "_build" / "html"
    build(SHIPPED_BOOK, out)
    return out


@pytest.fixture(scope="session")
def site_url(site):
    with hosting({"/a/b/": site}) as host:
        yield f"{host.url}/a/b/"


@pytest.fixture(scope="session")
def ordinary_site():
    return build_ordinary_book()


@pytest.fixture(scope="session")
def ordinary_url(ordinary_site):
    with hosting({"/a/b/": ordinary_site}) as host:
        yield f"{host.url}/a/b/"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    return launch_chromium(playwright)


@pytest.fixture
def new_reader(browser):
    """Makes readers of the book at a URL. Any fault that one meets fails the test."""
    readers = []

    def make(url, device=PHONE, **options):
        readers.append(Reader(browser, url, **{"service_workers": "block", **device, **options}))
        return readers[-1]

    yield make
    faults = [fault for reader in readers for fault in reader.faults]
    for reader in readers:
        reader.context.close()
    assert not faults


@pytest.fixture
def reader(new_reader, site_url):
    return new_reader(site_url)


@pytest.fixture
def ordinary_reader(new_reader, ordinary_url):
    return new_reader(ordinary_url)
