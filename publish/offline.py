"""Write the service worker, with its list of the edition's files, and the home-screen manifest."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from .bundle import RUNTIME, Runtime
from .files import copy_files, fingerprint, source_files

THEME = Path(__file__).parent / "theme"
SERVICE_WORKER = "service-worker.js"

_ALGEBRA = ("sympy.zip",)  # kept only for readers of pages that may use them
_VERSIONED_ADDRESS = re.compile(r'(?:src|href)="(?:\.\./)*([^":?]+)(\?(?:v|digest)=\w+)"')
_NOT_FOR_READERS = re.compile(r"\.map$|^objects\.inv$|^searchindex\.js$|^_sources/")


def write(site: Path, title: str, short_name: str, runtime: Runtime) -> None:
    """Finish a built site."""
    _write_manifest(site, title, short_name)
    files = source_files(site)
    files = {
        n: p for n, p in files.items() if not _NOT_FOR_READERS.search(n) and n != SERVICE_WORKER
    }
    versions = {
        name: query
        for page, path in files.items()
        if page.endswith(".html")
        for name, query in _VERSIONED_ADDRESS.findall(path.read_text(encoding="utf-8"))
    }
    on_request = [f"_live/{runtime.vendor}/{name}" for name in _ALGEBRA]
    edition = {
        "id": fingerprint(*files, *(p for n, p in files.items() if not n.startswith("_live/"))),
        "app": f"_live/{runtime.app}",
        "files": [
            url + versions.get(url, "") for url in map(quote, files) if url not in on_request
        ],
        "onRequest": on_request,
        # Only these, as a host may rewrite pages and scripts.
        "integrity": {name: _integrity(p) for name, p in files.items() if name.endswith(".bin")},
    }
    script = (RUNTIME / SERVICE_WORKER).read_text(encoding="utf-8")
    text = f"const EDITION = {json.dumps(edition, indent=1)};\n\n{script}"
    (site / SERVICE_WORKER).write_text(text, encoding="utf-8")
    (site / ".nojekyll").touch()  # GitHub Pages would hide the folders that start with "_"


def _integrity(path: Path) -> str:
    return f"sha256-{b64encode(sha256(path.read_bytes()).digest()).decode()}"


def _write_manifest(site: Path, title: str, short_name: str) -> None:
    copy_files({icon.name: icon for icon in THEME.glob("icon*")}, site)
    manifest = {
        "name": title,
        "short_name": short_name,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#11151c",
        "theme_color": "#11151c",
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }
    (site / "manifest.webmanifest").write_text(json.dumps(manifest, indent=1), encoding="utf-8")
