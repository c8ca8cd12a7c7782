"""Keeps other web sites out.

A browser lets any page send requests to this machine. Such a request carries that page's Origin; or is marked as
coming from elsewhere, as an image's is; or, if the site has pointed its own name at this machine (DNS rebinding), has
that name as its Host.
"""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kg.server.settings import ServerSettings

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")


def is_loopback(host: str) -> bool:
    address = _address(host)
    return host == "localhost" if address is None else address.is_loopback


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _host_name(header: str) -> str:
    found = _HOST.fullmatch(header.lower())
    return found[1] or found[2] if found else ""


def _is_embedded_elsewhere(headers: Headers) -> bool:
    """Another site's image has no Origin. Its page cannot read the answer, but can start a query and time it."""
    return headers.get("sec-fetch-mode") == "no-cors" and headers.get("sec-fetch-site") in ("cross-site", "same-site")


def refusal(headers: Headers, settings: ServerSettings) -> str | None:
    """Why a request may not be answered, if it may not."""
    host = headers.get("host", "").lower()
    name = _host_name(host)
    named = {_host_name(each) for each in (settings.host, *settings.allowed_hosts)} - {""}
    # A server that is open to the network answers at any of the machine's addresses.
    if not (is_loopback(name) or name in named or (_address(name) and not is_loopback(settings.host))):
        return "This server does not answer to that Host. To allow the name, start it with --allow-host."
    origin = headers.get("origin")
    is_own = not _is_embedded_elsewhere(headers) if origin is None else origin.lower().partition("://")[2] == host
    if is_own or {"*", origin} & set(settings.allowed_origins):
        return None
    return "This server does not answer pages of that origin. To allow it, start it with --allow-origin."


class Guard:
    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self._app, self._settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                # An error quotes the query, and must never be taken for HTML.
                MutableHeaders(scope=message).update({"X-Content-Type-Options": "nosniff", "Cache-Control": "no-cache"})
            await send(message)

        reason = refusal(Headers(scope=scope), self._settings) if scope["type"] == "http" else None
        await (PlainTextResponse(reason + "\n", 403) if reason else self._app)(scope, receive, send_marked)
