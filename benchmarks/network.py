"""A static host that gzips, counts what it sends, and can be slowed to a phone's link."""

import gzip
import mimetypes
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

CHUNK = 16_384
ALREADY_COMPRESSED = {".zip", ".whl", ".png", ".woff", ".woff2"}


@cache
def as_sent(path: Path) -> bytes:
    data = path.read_bytes()
    return data if path.suffix in ALREADY_COMPRESSED else gzip.compress(data, compresslevel=6)


class Link(ThreadingHTTPServer):
    """Serves one folder. All connections share `bits_per_second`, workers' included."""

    request_queue_size = 128

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder.resolve()
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.bits_per_second: float | None = None
        self.sent = 0
        self._free_at = 0.0
        self._lock = threading.Lock()
        for path in filter(Path.is_file, self.folder.rglob("*")):
            as_sent(path)  # a real host has gzipped its files already
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def carry(self, size: int) -> None:
        """Wait for as long as the link would take over this many bytes."""
        with self._lock:
            self.sent += size
            if self.bits_per_second is None:
                return
            # Up to 10 ms of oversleeping is made good, or the link would run below its rate.
            self._free_at = (
                max(self._free_at, time.monotonic() - 0.01) + size * 8 / self.bits_per_second
            )
            due = self._free_at
        time.sleep(max(0, due - time.monotonic()))

    def handle_error(self, *_: object) -> None:
        pass  # a browser that closes drops its connections


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Link

    def do_GET(self) -> None:
        path = (self.server.folder / unquote(urlsplit(self.path).path).lstrip("/")).resolve()
        path = path / "index.html" if path.is_dir() else path
        # It is also the browser's proxy, and refuses every other host.
        if (
            not self.path.startswith("/")
            or not path.is_file()
            or not path.is_relative_to(self.server.folder)
        ):
            self.send_error(404)
            return
        unchanged = self.headers["If-None-Match"] == '"1"'
        body = b"" if unchanged else as_sent(path)
        self.send_response(304 if unchanged else 200)
        self.send_header(
            "Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream"
        )
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        self.send_header("ETag", '"1"')
        if path.suffix not in ALREADY_COMPRESSED:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), CHUNK):
            self.server.carry(len(body[start : start + CHUNK]))
            self.wfile.write(body[start : start + CHUNK])

    def log_message(self, *_: object) -> None:
        pass
