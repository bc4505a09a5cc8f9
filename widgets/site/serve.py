"""Serve the built site, rebuilding it whenever a page is asked for after its sources changed."""

import errno
import socket
import sys
from collections.abc import Callable
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from .errors import SiteError


def listen(host: str, port: int, site: Path, refresh: Callable[[], object]) -> ThreadingHTTPServer:
    """A server for `site` that calls `refresh` before it sends a page."""

    class Handler(SimpleHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True
        extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
            ".js": "text/javascript",
            ".webmanifest": "application/manifest+json",
        }

        def setup(self) -> None:
            super().setup()
            self.directory = str(site)

        def do_GET(self) -> None:
            if self.path.partition("?")[0].endswith((".html", "/")):
                try:
                    refresh()
                except SiteError as error:
                    print(error, file=sys.stderr)
                    self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, "Build failed", str(error))
                    return
            # Dates are in whole seconds, so a quick second edit would look like no change.
            del self.headers["If-Modified-Since"]
            super().do_GET()

        def end_headers(self) -> None:
            versioned = self.path.startswith("/_live/")
            self.send_header("Cache-Control", "max-age=86400" if versioned else "no-cache")
            super().end_headers()

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

        def handle_error(self, *details: object) -> None:
            if not isinstance(sys.exception(), ConnectionError):  # a closed tab is no fault
                super().handle_error(*details)  # type: ignore[arg-type]

    try:
        return Server((host, port), Handler)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SiteError(f"Port {port} is in use; choose another with --port.") from None
        raise SiteError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
