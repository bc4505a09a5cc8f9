"""Write the service worker, with its list of the edition's files, and the home-screen manifest."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from .bundle import ARCHIVES, RUNTIME, Runtime
from .files import copy_files, fingerprint, source_files
from .packages import Packages

THEME = Path(__file__).parent / "theme"
SERVICE_WORKER = "service-worker.js"

_VERSIONED_ADDRESS = re.compile(r'(?:src|href)="(?:\.\./)*([^":?]+)(\?(?:v|digest)=\w+)"')
_NOT_FOR_READERS = re.compile(r"\.map$|^objects\.inv$|^searchindex\.js$|^_sources/")


def on_request(runtime: Runtime, packages: Packages) -> list[str]:
    """The site's files that are kept only for the readers who need them."""
    archives = [name for name in ARCHIVES if name not in ("library", "qr")]
    late = [
        "sympy.bin",
        *(f"{n}.zip" for n in archives),
        *(f"{n}-docstrings.bin" for n in ARCHIVES),
    ]
    paths = [*(f"{runtime.vendor}/{name}" for name in late), *(p["url"] for p in packages.listing)]
    return [f"_live/{path}" for path in paths]


def write(site: Path, title: str, short_name: str, runtime: Runtime, packages: Packages) -> None:
    """Finish a built site."""
    _write_manifest(site, title, short_name)
    files = source_files(site)
    files = {
        n: p for n, p in files.items() if not _NOT_FOR_READERS.search(n) and n != SERVICE_WORKER
    }
    texts = {n: p.read_text("utf-8", "replace") for n, p in files.items() if n.endswith(".html")}
    # A chapter may link to HTML that is no page of the book.
    pages = {name: text for name, text in texts.items() if runtime.app in text}
    versions = dict(_VERSIONED_ADDRESS.findall("".join(pages.values())))
    late = on_request(runtime, packages)
    edition = {
        "id": fingerprint(*files, *(p for n, p in files.items() if not n.startswith("_live/"))),
        "app": f"_live/{runtime.app}",
        "files": [url + versions.get(url, "") for url in map(quote, files) if url not in late],
        "pages": list(map(quote, pages)),
        "onRequest": late,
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
