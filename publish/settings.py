"""Give a book the settings that make it live, where its own _config.yml leaves them out."""

from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]

from . import SiteError
from .book import SHIPPED_BOOK


def complete_config(config: Path, folder: Path) -> Path:
    """A config that lists its extensions is whole. Any other is laid over ours, in `folder`."""
    own = _read(config)
    sphinx = own.get("sphinx") or {}
    if "extensions" in (sphinx.get("config") or {}):
        return config
    whole = _laid_over(_read(SHIPPED_BOOK.config), own)
    # Jupyter Book drops these in favour of our list, and looks for local ones beside the config.
    local = sphinx.get("local_extensions") or {}
    cites = ["sphinxcontrib.bibtex"] if own.get("bibtex_bibfiles") else []
    extra = sphinx.get("extra_extensions") or []
    whole["sphinx"]["config"]["extensions"] += [*extra, *local, *cites]
    whole["sphinx"]["local_extensions"] = {n: str(config.parent / p) for n, p in local.items()}
    path = folder / config.name
    path.write_text(yaml.safe_dump(whole), encoding="utf-8")
    return path


def _read(config: Path) -> dict[str, Any]:
    try:
        with config.open("rb") as file:
            settings = yaml.safe_load(file) or {}
    except yaml.YAMLError as error:
        raise SiteError(f"{config} cannot be read: {error}") from None
    if not isinstance(settings, dict):
        raise SiteError(f"{config} must hold settings, such as `title: My book`.")
    return settings


def _laid_over(ours: Any, own: Any) -> Any:
    if isinstance(ours, dict) and isinstance(own, dict):
        return ours | {name: _laid_over(ours.get(name), value) for name, value in own.items()}
    return ours if own is None else own
