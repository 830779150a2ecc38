"""One browser and one server for all the tests. Each test gets an app and a workspace of its own."""

import shutil
import socket
import threading
from types import SimpleNamespace

import pytest
import uvicorn
from playwright.sync_api import sync_playwright
from support.browsing import settle

from subsumo.web.app import create_app
from subsumo.web.limits import Limits
from subsumo.web.registry import ModelRegistry
from subsumo.workspace.folder import Workspace


@pytest.fixture(scope="package")
def registry(model_folder, index_file):
    """The toy model answers, and has an index."""
    return ModelRegistry([model_folder], [index_file])


@pytest.fixture(scope="package")
def bundled():
    return ModelRegistry()


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "work")


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="package")
def server():
    """Its `app` can be swapped, so the process that reads files starts only once."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        state = SimpleNamespace(app=None, address=f"http://127.0.0.1:{listener.getsockname()[1]}/")

        async def app(scope, receive, send):
            await state.app(scope, receive, send)

        running = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, lifespan="off", ws="none"))
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        yield state
        running.should_exit = True
        thread.join()


@pytest.fixture
def visit(browser, server):
    """Opens the page. It must end with no script error, no attack, no failure and no request beyond the server."""
    context, faults = browser.new_context(locale="en-GB", viewport={"width": 1360, "height": 860}), []
    context.set_default_timeout(60_000)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: r.url.startswith((server.address, "file:", "blob:")) or faults.append(r.url))
    context.on("response", lambda response: response.status == 500 and faults.append(response.url))

    def visit(registry=None, workspace=None, at="", **options):
        """With no registry, it is a second tab on the same app."""
        if registry:
            server.app = create_app(registry, Limits(), workspace=workspace, **options)
        page = context.new_page()
        page.goto(server.address + at)
        settle(page)
        return page

    yield visit
    attacks = [page.url for page in context.pages if page.evaluate("window.attacked || document.images.length")]
    context.close()
    assert (faults, attacks) == ([], [])
