"""Choose the pages to read again by the contents of files, where Sphinx would go by dates."""

import json
from pathlib import Path

from sphinx.application import Sphinx

from . import execution
from .bundle import Library, software
from .files import INPUTS, Inputs, fingerprint, source_files, unchanged, with_digests

# An edit to one of these outdates only the pages that use it. Any other file may be data that
# a notebook reads unseen, as through a subprocess.
_PAGES_AND_IMAGES = {".ipynb", ".md", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}


def setup(app: Sphinx, library: Library) -> None:
    sources = [path for folder in library.folders for path in source_files(folder).values()]
    code = with_digests([*sources, *{path.parent for path in sources}])
    app.connect("env-get-outdated", lambda *_: _outdated_pages(app, code))
    app.connect("env-before-read-docs", _before_reading)
    app.connect("source-read", _note_source)
    app.connect("doctree-read", _note_dependencies, priority=900)
    app.connect("env-updated", lambda *_: _list_inputs(app, code))


def _inputs(app: Sphinx) -> dict[str, Inputs]:
    """What each page was made from, kept from one build to the next."""
    inputs: dict[str, Inputs] = vars(app.env).setdefault("page_inputs", {})
    return inputs


def _outdated_pages(app: Sphinx, code: Inputs) -> list[str]:
    files = source_files(Path(app.srcdir))
    data = [path for path in files.values() if path.suffix.lower() not in _PAGES_AND_IMAGES]
    kept = vars(app.env)
    shared = fingerprint(software(), repr((sorted(code), kept["mystnb_config"])), *files, *data)
    # The note is beside the outputs, which outlast a failed build's environment.
    note = Path(app.doctreedir).with_name(".shared-inputs")
    if not note.exists() or note.read_text() != shared:
        execution.forget_outputs(app)
        note.write_text(shared)
    if kept.get("shared_inputs") != shared:
        kept.update(shared_inputs=shared, page_inputs={})
    inputs = _inputs(app)
    return [p for p in app.env.found_docs if p not in inputs or not unchanged(inputs[p])]


def _before_reading(app: Sphinx, _: object, pages: list[str]) -> None:
    for page in pages:
        # Sphinx forgets them one by one, so a rule moved to an earlier page would be a duplicate.
        app.env.clear_doc(page)
        _inputs(app)[page] = with_digests([app.env.doc2path(page)])


def _note_source(app: Sphinx, page: str, _: object) -> None:
    # A page saved since `_before_reading` gets two digests, and so is read again next time.
    _inputs(app)[page] |= with_digests([app.env.doc2path(page)])


def _note_dependencies(app: Sphinx, _: object) -> None:
    page = app.env.docname
    included = with_digests(Path(app.srcdir, name) for name in app.env.dependencies[page])
    _inputs(app)[page] |= included | execution.files_read(app, page)
    if execution.failure(app, page):
        app.env.note_reread()


def _list_inputs(app: Sphinx, code: Inputs) -> None:
    """Write down every file used, so that `sfbkit build` can tell when there is nothing to do."""
    config = app.config
    assets = [*config.html_static_path, *config.html_extra_path, *config.templates_path]
    paths = [Path(app.srcdir, a) for a in (*assets, config.html_logo, config.html_favicon) if a]
    inputs = with_digests([*paths, *(p for folder in paths for p in source_files(folder).values())])
    # These say which of the book's files may be published.
    inputs |= with_digests(p / ".gitignore" for p in (Path(app.srcdir), *Path(app.srcdir).parents))
    inputs.update(code, *(_inputs(app)[page] for page in app.env.found_docs))
    Path(app.doctreedir, INPUTS).write_text(json.dumps(sorted(inputs)))
