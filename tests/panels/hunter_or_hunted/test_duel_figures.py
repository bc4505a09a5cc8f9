from sfbkit import hunter_or_hunted as hoh
from sfbkit_widgets.hunter_or_hunted import figures, findings
from sfbkit_widgets.hunter_or_hunted.play_aid import play_aid


def test_the_tables_show_the_printed_figures():
    assert "6–8 | Type I | 8 | 1 | 44.4%" in figures.drone_table().text
    assert "4–5 | 1 T-bomb and 1 dummy | 33.3%" in figures.mine_table().text
    assert "Each T-bomb used | + 2.5" in figures.supplies_table().text
    assert "Klingon D4 | 2205 | D | max | WS-III" in figures.set_up_table().text
    assert "11 hexes apart" in figures.set_up_map().text


def test_twelve_drones_always_pass_10_and_six_never_pass_15():
    rows = {
        row[0]: row for row in (n.split(" | ") for n in figures.chances_table().text.split("\n"))
    }
    assert (rows["12"][1], rows["6"][2]) == ("100%", "0%")  # a drone costs from 1 to 2


def test_a_ladder_has_eight_rungs_in_its_own_words():
    klingon, kzinti = (figures.ladder_table(ladder).html for ladder in hoh.PRINTED.ladders)
    assert (klingon.count('scope="row"'), kzinti.count('scope="row"')) == (8, 8 + 1)
    assert "Draw</span></th><td>any other ending" in kzinti
    assert ("Marginal Loss" in klingon, "Marginal Defeat" in kzinti) == (True, True)
    assert "<code>untouched" in figures.ladder_table(hoh.PRINTED.klingon, names=True).html


def test_a_long_list_of_findings_is_cut_short():
    html = findings.findings_list(hoh.check(hoh.Ladder("Kzinti", []))).html
    assert html.count("No Kzinti clause fits") == 12
    assert "And 24 more" in html


def test_the_counts_of_outcomes():
    counts = [int(word) for word in findings.level_pairs().text.split() if word.isdigit()]
    assert sum(counts) == 36 * 11
    assert "(both-lost) | 22 | 2" in findings.ruling_effects().text


def test_the_play_aid_follows_house_rules():
    house = hoh.Rules(fuel=hoh.FuelLimit(22, 3)).with_thresholds({15: 17})
    html = play_aid(house).html
    assert "over 22. With more than 3" in html
    assert "over 17" in html
    assert "over 15" not in html


def test_the_racks_decide_the_chance_of_passing_10():
    assert "\n0 | 39.8% | 47.9% | 98.9%\n" in figures.racks_table().text
    assert "\n8 | 1.1% | " in figures.chances_table(racks="cheapest").text
