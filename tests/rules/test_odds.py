from contextlib import suppress
from fractions import Fraction
from itertools import combinations, count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die, d6
from support.careless import anything
from support.peer import exact, fits

from sfbkit import Direction, RuleError
from sfbkit import hunter_or_hunted as hoh
from sfbkit.hunter_or_hunted.odds import mines
from sfbkit.odds import MAX_SUMMED, Distribution, chance_over, sum_of_draws, sum_of_rolls
from sfbkit.space_hunter.odds import next_hex

D6 = Distribution(range(1, 7))
amounts = st.integers(-20, 20) | st.fractions(-3, 3, max_denominator=4)
tables = st.dictionaries(amounts, st.integers(1, 9), min_size=1, max_size=5)


def test_two_dice_by_hand():
    two = D6.sum_of(2)
    ways = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert two.items() == tuple((n + 2, Fraction(w, 36)) for n, w in enumerate(ways))
    assert (two.mean, two.variance, len(two)) == (7, Fraction(35, 6), 11)
    assert repr(two) == "<Distribution: 11 outcomes from 2 to 12>"


@given(tables, st.integers(1, 6))
def test_sums_agree_with_icepool(table, rolls):
    ours, theirs = Distribution(table).sum_of(rolls), rolls @ Die(table)
    assert ours.items() == exact(theirs)
    assert (ours.mean, ours.variance) == (theirs.mean(), theirs.variance())


@pytest.mark.parametrize("table", [{0: 5, 1: 7, 40: 2}, {-30: 3, 4: 1, 5: 2, 11: 6}])
def test_long_sums_agree_with_icepool(table):
    assert Distribution(table).sum_of(45).items() == exact(45 @ Die(table))


@given(st.lists(st.tuples(amounts, st.integers(1, 3)), min_size=1, max_size=4), st.data())
def test_draws_agree_with_listing_every_hand(cup, data):
    chits = [amount for amount, copies in cup for _ in range(copies)]
    drawn = data.draw(st.integers(0, len(chits)))
    assert sum_of_draws(cup, drawn).items() == exact(
        Die(list(map(sum, combinations(chits, drawn))))
    )


@given(tables, tables)
def test_adding_agrees_with_icepool(first, second):
    assert (Distribution(first) + Distribution(second)).items() == exact(Die(first) + Die(second))


def test_numbers_add_on_either_side():
    assert (D6 + 2).outcomes == (2 + D6).outcomes == (3, 4, 5, 6, 7, 8)
    assert (D6 + "0,5").mean == 4
    assert sum([D6] * 3).items() == exact(3 @ d6)


@given(st.lists(st.fractions(-3, 3, max_denominator=4), min_size=1, max_size=4), st.data())
def test_the_chance_over_an_amount_agrees_with_counting_every_pair(faces, data):
    totals = [first + second for first in faces for second in faces]
    amount = data.draw(st.sampled_from(totals) | st.fractions(-7, 7, max_denominator=9))
    counted = Fraction(sum(total > amount for total in totals), len(totals))
    assert chance_over(Distribution(faces).sum_of(2), amount) == counted
    assert chance_over(Distribution(totals), amount) == counted


def test_no_rolls_total_nothing():
    assert D6.sum_of(0).items() == ((0, 1),)


@pytest.mark.parametrize(
    ("share", "face"), [(0, 1), ("1/6", 1), ("0.17", 2), (0.5, 3), ("0,51", 4), (1, 6)]
)
def test_quantile_is_the_least_outcome_that_covers_the_share(share, face):
    assert D6.quantile(share) == face


def test_map_and_given():
    assert D6.map(lambda face: face > 4).items() == (
        (False, Fraction(2, 3)),
        (True, Fraction(1, 3)),
    )
    assert D6.given(lambda face: face % 2).items() == exact(Die([1, 3, 5]))
    with pytest.raises(RuleError, match="No outcome can happen"):
        D6.given(7)


@pytest.mark.parametrize("typed", [Fraction(11, 10), 1.1, "1,1", " 1.1 "])
def test_an_outcome_can_be_typed(typed):
    assert Distribution({1.1: 0.25, 2: "3/4", 3: 0}).chance(typed) == Fraction(1, 4)


def test_equal_odds_are_equal_whatever_their_weights():
    halves = sum_of_rolls([(Fraction(1, 2), 4), (Fraction(1), 8)], 1)
    assert {halves} == {Distribution([1, 0.5, 1])}
    assert halves != Distribution([1, 0.5])


def test_a_distribution_never_changes():
    weights = {1: 1, 2: 1}
    coin = Distribution(weights)
    weights[3] = 5
    with pytest.raises(AttributeError):
        coin.outcomes = (5, 6)
    assert coin.outcomes == (1, 2)


def test_words_keep_their_order_and_have_no_mean():
    words = Distribution(["miss", "hit", "miss"])
    assert words.outcomes == ("miss", "hit")
    for ask in (lambda: words.mean, lambda: words.sum_of(2), lambda: words + 1):
        with pytest.raises(RuleError, match="not all numbers"):
            ask()


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: D6.sum_of(MAX_SUMMED + 1), "2,500"),
        (lambda: Distribution([0, 1, 10**6]).sum_of(1), "100,000 possible totals"),
        (lambda: Distribution(range(40)).sum_of(MAX_SUMMED), "too long"),
        (lambda: sum_of_draws([(n * n, 20) for n in range(11)], 200), "too long"),
        (lambda: Distribution(range(1001)) * Distribution(range(1000)), "1,000,000"),
        (lambda: Distribution(count()), "10,000"),
        (lambda: Distribution({1: -1}), "negative"),
        (lambda: Distribution([[1]]), "An outcome must be"),
        (lambda: Distribution([]), "No outcome"),
    ],
)
def test_refusals_name_their_cause(ask, cause):
    with pytest.raises(RuleError, match=cause):
        ask()


