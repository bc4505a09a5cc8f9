"""Have Sphinx make a Jupyter Book live, searchable, and able to work offline."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from . import cells, editing, execution, freshness, licences, offline, packages, pages, titles
from .bundle import Library, Runtime
from .files import publish, report
from .shipping import Shipping


def install(app: Sphinx, library: Library) -> None:
    """Call this from the `setup` of the extension that the book's _config.yml names."""
    app.setup_extension("furo")  # now, so that Sphinx knows its settings in _config.yml
    for part in (cells, editing, pages, titles):
        part.setup(app)
    app.add_config_value(packages.SETTING, [], "", types=Any)
    freshness.setup(app, library)
    # Jupyter Book always sets this, for an extension that _config.yml leaves out.
    if "comments_config" not in app.config:
        app.add_config_value("comments_config", {}, "")
    app.connect("config-inited", _configure)
    app.connect("config-inited", _write_to_a_draft, priority=0)
    app.connect("config-inited", execution.mute_myst_nb)
    out = Path(app.outdir)
    app.connect("builder-inited", lambda _: _start(app, library, out))
    app.connect("source-read", lambda _, page, __: report(f"Reading {page}"))


def _configure(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(offline.THEME)]


def _write_to_a_draft(app: Sphinx, _: Config) -> None:
    """Sphinx never deletes what it wrote, so each build writes every page to an empty folder."""
    out, draft = app.outdir, app.outdir.with_name(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    app.outdir = draft

    def finish(_: Sphinx, error: Exception | None) -> None:
        app.outdir = out
        if error is None:
            publish(Path(draft), Path(out))
        shutil.rmtree(draft, ignore_errors=True)

    app.connect("build-finished", finish, priority=999)


def _start(app: Sphinx, library: Library, out: Path) -> None:
    # What a notebook shows at build time is published, so it must not find the author's saves.
    no_saves = tempfile.TemporaryDirectory()
    os.environ["SFBKIT_SAVES"] = no_saves.name
    draft, runtime = Path(app.outdir), Runtime(library)
    extras = packages.fetch(app.config[packages.SETTING], Path(app.srcdir))
    execution.setup(app, library, extras.host)
    shipping = Shipping(app, runtime, extras, out)

    def name_runtime(_: Sphinx, page: str, __: str, context: dict[str, Any], ___: object) -> None:
        context["live_app"] = f"_live/{runtime.app}"

    def finish(_: Sphinx, error: Exception | None) -> None:
        no_saves.cleanup()
        if error is None:
            shipping.write(draft / "_live")
            for log in draft.glob("reports/**/*.err.log"):  # MyST-NB's, with local paths
                log.unlink()
            licences.write(draft / "licences.txt", extras)
            offline.write(draft, app.config.html_title, library.short_name, runtime, extras)

    app.connect("html-page-context", name_runtime)
    app.connect("build-finished", finish)
