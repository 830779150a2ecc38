"""What every request passes first: who may ask, how much, and how many at once."""

import ipaddress
import logging
import secrets
import traceback
from collections.abc import Collection
from urllib.parse import urlsplit

import anyio
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from subsumo.formats.source import printable
from subsumo.messages import Message, translated
from subsumo.web.limits import Limits

# The page holds nothing of the user's, and must load to ask for the token.
_OPEN_PATHS = ("/", "/health")
_BUSY = Message("server_busy")
_ON_EVERY_RESPONSE = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_WITH_STATUS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


def refusal(status: int, message: str) -> JSONResponse:
    details = {"detail": printable(message), "detail_zh": printable(translated(message, "zh"))}
    return JSONResponse(details, status, _WITH_STATUS.get(status))


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or bool((address := _address(host)) and address.is_loopback)


class _RefusedError(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.response = refusal(status, message)


class Guard:
    """ASGI middleware. `hosts` are the names, beside loopback's, by which the server may be called."""

    def __init__(self, app: ASGIApp, *, limits: Limits, token: str | None, hosts: Collection[str]) -> None:
        self._app, self._limits, self._token, self._hosts = app, limits, token, {host.lower() for host in hosts}
        self._uploads = self._jobs = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        has_started = False

        async def send_with_headers(message: Event) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                MutableHeaders(scope=message).update(_ON_EVERY_RESPONSE)
            await send(message)

        try:
            self._check_caller(scope["path"], Headers(scope=scope))
            await (self._app if scope["method"] in ("GET", "HEAD") else self._work)(scope, receive, send_with_headers)
        except _RefusedError as refused:
            await refused.response(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            # Without its message, which may quote a case.
            frames = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger(__package__).error("A request failed with %s:\n%s", type(error).__name__, frames)
            if not has_started:
                await refusal(500, Message("server_failed"))(scope, receive, send_with_headers)

    def _check_caller(self, path: str, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_own(host):
            raise _RefusedError(400, Message("host_refused"))
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise _RefusedError(403, Message("origin_refused"))
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if self._token and path not in _OPEN_PATHS:
            is_right = scheme.lower() == "bearer" and secrets.compare_digest(given.encode(), self._token.encode())
            if not is_right:
                raise _RefusedError(401, Message("token_wrong" if given else "token_missing"))

    def _is_own(self, host: str) -> bool:
        """Another site can point its name at this machine, but cannot pose as a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return is_loopback(name) or name in self._hosts or bool(self._token and _address(name))

    async def _work(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A body counts as a job only once it has arrived, so that slow senders keep nobody waiting."""
        messages = [{"type": "http.request", "body": await self._body(Request(scope, receive))}]

        async def replay() -> Event:
            return messages.pop() if messages else await receive()

        if self._jobs >= self._limits.jobs:
            raise _RefusedError(503, _BUSY)
        self._jobs += 1
        try:
            await self._app(scope, replay, send)
        finally:
            self._jobs -= 1

    async def _body(self, request: Request) -> bytes:
        limits, body = self._limits, bytearray()
        if int(request.headers.get("content-length", 0)) > limits.body_bytes:
            raise _RefusedError(413, limits.too_large)
        if self._jobs >= limits.jobs or self._uploads >= limits.uploads:
            raise _RefusedError(503, _BUSY)
        self._uploads += 1
        try:
            with anyio.fail_after(limits.seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limits.body_bytes:
                        raise _RefusedError(413, limits.too_large)
        except TimeoutError:
            raise _RefusedError(408, Message("upload_too_slow", seconds=limits.seconds)) from None
        finally:
            self._uploads -= 1
        return bytes(body)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
