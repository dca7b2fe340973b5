"""What every request passes before a route sees it: its host, origin, token, size and text."""

from __future__ import annotations

import ipaddress
import json
import re
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from calledshot.text.decoding import LIMIT, MEGABYTE, mended
from calledshot.web.host import Host
from calledshot.web.replies import failure

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_MOST_DRAINED = 20 * LIMIT
"""A client hears of a limit only after it has sent its body, so this much is read and dropped."""
_MAY_HAVE_SURROGATES = re.compile(rb"\\u[dD]|\xed|\0")
"""As an escape, as UTF-8, or in UTF-16, all of which the JSON parser takes."""


class Guard:
    def __init__(self, app: ASGIApp, host: Host) -> None:
        self._app = app
        self._host = host
        name = socket.gethostname().lower()
        self._names = {"localhost", *((name, f"{name}.local") if host.lan else ())}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        has_data = scope["path"].startswith("/api/")

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-store" if has_data else "no-cache"}
                MutableHeaders(scope=message).update(HEADERS | caching)
            await send(message)

        if turned_away := self._check(scope, has_data):
            return await turned_away(scope, receive, send_guarded)
        body = await _read_body(receive)
        if body is None:
            too_big = failure(413, f"An HTTP body is limited to {LIMIT // MEGABYTE} MB.")
            return await too_big(scope, receive, send_guarded)
        unread: list[Message] = [{"type": "http.request", "body": _mended(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        # A token in a header cannot be sent by another site's form, so the type need not be told.
        MutableHeaders(scope=scope)["Content-Type"] = "application/json"
        return await self._app(scope, receive_again, send_guarded)

    def _check(self, scope: Scope, has_data: bool) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_our_name(host):
            return failure(403, "The table is not served under that name. Use its printed link.")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return failure(403, "The table takes requests only from its own pages.")
        if has_data:
            scheme, _, token = headers.get("authorization", "").partition(" ")
            viewer = self._host.keys.admit(token.strip()) if scheme.lower() == "bearer" else None
            if viewer is None:
                return failure(401, "This needs a token of this table: Authorization: Bearer TOKEN")
            scope["viewer"], scope["token"] = viewer, token.strip()
        return None

    def _is_our_name(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot be an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ipaddress.ip_address(name).is_loopback or self._host.lan
        except ValueError:
            return False


def _mended(body: bytes) -> bytes:
    """JSON with no half of an emoji in it. Anything else is left for its route to judge."""
    if not _MAY_HAVE_SURROGATES.search(body):
        return body
    try:
        text = json.dumps(json.loads(body), ensure_ascii=False, separators=(",", ":"))
    except (ValueError, RecursionError):
        return body
    whole = mended(text)
    return body if whole == text else whole.encode()


async def _read_body(receive: Receive) -> bytes | None:
    """The whole body, or None if it is over the limit."""
    parts, size, more = [], 0, True
    while more and size <= _MOST_DRAINED:
        message = await receive()
        size += len(part := message.get("body", b""))
        if size <= LIMIT:
            parts.append(part)
        more = message.get("more_body", False)
    return b"".join(parts) if size <= LIMIT else None