@given(anything)
def test_careless_input_raises_only_rule_error(value):
    for ask in (Distribution, D6.chance, D6.given, D6.map, D6.quantile, D6.__add__):
        with suppress(RuleError):
            assert ask(value) is not None


def test_the_check_on_samples_can_fail():
    assert fits([1, 2, 3, 4, 5, 6] * 100, D6)
    assert not fits([1, 2, 3, 4, 5, 6, 6] * 100, D6)


def test_a_certain_outcome_answers_as_any_other_does():
    certain = Distribution([3])
    assert (certain.quantile(1), certain.chance("3")) == (3, 1)
    assert repr(certain) == "<Distribution: 1 outcome from 3 to 3>"
    assert Distribution(["3"]).chance("3") == 1


def test_a_share_is_at_most_the_whole():
    with pytest.raises(RuleError, match="cannot be more than 1"):
        Distribution([1, 2]).quantile(1.5)


def test_an_exact_outcome_is_looked_up_however_large():
    assert Distribution([1, 10**9]).chance(10**9) == Fraction(1, 2)


def test_a_sum_of_fractions_is_of_fractions_and_shows_its_true_span():
    assert repr(Distribution([0.5, 1]).sum_of(3)).endswith("from 1.5 to 3>")
    totals = Distribution([Fraction(1), Fraction(2)]).sum_of(2).outcomes
    assert {type(total) for total in totals} == {Fraction}


def test_a_weight_may_be_as_small_as_it_likes():
    tiny = Fraction(1, 10**50)
    assert Distribution({"hit": tiny, "miss": 1 - tiny}).chance("hit") == tiny


def test_outcomes_may_mix_numbers_and_words():
    mixed = Distribution([1, 2, "miss"])
    assert mixed.chance("miss") == Fraction(1, 3)
    assert repr(mixed) == "<Distribution: 3 outcomes>"
    assert repr(mixed.map(type)) == "<Distribution: 2 outcomes>"


CARELESS = {
    "one outcome, or a test": lambda die: die.chance([1, 2]),
    "must be a number; got None": lambda die: die.chance(None),
    "some text or a tuple": lambda die: die.map(lambda face: [face]),
    "An outcome of 0.33.* is not exact": lambda die: die.map(lambda face: face / 3),
    "A weight of 0.16.* is not exact": lambda _: Distribution({"hit": 1 / 6, "miss": 5 / 6}),
    "more than 10,000": lambda _: Distribution(range(10_001)),
}


@pytest.mark.parametrize("cause", CARELESS)
def test_a_question_that_would_get_a_misleading_answer_is_refused(cause):
    with pytest.raises(RuleError, match=cause):
        CARELESS[cause](Distribution(range(1, 7)))


SPELLINGS = [
    (lambda: next_hex("3015"), ["3009", " 30 09", 3009, (30, 9), ("30", "9")], Fraction(1, 36)),
    (lambda: next_hex("3015"), ["0101"], 0),
    (lambda: Distribution(list(Direction)), ["b", "2", 2], Fraction(1, 6)),
    (lambda: Distribution(list(hoh.Condition)), ["Lightly  damaged"], Fraction(1, 6)),
    (lambda: Distribution(list(hoh.Level)), ["marginal loss", 2], Fraction(1, 8)),
    (lambda: Distribution(hoh.DRONES.drones), ["type iii"], Fraction(1, 11)),
    (lambda: mines(), ["1 t-bomb", hoh.Mines(1, 0)], Fraction(1, 2)),
    (lambda: mines(), [hoh.Mines(9, 9)], 0),
    (lambda: Distribution(["Hit", "miss"]), ["hit ", "MISS"], Fraction(1, 2)),
    (lambda: Distribution(["1", "2"]), [1], Fraction(1, 2)),
    (lambda: Distribution([0.1, "miss"]), [0.1, "1/10"], Fraction(1, 2)),
    (lambda: Distribution([True, False]), ["yes", 1], Fraction(1, 2)),
    (lambda: Distribution([(1, "a"), (2, "b")]), [("1", "A")], Fraction(1, 2)),
    (lambda: Distribution([(1, "a"), (2, "b")]), [(1, "b")], 0),
]


@pytest.mark.parametrize(("odds", "spellings", "chance"), SPELLINGS)
def test_an_outcome_in_another_spelling_has_the_same_chance(odds, spellings, chance):
    assert [odds().chance(asked) for asked in spellings] == [chance] * len(spellings)


@pytest.mark.parametrize(
    ("odds", "asked"),
    [
        (lambda: next_hex("3015"), "north"),
        (lambda: Distribution(["hit", "miss"]), "hits"),
        (lambda: mines(), (1, 0)),
        (lambda: Distribution([(1, 2)]), 12),
    ],
)
def test_an_outcome_that_cannot_be_read_is_refused_and_not_given_no_chance(odds, asked):
    with pytest.raises(RuleError):
        odds().chance(asked)
