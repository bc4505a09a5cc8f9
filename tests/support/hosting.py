"""A plain static host, as a publisher would use, and the browser that visits it."""

import os
import shutil
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def chromium_path():
    """The Chromium that CHROMIUM names, or the system's. None means Playwright's own."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


# Chromium draws its address bar's menu as a page, at a second of CPU for each window, even with no
# screen. This switch replaces Playwright's own, so it repeats the features that bear on the tests.
NO_ADDRESS_BAR = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch"
)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=[NO_ADDRESS_BAR])


class Host(ThreadingHTTPServer):
    """Serves folders by URL prefix. While `down`, it drops every connection."""

    def __init__(self, folders):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folders = folders
        self.requests = []
        self.down = False
        self.gate = lambda path: True
        self.url = f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, *_):
        pass  # a browser closes connections as it pleases


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.down:
            return
        self.server.requests.append(self.path)
        del self.headers["If-Modified-Since"]
        if self.server.gate(self.path):
            super().do_GET()
        else:
            self.send_error(404)

    def translate_path(self, path):
        for prefix, folder in self.server.folders.items():
            if path.startswith(prefix):
                self.directory = str(folder)
                return super().translate_path(path.removeprefix(prefix))
        return str(Path(__file__, "nothing is here"))

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folders):
    with Host(folders) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        yield host
        host.shutdown()
