"""IPython's own shell, with its output going to the page."""

import builtins
import linecache
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType, SimpleNamespace, TracebackType
from typing import Any, cast

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.profiledir import ProfileDir
from IPython.utils import PyColorize
from traitlets.config import Config

from . import docstrings, outputs
from .outputs import Area, WidgetArea
from .pacing import SECONDS_A_MESSAGE, Pacer

_HEADING = re.compile(r"^(?:-+\n)?\w+ +Traceback")


class Publisher(DisplayPublisher):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._showing: dict[str, set[Area]] = {}  # by display_id

    def publish(  # type: ignore[override]
        self, data: Any, metadata: Any = None, *, transient: Any = None, update: bool = False
    ) -> None:
        output = outputs.display_data(data, metadata)
        if name := (transient or {}).get("display_id"):
            output["transient"] = {"display_id": name}
            showing = self._showing.setdefault(name, set())
            for area in showing:
                area.update(output)
            if not update:
                showing.add(outputs.current())
        if not update:
            outputs.current().add(output)

    def clear_output(self, wait: bool = False) -> None:
        outputs.current().clear(wait)


class Results(DisplayHook):
    def write_output_prompt(self) -> None:
        """A page has no prompts."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        outputs.current().add(outputs.display_data(format_dict, md_dict))

    def finish_displayhook(self) -> None:
        self._is_active = False


class Shell(InteractiveShell):
    kernel = SimpleNamespace()  # by which libraries tell a notebook from a terminal

    def execute(self, source: str, finish: Callable[[bool], None]) -> None:
        """Run a cell, and say whether it went well: at once, unless it awaits something."""
        self._follow_results()
        if "__doc__" in source or "getdoc" in source:
            with suppress(ImportError):  # offline
                for value in list(self.user_ns.values()):
                    docstrings.restore(value)
        code, fault = source, None
        try:
            code = self.transform_cell(source)
        except Exception:
            fault = sys.exc_info()
        prepared: dict[str, Any] = {"transformed_cell": code, "preprocessing_exc_tuple": fault}

        async def run() -> None:
            result = None
            try:
                result = await self.run_cell_async(source, store_history=True, **prepared)
                self.events.trigger("post_execute")
                self.events.trigger("post_run_cell", result)
            except BaseException:  # as when a cell is too deeply nested to compile
                self.showtraceback()
            finish(bool(result and result.success))

        if self.should_run_async(source, **prepared):
            import asyncio

            self._awaiting = asyncio.ensure_future(run())
        else:
            next(run().__await__(), None)

    def _follow_results(self) -> None:
        """When a cell runs again, `_` is an earlier result, which IPython would take for a name."""
        results = [*self.history_manager.output_hist.values(), ""]  # type: ignore[union-attr]
        for name in ("_", "__", "___"):
            value = self.user_ns.get(name, "")
            if any(value is result for result in results):
                self.user_ns_hidden[name] = value
                setattr(self.displayhook, name, value)

    def completions(self, source: str, cursor: int) -> dict[str, Any]:
        """The reply to Jupyter's `complete_request`."""
        from IPython.core.completer import provisionalcompleter, rectify_completions

        if "Completer" not in vars(self):
            super().init_completer()
        with provisionalcompleter():
            found = list(rectify_completions(source, self.Completer.completions(source, cursor)))
        start, end = (found[0].start, found[0].end) if found else (cursor, cursor)
        matches = [each.text for each in found]
        if matches and all(match.startswith(".") for match in matches):
            matches, start = [match[1:] for match in matches], start + 1
            matches.sort(key=self._is_only_imported(source[: start - 1]))
        return {"matches": matches, "cursor_start": start, "cursor_end": end}

    def _is_only_imported(self, before_dot: str) -> Callable[[str], bool]:
        """Tells what a module uses from what it offers."""
        module = self._ofind(re.split(r"[^\w.]", before_dot)[-1]).obj
        names = vars(module) if isinstance(module, ModuleType) else {}

        def is_imported(name: str) -> bool:
            if name not in names or "__all__" in names:
                return name not in names.get("__all__", [name])
            value = names[name]
            if isinstance(value, ModuleType):
                return not value.__name__.startswith(f"{module.__name__}.")
            return callable(value) and getattr(value, "__module__", "") != module.__name__

        return is_imported

    def init_completer(self) -> None:
        """Put off until it is needed, as it is a good part of the start."""

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **options: Any) -> None:
        kind, error, frames = self._get_exc_info(exc_tuple)
        frames = _with_source(frames)
        for link in (error.__cause__, error.__context__):
            if link:
                link.__traceback__ = _with_source(link.__traceback__)
        options["tb_offset"] = 0
        super().showtraceback((kind, error, frames), **options)

    def _showtraceback(self, _: object, evalue: BaseException, stb: list[str]) -> None:
        # The heading is laid out for a terminal 75 characters wide.
        lines = [_HEADING.sub("Traceback", line) for line in stb if set(line) != {"-"}]
        outputs.current().add(outputs.error(evalue, lines))

    def _inspect(self, meth: str, oname: str, namespaces: Any = None, **options: Any) -> Any:
        docstrings.restore(self._object_find(oname, namespaces).obj)
        return super()._inspect(meth, oname, namespaces, **options)

    def system(self, _: str) -> None:
        raise UsageError("The browser has no shell, so commands work only in JupyterLab.")

    def getoutput(self, cmd: str, *_: object, **__: object) -> None:
        self.system(cmd)

    def enable_gui(self, gui: str | None = None) -> None:
        """`%gui asyncio` asks for the event loop, which is always there."""

    def ask_exit(self) -> None:
        print("This Python lasts as long as the page does.")


