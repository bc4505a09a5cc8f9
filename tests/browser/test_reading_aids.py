"""Panels follow the reader's font size, and need nothing that Safari 16.4 lacks."""

import re

import pytest
from playwright.sync_api import expect
from support.pages import PAGES
from support.reader import ready, settle

from sfbkit_widgets import assets

# Text that is cut off, or that spills out of its control or its panel with no way to scroll to it.
CLIPPED = """() => [...document.querySelectorAll(".sfb *")].filter((part) => {
  if (part.closest("svg, .sfb-spoken, input, select") || !part.checkVisibility()) return false;
  const style = getComputedStyle(part);
  const holdsText = part.matches("button, .sfb-stat, th, td") || style.overflow === "hidden";
  const over = Math.max(part.scrollWidth - part.clientWidth, part.scrollHeight - part.clientHeight);
  if (holdsText && over > 4) return true;
  for (let up = part.parentElement; !up.matches(".sfb"); up = up.parentElement) {
    if (getComputedStyle(up).overflowX === "auto") return false;
  }
  const [right, edge] = [part, part.closest(".sfb")].map((e) => e.getBoundingClientRect().right);
  return right > edge + 2;
}).map((part) => part.outerHTML.slice(0, 120))"""

TAPS = {
    "index.html": ["Roll drones"],
    "space-hunter-play.html": ["Start the hunt", "Next event", "More", "MCIDS", "Log"],
    "hunter-or-hunted-play.html": [
        *("Start the game", "Pass to the Klingon", "I am the", "Roll", "Seal and"),
        *("Klingon's view", "I am the", "Launch drone", "Stores"),
    ],
}


@pytest.mark.parametrize("name", PAGES)
def test_with_a_font_of_32_px_a_panels_text_doubles_and_nothing_is_clipped(reader, name):
    page = reader.context.new_page()
    reader.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto(reader.url + name)
    assert page.evaluate(CLIPPED) == []
    for label in TAPS.get(name, []):
        ready(page)
        for box in page.get_by_role("textbox", name=re.compile("Shuttles|[Mm]aximum speed")).all():
            box.fill("2")
        page.get_by_role("button", name=label).first.press("Enter")
        settle(page)
        assert page.evaluate(CLIPPED) == []
    for part in page.locator(".sfb-panel, .sfb-figure").all():
        expect(part).to_have_css("font-size", "32px")


@pytest.mark.parametrize("feature", ["light-dark(", ".groupBy(", "withResolvers("])
def test_panels_use_nothing_that_safari_gained_after_16_4(feature):
    assert feature not in assets.stylesheet() + assets.script()
