"""The application, and the server that runs it."""

import socket
import sys
from collections.abc import Callable, Collection

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse

from subsumo.errors import LimitError, OptionError, OutputError, SubsumoError
from subsumo.messages import Message, at, text_of
from subsumo.version import __version__
from subsumo.web import api
from subsumo.web.guard import Guard, is_loopback, refusal
from subsumo.web.limits import Limits
from subsumo.web.page import routes as page_routes
from subsumo.web.page import views, workspace_routes
from subsumo.web.page.advice import for_the_page
from subsumo.web.page.desk import Desk
from subsumo.web.registry import ModelRegistry
from subsumo.workspace.errors import ConflictError, GoneError, NotSavedError
from subsumo.workspace.folder import Workspace

_STATUSES = {GoneError: 404, ConflictError: 409, LimitError: 413, NotSavedError: 507}
_SHORTEST_TOKEN = 16
_MAKE_A_TOKEN = Message("make_a_token")


def create_app(
    registry: ModelRegistry,
    limits: Limits,
    *,
    token: str | None = None,
    hosts: Collection[str] = (),
    workspace: Workspace | None = None,
) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from the network.
    app = FastAPI(title="Subsumo", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Guard, limits=limits, token=token, hosts=hosts)
    app.include_router(api.routes(registry, limits))
    desk = Desk(registry, workspace)
    app.include_router(page_routes.routes(desk, limits))
    if workspace:
        app.include_router(workspace_routes.routes(desk, workspace, limits))
    page = views.page(limits, is_kept=workspace is not None)

    @app.get("/", response_class=HTMLResponse, include_in_schema=False)
    async def home() -> str:
        return page

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers while the server is up, however busy. It needs no token."""
        return {"status": "ok"}

    @app.exception_handler(SubsumoError)
    async def unusable(request: Request, error: SubsumoError) -> JSONResponse:
        is_the_pages = request.scope["path"].startswith((page_routes.PREFIX, workspace_routes.PREFIX))
        status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
        return refusal(status, for_the_page(error) if is_the_pages else text_of(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return refusal(422, at(ascii(".".join(map(str, first["loc"])))[:100], first["msg"]))

    return app


def check_address(host: str, token: str | None, hosts: Collection[str]) -> None:
    """Refuse to be reachable from other machines, directly or by a name, without a good token."""
    if token is None and not all(map(is_loopback, [host, *hosts])):
        raise OptionError(Message("token_needed", make_a_token=_MAKE_A_TOKEN))
    if token is not None and not (len(token) >= _SHORTEST_TOKEN and all("!" <= letter <= "~" for letter in token)):
        raise OptionError(Message("token_too_weak", shortest_token=_SHORTEST_TOKEN, make_a_token=_MAKE_A_TOKEN))


def run(app: FastAPI, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` is given the address, which tells the port where it was 0."""
    is_six = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_six else socket.AF_INET)
    except OSError as error:
        raise OutputError(Message("cannot_listen", host=host, port=port, reason=error.strerror)) from error
    # A short request gives up the GIL hundreds of times, and by default waits 5 ms each time behind a long one.
    sys.setswitchinterval(0.0005)
    with listener:
        announce(f"http://{f'[{host}]' if is_six else host}:{listener.getsockname()[1]}/")
        # No access log: a file's name may name a party.
        uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning", ws="none")).run([listener])
