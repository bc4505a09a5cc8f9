"""ipywidgets' own controls look and work on the site as they do in JupyterLab."""

from playwright.sync_api import expect


def test_a_slider_reaches_python(ordinary_reader):
    page = ordinary_reader.open("links.html")
    page.wait_for_selector("live-widget:not([inert]) .noUi-handle")
    page.locator(".noUi-handle").nth(1).press("ArrowRight")
    expect(page.locator("live-widget")).to_contain_text("square 4")
