"""Read a formula in Markdown as JupyterLab does: whole, before any of it can be taken for markup.

MyST's own rules want `$$` and `\\begin` to stand apart, and know only some environments.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline

DOLLARS = r"\$\$(?P<dollars>(?:\\.|[^\\])+?)\$\$"
ENVIRONMENT = (
    r"(?P<environment>\\begin\s*\{(?P<name>[a-zA-Z]+\*?)\}"
    r"(?>\\begin\s*\{(?P=name)\}.*?\\end\s*\{(?P=name)\}|.)*?\\end\s*\{(?P=name)\})"
)
# A comment, a tag, or an element that holds no prose. The "<b" of "$a<b$" is none of them.
MARKUP = re.compile(
    r"<!--.*?-->|<(?P<whole>code|math|pre|script|select|style|svg|textarea)\b.*?</(?P=whole)>"
    r"""|</?[a-z][\w:-]*(?:\s(?:"[^"]*"|'[^']*'|[^<>$"'])*+)?/?>""",
    re.DOTALL | re.IGNORECASE,
)

# Markdown would eat one backslash of \( and \[, so Jupyter has them doubled.
_DISPLAY = rf"(?>{DOLLARS}|{ENVIRONMENT}|\\\\\[(?P<brackets>.+?)\\\\\])"
_IN_A_LINE = re.compile(rf"{_DISPLAY}|\\\\\((?P<inline>.+?)\\\\\)", re.DOTALL)
_BLOCK = re.compile(rf" *{_DISPLAY} *(?:\((?P<label>[^)$\n]+)\))? *$", re.DOTALL | re.MULTILINE)
_CODE_OR_FORMULA = re.compile(
    rf"(?P<code>`+).+?(?P=code)|{_DISPLAY}|\\.|\$[^$\n]+\$|\$[^$\\]*\\[^$]+\$", re.DOTALL
)
_IN_A_ROW = re.compile(r"(?<![\\\d])\$[^$\s](?:[^$]*[^$\s])?\$(?!\d)")  # and not two prices
_OPENINGS = ("$$", "\\begin", "\\\\[")


def plugin(md: MarkdownIt) -> None:
    """Goes after MyST's dollar rules, of which it leaves only that for `$x$`."""
    md.block.ruler.at("math_block", _block, {"alt": ["paragraph", "blockquote", "list"]})
    md.block.ruler.before("lheading", "formula_paragraph", _paragraph)
    md.inline.ruler.before("math_inline", "formula", _inline)
    is_safe = md.validateLink  # which refuses an attached SVG
    vars(md)["validateLink"] = lambda url: url.startswith("data:image/") or is_safe(url)


def split_row(row: str) -> list[str]:
    """A table's cells. The bars of `$|x|$` divide none."""
    return escapedSplit(_IN_A_ROW.sub(lambda formula: formula[0].replace("|", r"\|"), row))


def tex_of(match: re.Match[str]) -> str:
    """A formula without its delimiters."""
    return next(tex for part, tex in match.groupdict().items() if tex and part != "label")


def _inline(state: StateInline, silent: bool) -> bool:
    if not (match := _IN_A_LINE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        kind = "math_inline" if match["inline"] else "math_inline_double"
        state.push(kind, "math", 0).content = tex_of(match)
    state.pos = match.end()
    return True


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula with lines of its own, and perhaps a `(label)`."""
    first = state.bMarks[start] + state.tShift[start]
    if state.is_code_block(start) or not state.src.startswith(_OPENINGS, first):
        return False
    if not (match := _BLOCK.match(state.getLines(start, end, state.blkIndent, False))):
        return False
    if not silent:
        state.line = start + match[0].count("\n") + 1
        token = state.push("math_block_label" if match["label"] else "math_block", "math", 0)
        token.content, token.map = tex_of(match).strip(), [start, state.line]
        token.info = "-".join((match["label"] or "").split())
    return True


def _paragraph(state: StateBlock, start: int, end: int, _: bool) -> bool:
    """A paragraph with a formula of several lines, one of which may start with `+` or be `=`."""
    end = next((line for line in range(start, end) if state.isEmpty(line)), end)
    text = state.getLines(start, end, state.blkIndent, False)
    inside = {
        start + line + 1
        for span in _CODE_OR_FORMULA.finditer(text)
        if not span["code"]
        for line in range(text.count("\n", 0, span.start()), text.count("\n", 0, span.end()))
    }
    outer, state.parentType = state.parentType, "paragraph"
    rules = state.md.block.ruler.getRules("paragraph")
    lines = (line for line in range(start + 1, end) if line not in inside)
    end = next((line for line in lines if any(r(state, line, end, True) for r in rules)), end)
    state.parentType = outer
    if inside.isdisjoint(range(start, end)):
        return False
    state.line = end
    state.push("paragraph_open", "p", 1).map = [start, end]
    inline = state.push("inline", "", 0)
    inline.content = state.getLines(start, end, state.blkIndent, False).strip()
    inline.map, inline.children = [start, end], []
    state.push("paragraph_close", "p", -1)
    return True
