"""Draw every formula with MathJax at build time, so that a page needs no script or font for it."""

import html
import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from typing import Any

import myst_nb.core.render
import myst_parser.parsers.mdit
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from . import markdown
from .bundle import find_node, node_folder
from .places import warn

# What MathJax finds in text that is not Markdown.
_FORMULA = re.compile(
    rf"{markdown.DOLLARS}|{markdown.ENVIRONMENT}|\\\[(?P<brackets>.+?)\\\]"
    r"|\\\((?P<inline>.+?)\\\)|\$(?P<dollar>(?:\\.|[^\\$])+)\$|\\\$",
    re.DOTALL,
)
_HAS_NO_FORMULAS = re.compile(r"<style data-sfb>|<live-widget|class=[^>]*(tex2jax|mathjax)_ignore")
_DEFINES = re.compile(r"\\((re)?new(command|environment)|def|let|Declare\w+|definecolor)\b")
_TEX_TOKEN = re.compile(r"\\(?:begin|end)\b|\\.|[{}&]|\n\s*\n")


class _MathJax:
    """One Node process for the whole build, started at the first formula."""

    def __init__(self) -> None:
        self.resources = ExitStack()
        self._process: subprocess.Popen[bytes] | None = None

    def draw(self, formulas: list[nodes.Element]) -> Any:
        self._process = process = self._process or self._start()
        assert process.stdin and process.stdout
        asked = [{"tex": _tex(f), "display": isinstance(f, nodes.math_block)} for f in formulas]
        process.stdin.write(f"{json.dumps(asked)}\n".encode())
        process.stdin.flush()
        answer = json.loads(process.stdout.readline())
        for formula, drawn in zip(formulas, answer["formulas"], strict=True):
            formula.attributes.update(drawn)
        return answer["style"]

    def _start(self) -> "subprocess.Popen[bytes]":
        folder = self.resources.enter_context(node_folder())
        command, pipe = [find_node(), "typeset.mjs"], subprocess.PIPE
        process = subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe)
        return self.resources.enter_context(process)


def setup(app: Sphinx) -> None:
    # None of these has a hook. The last takes "$a$ and $b$" for one formula.
    vars(import_module("markdown_it.rules_block.table"))["escapedSplit"] = markdown.split_row
    vars(myst_parser.parsers.mdit)["amsmath_plugin"] = markdown.plugin
    myst_nb.core.render.strip_latex_delimiters = str.strip
    mathjax = _MathJax()

    def draw_titles(_: Sphinx, document: nodes.document) -> None:
        """Now, as Sphinx is about to copy them into every page's menus."""
        if any(map(_formulas, document.findall(nodes.title))):
            mathjax.draw(_formulas(document))

    def draw_page(_: Sphinx, document: nodes.document, page: str) -> None:
        _find_formulas_in_text(document)
        if formulas := _formulas(document):
            document["formula_style"] = mathjax.draw(formulas)
        for formula in formulas:
            if error := formula["error"]:
                tex = " ".join(formula.astext().split())
                warn(app, page, formula, f"{error}, in the formula {tex}")

    app.add_html_math_renderer("drawn", (_write, None), (_write, None))
    app.connect("config-inited", _configure, priority=900)
    app.connect("doctree-read", draw_titles, priority=100)
    app.connect("doctree-resolved", draw_page, priority=900)
    app.connect("html-page-context", _add_style)
    app.connect("build-finished", lambda *_: mathjax.resources.close())


def _configure(_: Sphinx, config: Config) -> None:
    config.html_math_renderer = "drawn"
    config.myst_enable_extensions = {*config.myst_enable_extensions, "amsmath", "dollarmath"}
    config.nb_render_markdown_format = "myst"


def _formulas(part: nodes.Element) -> list[nodes.Element]:
    found = part.findall(nodes.Element)
    return [node for node in found if isinstance(node, nodes.math | nodes.math_block)]


def _find_formulas_in_text(document: nodes.document) -> None:
    """HTML, and a LaTeX output, are text that may have formulas in it."""
    for output in _formulas(document):
        if "text_latex" in output["classes"]:
            first = _FORMULA.search(text := output.astext())
            if first and first[0] == text != r"\$":
                output[:] = [nodes.Text(markdown.tex_of(first))]
            elif first or "\\" not in text:  # or else it is one formula with no delimiters
                box = nodes.inline if isinstance(output, nodes.math) else nodes.paragraph
                output.replace_self(box("", "", *_split(html.escape(text))))
    for raw in list(document.findall(nodes.raw)):
        text = raw.astext()
        if raw["format"] == "html" and _FORMULA.search(text) and not _HAS_NO_FORMULAS.search(text):
            parts, end = list[nodes.Element](), 0
            for markup in markdown.MARKUP.finditer(text):
                parts += [*_split(text[end : markup.start()]), _raw(markup[0])]
                end = markup.end()
            parts += _split(text[end:])
            for part in parts:
                part.source, part.line = raw.source, raw.line
            # Sphinx would put a <div> round each part that has a class.
            if raw["classes"]:
                parts = [nodes.container("", *parts, classes=raw["classes"], is_div=True)]
            raw.parent.replace(raw, parts)


def _split(markup: str) -> Iterator[nodes.Element]:
    end = 0
    for match in _FORMULA.finditer(markup):
        yield _raw(markup[end : match.start()])
        if match[0] == r"\$":
            yield _raw("$")
        else:
            kind = nodes.math if match["inline"] or match["dollar"] else nodes.math_block
            yield kind("", html.unescape(markdown.tex_of(match)))
        end = match.end()
    yield _raw(markup[end:])


def _raw(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


def _tex(formula: nodes.Element) -> str:
    """As in Sphinx, rows need no environment, and a blank line starts a new one."""
    depth, found = 0, set[str]()

    def note(token: re.Match[str]) -> str:
        nonlocal depth
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
        if depth or (token[0].isspace() and _DEFINES.search(token.string)):
            return token[0]
        found.add(text := "\\\\\n" if token[0].isspace() else token[0])
        return text

    if isinstance(formula, nodes.math):
        return formula.astext()
    tex = _TEX_TOKEN.sub(note, formula.astext().strip())
    if found.isdisjoint({"&", "\\\\", "\\\\\n"}):
        return tex
    name = ("align" if "&" in found else "gather") + ("*" if r"\tag" in tex else "ed")
    return f"\\begin{{{name}}}{{}}{tex}\n\\end{{{name}}}"


def _write(writer: HTML5Translator, formula: nodes.Element) -> None:
    # mathjax.js defines the page's macros again, for the formulas that Python writes later.
    tex = formula.astext()
    macros: dict[str, Any] = {"data-macros": tex} if _DEFINES.search(tex) else {}
    kind = "math display" if isinstance(formula, nodes.math_block) else "math"
    writer.body.append(writer.starttag(formula, "span", "", CLASS=kind, **macros))
    writer.body.append(formula["html"])
    if isinstance(formula, nodes.math_block) and formula.get("number"):
        writer.body.append(f"<span>({get_node_equation_number(writer, formula)})</span>")
    writer.body.append("</span>")
    raise nodes.SkipNode


def _add_style(
    _: Sphinx, __: str, ___: str, context: dict[str, Any], document: nodes.document | None
) -> None:
    if document and "formula_style" in document:
        context["metatags"] += f"<style>{document['formula_style']}</style>"
