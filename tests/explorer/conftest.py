import pytest
from playwright.sync_api import expect

from tests.explorer.browser import NAMES, Visit, chromium

expect.set_options(timeout=30_000)


# Playwright keeps an event loop running, so it must end before the tests of other modules start theirs.
@pytest.fixture(scope="module")
def browser(program):
    with chromium(program(*NAMES)) as started:
        yield started


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a view's file with the network off. Afterwards there must have been no error and no other request."""
    visits = []

    def open_view(view, fragment="", **options):
        address = view.save(tmp_path / f"page-{len(visits)}.html").as_uri()
        visits.append((Visit(browser, address + fragment, offline=True, **options), address))
        return visits[-1][0]

    yield open_view
    for each, address in visits:
        each.page.close()
        assert each.errors == []
        assert {request.partition("#")[0] for request in each.requests} == {address}
