"""Links on the site: the address, the share sheet, the clipboard and the browser's history."""

from playwright.sync_api import expect
from support.reader import ready, settle
from support.screen import reach

from sfbkit import Dice, links, saves
from sfbkit import space_hunter as sh

PLAY = "space-hunter-play.html"
SHARE_SHEET = """navigator.share = async ({ url }) => {
  window.sharedInTap = navigator.userActivation.isActive && url;
}"""
JOURNALS = "Object.keys(localStorage).filter((key) => /:space-hunter_.*#written/.test(key)).length"


def tap(page, *names):
    for name in names:
        reach(page, name).tap()
        settle(page)


def expect_impulse(page, impulse):
    expect(page.locator(".sfb-clock strong")).to_have_text(f"Turn 1 · impulse {impulse}")


def hunt(impulses):
    game = sh.Game(dice=Dice(seed=4))
    for _ in range(impulses):
        game.next_impulse()
    return game


def test_a_game_arrives_once_and_leaves_by_the_share_sheet_or_the_clipboard(new_reader, site_url):
    reader = new_reader(site_url, permissions=["clipboard-read", "clipboard-write"])
    reader.context.add_init_script(SHARE_SHEET)
    first, second = (links.dumps(hunt(impulses), site_url + PLAY) for impulses in (1, 5))
    page = reader.open(first.removeprefix(site_url) + ").")
    expect_impulse(page, 1)
    expect(page).to_have_url(site_url + PLAY)
    tap(page, "Next impulse")

    page.goto(second[:-20])  # from here on only the fragment changes
    expect(page.locator(".sfb-toast")).to_contain_text("cut short by 20 characters")
    expect(page.locator(".sfb-toast p")).to_be_in_viewport()
    page.goto(second)
    expect_impulse(page, 5)
    page.goto(first)
    expect_impulse(page, 2)
    page.go_back()
    page.reload()
    ready(page)
    expect_impulse(page, 2)
    assert page.evaluate(JOURNALS) == 2

    tap(page, "More", "Share game", "Share…", "Copy link")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    link = page.evaluate("sharedInTap")
    assert link == page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{site_url}{PLAY}#")
    assert links.loads(link).state == hunt(2).state


def test_of_two_editors_only_the_links_own_opens_it_and_anchors_are_left_alone(reader):
    rules = saves.dumps_rules(sh.Rules(attack_range=8), "space-hunter")
    page = reader.open(links.pack(rules, "workshop-house-rules.html", "space-hunter-rules"))
    duel, hunter = page.locator("[data-panel=HouseRules]").all()
    expect(hunter.get_by_text("The link's rules are open")).to_be_in_viewport()
    expect(hunter.get_by_role("button", name="Share these rules")).to_be_enabled()
    expect(duel.get_by_role("button", name="Share these rules")).to_be_disabled()

    anchor = page.locator("h2 .headerlink").last.get_attribute("href")
    page.goto(page.url + anchor)
    settle(page)
    expect(page.locator(anchor)).to_be_in_viewport()
    assert page.url.endswith(anchor)
