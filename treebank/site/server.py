"""The web server."""

import errno
import os
import socket

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import BaseWSGIServer

from treebank.errors import BosquetError

THREADS = 8
# Beside the files, a form holds its other fields and their separators.
FORM_BYTES = 2**20


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family)
    except (socket.gaierror, UnicodeError):
        raise BosquetError(f"{host!r} is no address of this machine. Check --host.") from None
    except OSError as error:
        advice = "Choose another --host or --port."
        if error.errno == errno.EADDRINUSE:
            advice = "Is Bosquet running already? If not, choose another --port."
        cause = os.strerror(error.errno or 0)
        raise BosquetError(f"Cannot listen on {host}, port {port}: {cause}. {advice}") from error


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def create(listener: socket.socket) -> BaseWSGIServer:
    """A server whose `run` returns on Ctrl-C, once the requests in hand are answered."""
    proxy = {
        "trusted_proxy": settings.TLS_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    return waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        # A browser keeps several connections open, so the default of 100 is a small class.
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_UPLOAD_BYTES + FORM_BYTES,
        ident="Bosquet",
        **(proxy if settings.TLS_PROXY else {}),
    )
