"""However a panel gets to a frame, the page must be what parsing that frame gives."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sfbkit_widgets import assets
from sfbkit_widgets.markup import Html, tag

# Draws each frame in turn, and gives the frames after which the page differed from a fresh parse.
DRAW_ALL = """(frames) => {
  const host = document.createElement("div");
  return frames.flatMap((frame) => {
    paint(host, frame);
    const fresh = Object.assign(document.createElement("div"), { innerHTML: frame });
    return host.isEqualNode(fresh) ? [] : [[frame, host.innerHTML]];
  });
}"""
TEXTS = ["a", "b", " ", "1 < 2", "it's", "&amp;", "é😀", "\r\n", "", None, 7]
ELEMENTS = ["div", "div.x", "div.x.y", "div.z", "span", "section"]
ATTRIBUTES = {"title": TEXTS, "data_key": [None, None, 1, 2], "hidden": [True, False]}


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.add_script_tag(content=re.sub(r"(?m)^export (default )?", "", assets.script()))
    yield page
    page.close()


def new_part(rng, depth):
    if depth == 0 or rng.random() < 0.3:
        text = rng.choice(TEXTS)
        table = tag("table", tag("tbody", *[tag("tr", tag("td", text))] * rng.randrange(3)))
        drawing = tag("svg", *[tag("text", text)] * rng.randrange(3), viewBox=f"0 0 {depth} 1")
        return rng.choice([text, text, text, tag("br"), tag("input", value=text), table, drawing])
    children = [new_part(rng, depth - 1) for _ in range(rng.randrange(5))]
    return [rng.choice(ELEMENTS), {}, children]


def change(rng, part):
    _, attributes, children = part
    deeper = [child for child in children if isinstance(child, list)]
    if deeper and rng.random() < 0.6:
        change(rng, rng.choice(deeper))
    elif rng.random() < 0.3:
        name = rng.choice(list(ATTRIBUTES))
        attributes[name] = rng.choice(ATTRIBUTES[name])
    elif rng.random() < 0.2:
        rng.shuffle(children)
    elif rng.random() < 0.2:
        part[0] = rng.choice(ELEMENTS)
    else:
        at = rng.randint(0, len(children))
        children[at : at + rng.randrange(2)] = [new_part(rng, 2) for _ in range(rng.randrange(3))]


def written(part):
    if not isinstance(part, list):
        return part
    element, attributes, children = part
    return tag(element, *map(written, children), **attributes)


@settings(max_examples=60, deadline=None)
@given(st.integers())
def test_any_run_of_changes_ends_as_a_fresh_parse_does(page, seed):
    rng = random.Random(seed)
    body, frames = ["div", {}, [new_part(rng, 3) for _ in range(4)]], []
    for _ in range(30):
        for _ in range(rng.randint(1, 3)):
            change(rng, body)
        frames.append(tag("div", written(body)))
    assert page.evaluate(DRAW_ALL, frames) == []


@pytest.mark.parametrize(
    "markup",
    [
        "<img alt={0}><i>{0}</i>",
        "<!-- <b> --><b>{0}</b>",
        "<svg><circle r='{0}'/><text>{0}</text></svg>",
        '<b title="a>b">{0}</b>',
        "<p><div>{0}</div></p><i>{0}</i>",
        "<table><tr><td>{0}</td></tr></table>",
        "<ul><li>{0}<li>x</ul>",
        "<pre>\n{0}</pre>",
        "<textarea><b>{0}</b></textarea>",
        '<B TITLE="{0}">{0}</B>',
        "{0} < 4",
        "<b>{0}",
    ],
)
def test_markup_written_by_hand_is_drawn_as_the_browser_reads_it(page, markup):
    frames = [tag("div", tag("div", Html(markup.format(n))), tag("p", n)) for n in (1, 2, 3)]
    assert page.evaluate(DRAW_ALL, [tag("div"), *frames, tag("div")]) == []


def survivors(page, before, after):
    """The text of each button of the first frame that is still there after the second."""
    script = """([before, after]) => {
      const host = document.body.appendChild(document.createElement("div"));
      paint(host, before);
      const buttons = [...host.querySelectorAll("button")];
      paint(host, after);
      return buttons.filter((button) => button.isConnected).map((button) => button.textContent);
    }"""
    return page.evaluate(script, [tag("div", *before), tag("div", *after)])


def test_a_control_is_kept_when_it_moves_but_never_turned_into_another(page):
    undo, redo, fire = (tag("button", name, data_do=name) for name in ("undo", "redo", "fire"))
    assert survivors(page, [undo, redo], [tag("p"), undo, redo]) == ["undo", "redo"]
    assert survivors(page, [undo, redo], [redo, fire]) == ["redo"]
    assert survivors(page, [undo], [tag("button", "Undo 2", data_do="undo")]) == ["Undo 2"]


def test_words_that_a_translator_has_wrapped_still_change(page):
    script = """([before, after]) => {
      const host = document.createElement("div");
      paint(host, before);
      for (const words of host.querySelectorAll("p")) words.innerHTML = "<font>Schaden 1</font>";
      host.querySelector("p").append("!");
      paint(host, after);
      return host.innerHTML;
    }"""
    before, after = (tag("div", *[tag("p", f"Damage {n}")] * 2) for n in (1, 2))
    assert page.evaluate(script, [before, after]) == after
