import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6

from sfbkit import RuleError
from sfbkit import hunter_or_hunted as hoh
from sfbkit.odds import Distribution
from sfbkit_widgets import chart
from sfbkit_widgets.charts import chance_bars

TWO_DICE = Distribution(range(1, 7)).sum_of(2)


def bars(figure, kind="series-0"):
    """Each bar's height, as a share of the plot, by its place."""
    (path,) = re.findall(f'<path class="sfb-{kind}" d="([^"]*)"', figure.html)
    return {int(at): 1 - float(y) / 100 for at, y in re.findall(r"M(\d+)\.\d+ 100V([\d.]+)", path)}


def table_rows(figure):
    return dict(re.findall(r'<th scope="row">([^<]*)</th><td>([^<]+)</td>', figure.html))


def test_two_dice_are_drawn_to_the_scale_on_the_axes():
    figure = chart(TWO_DICE, "Two dice", mark=lambda total: total > 9, marked="High")
    assert figure.text == "Two dice: Mean 7, middle 90% from 3 to 11; High: 16.7%"
    assert 'style="bottom:100.0%">20%<' in figure.html
    assert 'style="left:40.9%">6<' in figure.html  # the middle of the fifth bar of 11
    heights = {total - 2: (6 - abs(total - 7)) / 36 / 0.2 for total in range(2, 13)}
    assert bars(figure) == pytest.approx(heights, abs=0.001)
    assert list(bars(figure, "marked")) == [8, 9, 10]
    assert table_rows(figure)["12"] == "2.8%"
    assert f'role="img" aria-label="{figure.text.replace(":", ".", 1)}"' in figure.html


def test_many_outcomes_share_bars():
    figure = chart(Distribution(range(200)), label="Points")
    assert "Points, in bars 5 wide" in figure.html
    assert table_rows(figure) == {f"{low} to {low + 4}": "2.5%" for low in range(0, 200, 5)}


@pytest.mark.parametrize(
    "odds", [hoh.DRONES.total_cost(1600), Distribution([f"hex {n}" for n in range(5000)])]
)
def test_a_chart_stays_small(odds):
    assert len(chart(odds).html) < 9_000


def test_unlisted_outcomes_are_owned_up_to():
    assert chart(Distribution([f"hex {n}" for n in range(100)])).text.endswith("77 others 77%")
    assert "Outcomes beyond these have a chance of &lt;0.1%" in chart(TWO_DICE.sum_of(9)).html


@settings(max_examples=20)
@given(
    st.dictionaries(
        st.fractions(-(10**6), 10**6, max_denominator=9), st.integers(1, 10**9), min_size=8
    )
)
def test_any_numbers_fit_the_plot(weights):
    figure = chart(Distribution(weights))
    assert 0 < len(bars(figure)) <= 60
    assert all(0 <= height <= 1 for height in bars(figure).values())
    assert all(0 <= float(at) <= 100 for at in re.findall(r"left:([-\d.]+)%", figure.html))


def test_distributions_are_compared_on_one_scale():
    figure = chart({"Plain": TWO_DICE, "Plus 3": TWO_DICE + 3, "Five": Distribution([5])})
    assert "Plus 3: mean 10, middle 90% from 6 to 14" in figure.text
    assert '<th scope="row">5</th><td>11.1%</td><td>2.8%</td><td>100%</td>' in figure.html


def test_a_few_outcomes_are_rows():
    assert chart(TWO_DICE.map(lambda total: total == 7), "7").text == "7: No 83.3%; Yes 16.7%"
    assert 'style="width:25.0%"' in chance_bars({"Rare": Fraction(1, 4)}, "Bars").html


def test_names_stay_text():
    markup = "<img src=x>"
    figures = [
        chart({markup: TWO_DICE}, markup, label=markup, mark=bool, marked=markup),
        chart({markup: Distribution([markup])}, markup, label=markup, mark=bool, marked=markup),
        chance_bars({markup: 1}, markup, label=markup),
    ]
    assert not any("<img" in figure.html for figure in figures)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: chart([1, 2]), "takes a distribution"),
        (lambda: chart({}), "1 to 3"),
        (lambda: chart(dict.fromkeys("abcd", TWO_DICE)), "1 to 3"),
        (lambda: chart(TWO_DICE, mark=7), "test of the outcome"),
        (lambda: chance_bars({"Sure": 2}, "Bars"), "more than 1"),
        (lambda: chance_bars({}, "Bars"), "1 to 24"),
    ],
)
def test_refusals_name_their_cause(ask, cause):
    with pytest.raises(RuleError, match=cause):
        ask()


def test_outcomes_that_lie_close_together_keep_their_own_names():
    assert repr(chart(Distribution([1.001, 1.002]), "Cost")) == "Cost: 1.001 50%; 1.002 50%"


def test_an_outcome_too_vast_to_draw_is_refused():
    with pytest.raises(RuleError, match="cannot show an outcome beyond"):
        chart(Distribution(range(10**400, 10**400 + 9)))


def test_an_icepool_die_is_drawn_like_its_distribution():
    two_dice = Distribution(range(1, 7)).sum_of(2)
    assert chart(2 @ d6).html == chart(two_dice).html
    assert chart({"A": 2 @ d6, "B": two_dice}).html == chart({"A": two_dice, "B": two_dice}).html
    assert (
        chart(d6 > 4).text
        == chart(Distribution(range(1, 7)) > 4).text
        == "Exact odds: No 66.7%; Yes 33.3%"
    )
