"""Text that a reader has typed and that is not the panel's state: refused, or not yet sent."""

from collections.abc import Mapping


class Entries:
    """Keeps typed text until it is taken, and each refusal for as long as its cause.

    A text box outside a form is refused for as long as it holds that text. Any other refusal is
    of one tap, and passes with the next. A form's text outlives both that and the form's absence.
    """

    def __init__(self) -> None:
        self.refusals: dict[str, str] = {}
        self.drawn: set[str] = set()  # the fields and refusals that the view has placed
        self._in_forms: dict[str, object] = {}
        self._outside_forms: dict[str, object] = {}
        self._values: dict[str, object] = {}  # what each field stands for, as last drawn
        self._text_boxes: set[str] = set()
        self._refused_before_drawing: dict[str, object] = {}

    @property
    def refused_fields(self) -> dict[str, object]:
        """The refused text of each text box outside a form."""
        return dict(self._outside_forms)

    @property
    def drafts(self) -> dict[str, object]:
        """The text of each form's field that reads otherwise than its value."""
        return {name: text for name, text in self._in_forms.items() if self.is_edited(name)}

    def draft(self, name: str, text: object) -> None:
        """Keep what is being typed in a form."""
        self._in_forms[name] = text
        self.refusals.pop(name, None)

    def is_edited(self, name: str) -> bool:
        """Whether a form's field reads otherwise than its value."""
        value = self._values.get(name, "")
        return str(self._in_forms.get(name, value)) != str(value)

    def sent(self, action: str, value: object) -> None:
        """Forget the text that an action is about to take."""
        self._outside_forms.pop(action, None)
        self.refusals.pop(action, None)
        for name in value if isinstance(value, Mapping) else ():
            self._in_forms.pop(name, None)

    def refuse(self, action: str, value: object, blamed: str, why: str) -> None:
        """Keep the text of a refused action, for mending."""
        self.refusals[blamed] = why
        if isinstance(value, Mapping):
            self._in_forms.update(value)
        elif action in self._text_boxes and action == blamed:
            self._outside_forms[action] = value

    def end_passing_refusals(self) -> None:
        """Drop the refusals of earlier taps."""
        self.refusals = {name: self.refusals[name] for name in self._outside_forms}

    def shown(self, name: str, value: object, is_text: bool = False) -> object:
        """What a field shows. Refused text goes once the field's value is set some other way."""
        if name in self._outside_forms and self._values[name] != value:
            del self._outside_forms[name], self.refusals[name]
        self._values[name] = value
        self.drawn.add(name)
        if is_text:
            self._text_boxes.add(name)
        return self._outside_forms.get(name, self._in_forms.get(name, value))

    def start_drawing(self) -> None:
        """Begin to note what a view places."""
        self.drawn, self._text_boxes = set(), set()
        self._refused_before_drawing = self.refused_fields

    def finish_drawing(self) -> bool:
        """Drop the refusals that have left the screen. False means that the view is out of date."""
        self.refusals = {k: v for k, v in self.refusals.items() if k in self.drawn}
        self._outside_forms = {k: v for k, v in self._outside_forms.items() if k in self.drawn}
        return self._outside_forms.keys() == self._refused_before_drawing.keys()