class _Profile(ProfileDir):
    def check_startup_dir(self, change: object = None) -> None:
        """IPython would copy a file that is not shipped."""


def start(pacer: Pacer) -> Shell:
    """Make the one shell, on the names that cells have made so far."""
    # No one set of colours can be read in both of the page's themes.
    plain = PyColorize.Theme("nocolor", None, {})
    PyColorize.theme_table._by_name.update(dict.fromkeys(PyColorize._BUILTIN_THEMES, plain))
    settings = {
        "IPKernelApp": {},
        "HistoryManager": {"enabled": False, "hist_file": ":memory:"},
        "IPCompleter": {"use_jedi": False},
    }
    shell = Shell.instance(
        config=Config(settings),
        user_module=sys.modules["__main__"],
        ipython_dir="/tmp",
        profile_dir=_Profile(location="/tmp"),
        display_pub_class=Publisher,
        displayhook_class=Results,
        display_page=True,
    )
    shell.register_magic_function(_pip, magic_name="pip")
    # A video's HTML is what shows, and its still picture would come from another host.
    jpeg = shell.display_formatter.formatters["image/jpeg"]  # type: ignore[union-attr]
    jpeg.for_type_by_name("IPython.lib.display", "YouTubeVideo", lambda _: None)
    vars(builtins).update(help=_help, input=_input)
    _flush_before_sleep(pacer)
    _capture_in_output_widgets(pacer)
    return shell


def _with_source(frames: TracebackType | None) -> TracebackType | None:
    """A traceback less its compiled modules, whose lines are not in the browser to be shown."""
    kept = []
    while frames:
        if linecache.getline(frames.tb_frame.f_code.co_filename, 1):
            kept.append(frames)
        frames = frames.tb_next
    for step in reversed(kept):
        frames = TracebackType(frames, step.tb_frame, step.tb_lasti, step.tb_lineno)
    return frames


def _pip(_: str) -> None:
    print("This page's packages were chosen when the book was built, so nothing was installed.")


def _help(thing: object = None) -> None:
    import pydoc

    if thing is None:
        print("Say what you want help with, as in help(len) or len?")
        return
    docstrings.restore(pydoc.locate(thing) if isinstance(thing, str) else thing)
    pydoc.doc(thing, "Help on %s:", output=sys.stdout)


def _input(_: object = "") -> str:
    raise UsageError("input() cannot wait for an answer on this page. Use a Text widget.")


def _flush_before_sleep(pacer: Pacer) -> None:
    sleep = time.sleep

    def flush_and_sleep(seconds: float) -> None:
        if seconds >= SECONDS_A_MESSAGE:
            pacer.flush()
        sleep(seconds)

    vars(time)["sleep"] = flush_and_sleep


def _capture_in_output_widgets(pacer: Pacer) -> None:
    """JupyterLab's front end sorts messages into `Output` widgets. Here that is done at source."""
    from ipywidgets import Output

    enter, leave = Output.__enter__, Output.__exit__

    def area_of(widget: Any) -> Area:
        if "_area" not in vars(widget):
            widget._area = WidgetArea(pacer, widget)
        return cast(Area, widget._area)

    def append(widget: Any, text: str, stream_name: str) -> None:
        area_of(widget).write(stream_name, text)  # so that the limits hold
        area_of(widget).end_text()

    def capture(widget: Any) -> Any:
        entered = enter(widget)
        outputs.areas.set((*outputs.areas.get(), area_of(widget)))
        return entered

    def release(widget: Any, *error: object) -> Any:
        try:
            return leave(widget, *error)
        finally:
            outputs.areas.set(outputs.areas.get()[:-1])

    Output.__enter__, Output.__exit__, Output._append_stream_output = capture, release, append
