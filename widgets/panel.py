"""The base of every widget: Python draws the whole panel, and the page reports taps and typing."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partialmethod
from typing import Any, ClassVar, TypeVar

import anywidget
import traitlets

from sfbkit import RuleError

from . import assets, storage
from .entries import Entries
from .kept_entries import KeptEntries
from .markup import Attribute, Child, Html, join, option_tags, tag
from .parts import Options, labelled, note

T = TypeVar("T")
P = TypeVar("P")
Form = Mapping[str, Any]

# A view may hold this, to say where messages go. Otherwise they float at the panel's foot.
TOAST_PLACE = Html("<!--toast-->")


class Input(traitlets.TraitType[T, Any]):
    """A panel's input: a trait whose values go through `read`, which may raise RuleError.

    A control of the same name sets it, unless the panel has a handler for that control.
    """

    def __init__(self, default: Any, read: Callable[[Any], T]) -> None:
        super().__init__(default_value=default)
        self.read = read

    def validate(self, obj: object, value: object) -> T:
        return self.read(value)


class Panel(anywidget.AnyWidget):
    """An ipywidget whose `view()` is a function of its state.

    Its inputs are traits, which keyword arguments set, and `compute()` gives its `value`.
    A control names an action, and the panel's `do_<action>(value)` handles it. A handler that
    raises RuleError must leave the state as it was; the message then shows beside the control.
    A subclass sets up its state, and calls `super().__init__()` last.
    """

    title: ClassVar[str]

    value: Any = traitlets.Any()
    _esm = traitlets.Unicode(assets.script()).tag(sync=True)
    _css = traitlets.Unicode(assets.stylesheet()).tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)

    # A tap is dropped unless it was made on the present scene, such as the game now open.
    scene = 0
    address = ""  # of the page that this panel's links open. The static site gives its own.
    link_topic: str | None = None  # if it opens links; see sharing.py
    _message = ""
    _announcement = ""
    _last_tap = ""
    _acting = False
    _changing = False
    _blamed: str | None = None
    _parts: tuple[Any, ...] = ()
    _entries: Entries
    _keeps_entries: ClassVar[bool] = True
    _kept_entries: KeptEntries | None = None
    _drawn = False
    _computed: object = None

    def __init__(self, **traits: Any) -> None:
        if unknown := traits.keys() - set(self.trait_names()):
            raise TypeError(f"{type(self).__name__} has no input called {min(unknown)}.")
        self._entries = Entries()
        if self._keeps_entries and storage.panels_by_cell:
            self._kept_entries = KeptEntries(self, traits)
        for name in [name for name in traits if self._is_input(name)]:
            setattr(self, name, traits.pop(name))
        self._set_value(self.compute())
        super().__init__(**traits)
        self.on_msg(self._receive)
        self.redraw()

    def add(self, part: P) -> P:
        """Take on a part, whose `do_<action>` methods then handle actions as the panel's own do."""
        self._parts = (*self._parts, part)
        return part

    def compute(self) -> Any:
        """The panel's result, as it now stands. A RuleError refuses the input that led here."""
        return self.value

    def input_changed(self, name: str) -> None:
        """Called when an input has been set, before `compute`, to keep other state in step."""

    def notify_change(self, change: Any) -> None:
        """Bring the value and the drawing up to date with an input, however it was set."""
        name, computes = change["name"], type(self).compute is not Panel.compute
        set_by_hand = name == "value" and change["new"] is not self._computed
        if self._changing or not (self._is_input(name) or set_by_hand):
            super().notify_change(change)
            return
        self._changing = True  # what `input_changed` sets is part of this change
        try:
            if name == "value" and computes:
                raise RuleError("A panel's value follows from its inputs. Set one of those.")
            self.input_changed(name)
            value = self.compute() if self._drawn else None
        except RuleError:
            self._trait_values[name] = change["old"]  # no observer has heard of the new one
            raise
        finally:
            self._changing = False
        if self._drawn:
            self._set_value(value)
        try:
            super().notify_change(change)
        finally:  # an observer that fails does not take the change back
            self.refresh(news=True)

    def refresh(self, news: bool = False) -> None:
        """Redraw after a change from outside. With `news`, the last tap's messages are over."""
        if self._drawn and not self._acting and self.comm is not None:
            if news:
                self._message = self._announcement = ""
                self._entries.end_passing_refusals()
            self._set_value(self.compute())
            self.redraw()

    def view(self) -> Html:
        """The panel's contents."""
        raise NotImplementedError

    def secret_view(self) -> Html | None:
        """Contents to show in place of `view()`, which never enter the widget's state."""
        return None

    def page_loaded(self) -> None:
        """Called when a page starts to show this panel, as after a reload, or is hidden."""

    def summary(self) -> str:
        """The state in a few words, for the repr that nbval compares."""
        return self.title

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()}>"

    @property
    def html(self) -> str:
        """The panel as last drawn."""
        return str(self.frame["html"])

    def act(self, action: str, value: object = None) -> None:
        """Do what a control does: `value` is its text, or a dictionary of a form's fields."""
        self._entries.end_passing_refusals()
        self._message = self._announcement = ""
        if self._attempt(action, value):
            self._retry_refused_fields()
        self._set_value(self.compute())
        if self.mistakes:
            self._announcement = ""  # it would speak a result that is not shown
        self.redraw()

    def type_in(self, name: str, text: object) -> None:
        """Type in a field of a form, without sending the form. The text stays until it is sent."""
        self._entries.draft(name, text)
        self._blamed = None
        self.redraw()

    def forget_typing(self, *names: str) -> None:
        """Drop what was typed in these fields of forms; with no names, all typing and refusals."""
        if names:
            self._entries.sent("", dict.fromkeys(names))
        else:
            self._entries = Entries()

    @property
    def mistakes(self) -> list[str]:
        """Why the text in each field outside a form was refused, if it was."""
        return [self._entries.refusals[name] for name in self._entries.refused_fields]

    def require_no_mistakes(self) -> None:
        """Refuse an action that would go by a value which its field no longer shows."""
        if self.mistakes:
            raise RuleError(f"Mend the marked entry first. {self.mistakes[0]}")

    @contextmanager
    def blame(self, field: str) -> Iterator[None]:
        """Show a RuleError raised in this block beside one field of a form."""
        try:
            yield
        except RuleError:
            self._blamed = self._blamed or field
            raise

    def announce(self, text: str) -> None:
        """Tell screen readers the result of this action."""
        self._announcement = text

    def tell(self, text: str) -> None:
        """Show everyone a message, until the next action."""
        self._message = text

    def download(self, filename: str, text: str) -> None:
        """Have the browser save a file."""
        self.send({"download": filename, "text": text})

    def redraw(self) -> None:
        """Send the present state to the page. A long handler may call this to show progress."""
        entries = self._entries
        while True:
            entries.start_drawing()
            contents, secret = self.view(), self.secret_view()
            if self._blamed in entries.refusals and self._blamed not in entries.drawn:
                self._message = entries.refusals[self._blamed]
            if entries.finish_drawing():
                break
        self._drawn = True
        spoken = (self._message, self._announcement, self._blamed)
        self.frame = {
            "html": self._framed(contents, *(spoken if secret is None else ("", "", None))),
            "tap": self._last_tap,
            "covered": secret is not None,
        }
        if secret is not None:
            self.send({"secret": self._framed(secret, *spoken), "tap": self._last_tap})
        if self._kept_entries and self.address and not self._acting:
            self._kept_entries.update()

    def field(
        self,
        name: str,
        label: Child,
        value: Child = "",
        *,
        keyboard: str = "decimal",
        hint: Child = None,
        **attributes: Attribute,
    ) -> Html:
        """A text box. Outside a form, typing in it calls `do_<name>(text)`."""
        box = self.text_box(name, value, keyboard, **attributes)
        return self._labelled(name, tag("label", tag("span", label), box), hint)

    whole_field = partialmethod(field, keyboard="numeric")
    text_field = partialmethod(field, keyboard="text")

    def text_box(self, name: str, value: Child, keyboard: str, **attributes: Attribute) -> Html:
        """A field's box alone, as in a table. The view must label it, and place its refusal."""
        text = str(self._entries.shown(name, "" if value is None else value, is_text=True))
        attributes = {"type": "text", "inputmode": keyboard, "autocomplete": "off", **attributes}
        refused = name in self._entries.refusals
        return tag("input", name=name, value=text, aria_invalid=refused, **attributes)

    def text_area(
        self, name: str, label: Child, value: str = "", *, hint: Child = None, rows: int = 7
    ) -> Html:
        """A text box of several lines, which keeps the tabs of a grid that is pasted in."""
        text = str(self._entries.shown(name, value, is_text=True))
        refused = name in self._entries.refusals
        # HTML drops a line break that comes straight after the tag, so the text's own is kept.
        box = tag(
            "textarea", "\n", text, name=name, rows=rows, spellcheck="false", aria_invalid=refused
        )
        return self._labelled(name, tag("label", tag("span", label), box), hint)

    def select(
        self, name: str, label: Child, options: Options, chosen: str, *, hint: Child = None
    ) -> Html:
        """A drop-down list. `options` may map values to labels."""
        shown = str(self._entries.shown(name, chosen))
        menu = tag("select", option_tags(labelled(options), shown), name=name)
        return self._labelled(name, tag("label", tag("span", label), menu), hint)

    def checkbox(self, name: str, label: Child, ticked: bool, *, hint: Child = None) -> Html:
        """A tick box, whose value is True or False."""
        box = tag(
            "input", type="checkbox", name=name, checked=bool(self._entries.shown(name, ticked))
        )
        return self._labelled(name, tag("label.sfb-check", box, tag("span", label)), hint)

    def slider(self, name: str, label: Child, value: str, high: int, step: str = "1") -> Html:
        """A slider from 0 to `high`."""
        return self.field(name, label, value, type="range", min=0, max=high, step=step)

    def form(self, action: str, *children: Child, submit: str, primary: bool = False) -> Html:
        """Fields that go together to `do_<action>(form)` when the button is pressed."""
        kind = "button.sfb-button.sfb-primary" if primary else "button.sfb-button"
        send = tag(kind, submit, type="submit")
        return tag("form.sfb-form", *children, send, self.refusal(action), data_do=action)

    def refusal(self, action: str) -> Html | None:
        """Why an action was refused. Unless a view places this, it shows at the panel's foot."""
        self._entries.drawn.add(action)
        why = self._entries.refusals.get(action)
        return tag("p.sfb-error", why, role="alert", data_refusal=action) if why else None

    def outcome(self, *children: Child, of: Iterable[str] = ()) -> Html:
        """A result, shown only while it follows from the fields as they read.

        That is every field outside a form, and the form's fields that are named in `of`.
        """
        if self.mistakes:
            return note("There is no result until the marked entry is mended.", kind="info")
        if any(map(self._entries.is_edited, of)):
            return note("The entries have changed since the last result.", kind="info")
        return join(*children)

    def _labelled(self, name: str, control: Html, hint: Child) -> Html:
        parts = control, self.refusal(name), note(hint) if hint else None
        return tag("div.sfb-field", *parts, data_key=name)

    def _game_stands(self) -> str:
        """Which game is open, if any, and how it stands. Kept typing comes back only to that."""
        return ""

    def _set_up_choices(self) -> dict[str, Any]:
        """The actions, with their values, that would bring a new panel to this set-up."""
        return {}

    def _is_input(self, name: str) -> bool:
        own = name[0] != "_" and name != "value" and not hasattr(Panel, name)
        return own and self.has_trait(name)

    def _set_value(self, value: object) -> None:
        self._computed = value
        self.value = value

    def _handle(self, action: str, value: object) -> None:
        for owner in (self, *self._parts):
            if handler := getattr(owner, f"do_{action}", None):
                handler(value) if inspect.signature(handler).parameters else handler()
                return
        if not self._is_input(action):
            raise AttributeError(f"{type(self).__name__} has no handler do_{action}.")
        setattr(self, action, value)
        self.announce(self.summary())

    def _attempt(self, action: str, value: object) -> bool:
        self._blamed, self._acting = None, True
        self._entries.sent(action, value)
        try:
            self._handle(action, value)
        except RuleError as error:
            self._blamed = self._blamed or action
            self._entries.refuse(action, value, self._blamed, str(error))
            return False
        finally:
            self._acting = False
        return True

    def _retry_refused_fields(self) -> None:
        """What made a field's text illegal may have been another entry, now changed."""
        if self._entries.refused_fields:
            self.view()  # which drops the text of each field whose value was set another way
        for name, text in self._entries.refused_fields.items():
            self._attempt(name, text)
        self._blamed = None  # no refusal here is news

    def _framed(self, contents: Html, message: str, announcement: str, refused: str | None) -> Html:
        before, _, after = contents.partition(TOAST_PLACE)
        return tag(
            "div.sfb.sfb-panel",
            tag("p.sfb-title", self.title),
            Html(before),
            tag("div.sfb-toast", tag("p", message) if message else None, role="alert"),
            Html(after),
            tag("div.sfb-spoken", announcement, role="status"),
            role="group",
            aria_label=self.title,
            data_panel=type(self).__name__,
            data_scene=self.scene,
            data_refused=refused,
            data_link_topic=self.link_topic,
            data_lm_suppress_shortcuts="true",
        )

    def _receive(self, _: object, message: Mapping[str, Any], buffers: Sequence[Any]) -> None:
        if "action" not in message:
            self._blamed, self.address = None, message.get("address", self.address)
            if self.frame["covered"]:
                self._message = self._announcement = ""
                self._entries.end_passing_refusals()
            self.page_loaded()
            self.redraw()
            return
        self._last_tap = message["tap"]
        if message["scene"] not in (self.scene, None):
            self.tell("That tap was made on an earlier screen, so it was not applied.")
            self.redraw()
            return
        perform = self.type_in if message.get("draft") else self.act
        try:
            perform(message["action"], bytes(buffers[0]) if buffers else message.get("value"))
        except Exception as error:
            # The view may be what failed, so the page adds this message by itself.
            self.send({"fault": f"Something went wrong: {error}", "tap": self._last_tap})
            raise
