"""Keeps other web sites away from the console: it shows a camera, and can erase lessons."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

# Any port, since a tunnel may have another. A site that points its own name here is refused.
_LOOPBACK = re.compile(r'(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?', re.ASCII | re.IGNORECASE)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    'Content-Security-Policy': _POLICY,
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'X-Frame-Options': 'DENY',
    'X-Content-Type-Options': 'nosniff',
    'Referrer-Policy': 'same-origin',
    'Cache-Control': 'no-store',  # a removed lesson must not live on in the browser's cache
}


@web.middleware
async def refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Serve only our own page, under a name of this machine."""
    headers = request.headers
    host = headers.get('Host', '')
    if not _LOOPBACK.fullmatch(host):
        raise web.HTTPForbidden(text='the console answers only as 127.0.0.1 or localhost')
    # Browsers give the origin of every POST and WebSocket, and the site of every other request.
    needs_origin = request.method not in ('GET', 'HEAD') or 'Upgrade' in headers
    is_ours = headers.get('Origin') == f'http://{host}'
    is_embedded = (
        headers.get('Sec-Fetch-Site') in ('cross-site', 'same-site')
        and headers.get('Sec-Fetch-Dest') != 'document'
    )
    if is_embedded or (not is_ours and (needs_origin or 'Origin' in headers)):
        raise web.HTTPForbidden(text='the console takes requests only from its own page')
    return await handler(request)


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    """Put the security headers on every response, errors included."""
    response.headers.update(_HEADERS)
