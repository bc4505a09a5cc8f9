import pytest

from sfbkit import RuleError, parse
from sfbkit_widgets import Panel
from sfbkit_widgets.markup import join, tag


class Gauge(Panel):
    title = "Gauge"

    def __init__(self):
        self.level, self.hidden = 5, False
        super().__init__()

    def view(self):
        pair = self.form("pair", self.field("low", "Low"), self.field("high", "High"), submit="Go")
        return join(self.field("level", "Level", self.level), pair)

    def secret_view(self):
        return tag("p", "the secret") if self.hidden else None

    def page_loaded(self):
        self.hidden = False

    def summary(self):
        return str(self.level)

    def do_level(self, text):
        self.level = parse.whole(text, "The level")

    def do_pair(self, form):
        with self.blame("high"):
            self.level = parse.whole(form["high"], "High")

    def do_reveal(self, _):
        self.hidden = True

    def do_refuse(self, _):
        raise RuleError("Not now.")

    def do_crash(self, _):
        raise KeyError("bug")


def field(panel, name):
    return panel.html.partition(f'data-key="{name}"')[2].partition("</div>")[0]


def test_bad_text_stays_beside_its_message_and_the_state_is_kept():
    gauge = Gauge()
    gauge.act("level", "<b>")
    assert repr(gauge) == "<Gauge: 5>"
    assert 'value="&lt;b&gt;" aria-invalid="true"' in field(gauge, "level")
    assert "must be a number; got “&lt;b&gt;”" in field(gauge, "level")
    gauge.act("refuse")
    assert "must be a number" in field(gauge, "level")


def test_a_refusal_ends_when_the_value_is_set_some_other_way():
    gauge = Gauge()
    gauge.act("level", "abc")
    gauge.act("pair", {"low": "", "high": "8"})
    assert 'value="8" aria-invalid="false"' in field(gauge, "level")


def test_a_refused_form_keeps_what_was_typed_and_blames_one_field():
    gauge = Gauge()
    gauge.act("pair", {"low": "3", "high": "x"})
    assert 'value="3" aria-invalid="false"' in field(gauge, "low")
    assert "High must be a number" in field(gauge, "high")
    gauge.act("pair", {"low": "3", "high": "4"})
    assert 'value=""' in field(gauge, "low")


def test_a_refusal_with_no_field_shows_at_the_foot_until_the_next_action():
    gauge = Gauge()
    gauge.act("refuse")
    assert '<div class="sfb-toast" role="alert"><p>Not now.</p>' in gauge.html
    gauge.act("level", "1")
    assert "Not now." not in gauge.html


def test_a_secret_view_is_sent_but_never_kept_and_closes_on_a_reload():
    gauge = Gauge()
    sent = []
    gauge.send = sent.append
    gauge.act("reveal")
    assert "the secret" in sent[0]["secret"]
    assert "the secret" not in str(gauge.get_state()["frame"])
    gauge._receive(None, {"loaded": True}, [])
    assert len(sent) == 1
    assert not gauge.hidden


def test_a_bug_in_a_handler_is_raised_and_shown():
    gauge = Gauge()
    sent = []
    gauge.send = sent.append
    with pytest.raises(KeyError):
        gauge._receive(None, {"action": "crash", "scene": 0, "tap": "a:1"}, [])
    assert sent == [{"fault": "Something went wrong: 'bug'", "tap": "a:1"}]


def test_a_forms_refusal_passes_with_the_next_tap_and_its_text_stays():
    gauge = Gauge()
    gauge.act("pair", {"low": "3", "high": "x"})
    gauge.act("level", "1")
    assert 'value="x" aria-invalid="false"' in field(gauge, "high")


def test_refused_text_is_taken_once_another_entry_makes_it_legal():
    class Capped(Gauge):
        cap = 5

        def do_level(self, text):
            self.level = parse.whole(text, "The level", high=self.cap)

        def do_cap(self, cap):
            self.cap = cap

    gauge = Capped()
    gauge.act("level", "8")
    gauge.act("cap", 7)
    assert "from 0 to 7" in field(gauge, "level")
    gauge.act("cap", 9)
    assert gauge.level == 8
    assert "sfb-error" not in gauge.html


def test_a_text_area_keeps_refused_text_whole_and_as_text():
    class Grid(Gauge):
        def view(self):
            return self.text_area("level", "Level", str(self.level))

    grid = Grid()
    grid.act("level", "\n\t1\n</textarea>")
    assert 'aria-invalid="true">\n\n\t1\n&lt;/textarea&gt;</textarea>' in field(grid, "level")
