"""Gather what code shows into lists of Jupyter's outputs, and keep the page in step with them."""

import io
import json
import traceback
from binascii import b2a_base64
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any

from .pacing import Pacer

Output = dict[str, Any]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# An endless loop that prints must not bury the page, and with it the Stop button.
MAX_OUTPUT_CHARACTERS = 1_000_000
MAX_PICTURE_BYTES = 20_000_000
MAX_OUTPUTS = 2_000
MAX_LINES = 10_000
_TOO_LONG = "(The rest of the output is too long to show.)"


class Area:
    """A place on the page that shows a list of outputs."""

    outputs: tuple[Output, ...] = ()
    _full: bool
    _explained: bool

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._stream = ""
        self._text: list[str] = []  # joined late, as a loop may write a great many pieces
        self._restart()

    def send(self) -> None:
        self.end_text()
        self._send()

    def _send(self) -> None:
        raise NotImplementedError

    def write(self, stream: str, text: str) -> None:
        if stream != self._stream:
            self.end_text()
        if text and self._has_room(len(text), 0, text.count("\n")):
            self._stream = stream
            self._text.append(text)
            self._pacer.soon(self.send)

    def end_text(self) -> None:
        """Bring `outputs` up to date with what has been written."""
        if not self._text:
            return
        kept, text = self.outputs, "".join(self._text)
        self._text.clear()
        if kept and kept[-1].get("name") == self._stream:
            kept, text = kept[:-1], kept[-1]["text"] + text
        self.outputs = (*kept, {"output_type": "stream", "name": self._stream, "text": text})

    def add(self, output: Output) -> None:
        self.end_text()
        output, characters, picture_bytes = _plain(output)
        # However much came before it, the reader must see why a cell ended.
        last_word = output["output_type"] == "error" and self._full and not self._explained
        if last_word or self._has_room(characters, picture_bytes):
            self._explained = last_word
            self.outputs = (*self.outputs, output)
            self._pacer.soon(self.send)

    def update(self, output: Output) -> None:
        """Put this in the place of each output that has its `display_id`."""
        new, characters, picture_bytes = _plain(output)
        if characters <= MAX_OUTPUT_CHARACTERS and picture_bytes <= MAX_PICTURE_BYTES:
            name = output["transient"]
            self.outputs = tuple(new if o.get("transient") == name else o for o in self.outputs)
            self._pacer.soon(self.send)

    def clear(self, wait: bool) -> None:
        if wait:
            self._clear_next = True
        else:
            self._empty()
            self._pacer.soon(self.send)

    def _empty(self) -> None:
        self._text.clear()
        self.outputs = ()
        self._restart()

    def _restart(self) -> None:
        self._characters = self._picture_bytes = self._lines = 0
        self._clear_next = self._full = self._explained = False

    def _has_room(self, characters: int, picture_bytes: int, lines: int = 0) -> bool:
        if self._clear_next or not (self.outputs or self._text):  # code may set a widget's list
            self._empty()
        if self._full:
            return False
        self._characters += characters
        self._picture_bytes += picture_bytes
        self._lines += lines
        self._full = (
            self._characters > MAX_OUTPUT_CHARACTERS
            or self._picture_bytes > MAX_PICTURE_BYTES
            or self._lines > MAX_LINES
            or len(self.outputs) >= MAX_OUTPUTS
        )
        if self._full:
            self.end_text()
            self.outputs = (*self.outputs, display_data({"text/plain": _TOO_LONG}))
            self._pacer.soon(self.send)
            self._pacer.flush()
        return not self._full


class CellArea(Area):
    """What one run of a cell shows. While it is `quiet`, the page keeps the output as built."""

    def __init__(self, pacer: Pacer, run: int, quiet: bool) -> None:
        super().__init__(pacer)
        self._run, self.quiet = run, quiet

    def _send(self) -> None:
        if not self.quiet:
            self._pacer.post({"type": "outputs", "run": self._run, "outputs": self.outputs})


class WidgetArea(Area):
    """An `Output` widget, whose `outputs` trait changes at once but is sent at the page's pace."""

    def __init__(self, pacer: Pacer, widget: Any) -> None:
        super().__init__(pacer)
        self._widget, self._sent = widget, widget.outputs

    @property
    def outputs(self) -> tuple[Output, ...]:
        return tuple(self._widget.outputs)

    @outputs.setter
    def outputs(self, outputs: tuple[Output, ...]) -> None:
        self._widget._trait_values["outputs"] = outputs

    def _send(self) -> None:
        old, self._sent = self._sent, self.outputs
        self._widget._notify_trait("outputs", old, self._sent)


class Log(Area):
    """What a callback shows outside any `Output`, which JupyterLab puts in its log."""

    def _send(self) -> None:
        outputs, self.outputs = self.outputs, ()
        for output in outputs:
            if output["output_type"] == "error":
                text, summary = "\n".join(output["traceback"]), output["evalue"] or output["ename"]
                self._pacer.post({"type": "fault", "text": text, "summary": summary})
            else:
                text = output.get("text") or output["data"].get("text/plain", "")
                self._pacer.post({"type": "log", "text": text})


# Where output goes now, innermost last. A task keeps the areas of the code that started it.
areas: ContextVar[tuple[Area, ...]] = ContextVar("areas", default=())
log: list[Log] = []  # the kernel's one, for code that is in no area


def current() -> Area:
    return (areas.get() or log)[-1]


class Stream(io.TextIOBase):
    """Standard output or standard error."""

    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        current().write(self.name, text)
        return len(text)

    def flush(self) -> None:
        current().end_text()

    def writable(self) -> bool:
        return True


def display_data(data: dict[str, Any], metadata: Any = None, **more: Any) -> Output:
    return {"output_type": "display_data", "data": data, "metadata": metadata or {}, **more}


def error(exception: BaseException, lines: list[str]) -> Output:
    name, value = type(exception).__name__, str(exception)
    return {"output_type": "error", "ename": name, "evalue": value, "traceback": lines}


def plain_error(exception: BaseException) -> Output:
    """An error that IPython is not there to show, with its last few lines that have source."""
    frames = traceback.extract_tb(exception.__traceback__)
    lines = [f"Line {frame.lineno}: {frame.line}" for frame in frames if frame.line][-5:]
    return error(exception, [*lines, "".join(traceback.format_exception_only(exception)).rstrip()])


def to_json(value: object) -> str:
    """As a Jupyter kernel writes it, with text for a number that JSON has not."""
    try:
        return _STRICT.encode(value)
    except ValueError:
        loose = json.dumps(value, default=_json_for)
        return _STRICT.encode(json.loads(loose, parse_constant=str))


def _json_for(value: Any) -> object:
    if isinstance(value, bytes):
        return b2a_base64(value, newline=False).decode()
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        return value.tolist()
    return list(value) if isinstance(value, Iterable) else str(value)


_STRICT = json.JSONEncoder(allow_nan=False, default=_json_for)


def _plain(output: Output) -> tuple[Output, int, int]:
    """A copy of an output as it is now, with the size of its text and of its pictures."""
    output = json.loads(text := to_json(output))
    data = output.get("data", {})
    pictures = sum(len(value) for kind, value in data.items() if kind.startswith("image/"))
    return output, len(text) - pictures, pictures
