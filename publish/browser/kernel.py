"""The browser's kernel: it takes the page's messages, and carries the widgets' comms."""

import builtins
import gc
import json
import logging
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import comm
from pyodide.ffi import create_once_callable, to_js

from . import imports, outputs, shipped
from .notebook import Notebook
from .pacing import Pacer
from .storage import BrowserStorage

Message = dict[str, Any]
NO_STREAM: Any = None


def prepare() -> None:
    """Import the whole library. Every page gets a copy of the memory that this leaves."""
    imports.install()
    for name in ("library_hooks", *import_module("late_modules").LIBRARY):
        import_module(name)


def connect(post_json: Callable[..., None], fetch: Callable[[str], Any]) -> Callable[..., None]:
    """Join up with the page, and return the function that takes its messages."""
    if "random" in sys.modules:
        sys.modules["random"].seed()  # or each copy would roll the same dice

    def send(message: Message, buffers: Any) -> int:
        text = outputs.to_json(message)
        post_json(text, to_js(list(map(bytes, buffers))) if buffers else None)
        return len(text)

    pacer = Pacer(send, _later)
    post = pacer.post

    class PageComm(comm.base_comm.BaseComm):
        _unsent: Message | None = None  # the traits that have changed

        def publish_msg(
            self,
            msg_type: str,
            data: Any = None,
            metadata: Any = None,
            buffers: Any = None,
            **_: Any,
        ) -> None:
            if msg_type == "comm_msg" and not buffers and (data or {}).get("method") == "update":
                self._unsent = (self._unsent or {}) | data["state"]
                pacer.soon(self._send_changes)
            else:
                if msg_type != "comm_open":
                    pacer.flush()  # what came before goes before
                post({"type": msg_type, "id": self.comm_id, "data": data or {}}, buffers)

        def _send_changes(self) -> None:
            data: Message = {"method": "update", "state": self._unsent, "buffer_paths": []}
            self._unsent = None
            post({"type": "comm_msg", "id": self.comm_id, "data": data})

        def handle_msg(self, msg: Any) -> None:
            if notebook.shell:
                super().handle_msg(msg)  # which imports IPython
            elif self._msg_callback:
                self._msg_callback(msg)

    class FaultReporter(logging.Handler):
        """Without IPython, ipywidgets and comm log an exception in a callback, and carry on."""

        def emit(self, record: logging.LogRecord) -> None:
            post({"type": "fault", "text": self.format(record), "summary": record.getMessage()})

    def start_shell() -> None:
        from . import shell

        notebook.shell = shell.start(pacer)

    comm.create_comm = PageComm
    for name in ("traitlets", "Comm"):
        logging.getLogger(name).addHandler(FaultReporter(logging.WARNING))
    outputs.log.append(outputs.Log(pacer))
    sys.stdout, sys.stderr = outputs.Stream("stdout"), outputs.Stream("stderr")
    vars(builtins).update(display=_display, get_ipython=_get_ipython)
    prefetched: dict[str, Any] = {}
    imports.connect(lambda file: prefetched.pop(file, None) or fetch(file), start_shell)
    storage = BrowserStorage(post)
    library_hooks = sys.modules["library_hooks"]
    library_hooks.start(storage)
    notebook = Notebook(pacer, library_hooks.before_cell)

    def receive(text: str, buffers: Any = ()) -> None:
        message = json.loads(text)
        match message.pop("type"):
            case "comm_msg":
                content = {"comm_id": message["id"], "data": message["data"]}
                views = [memoryview(buffer.to_bytes()) for buffer in buffers]
                comm.get_comm_manager().comm_msg(
                    NO_STREAM, "", {"content": content, "buffers": views}
                )
                if message["receipt"]:
                    pacer.flush()
                    post({"type": "idle"})
            case "ping":
                post({"type": "idle"})
            case "comm_open":
                import_module("ipywidgets").register_comm_target()
                comm.get_comm_manager().comm_open(NO_STREAM, "", message)
            case "comm_close":
                comm.get_comm_manager().comm_close(NO_STREAM, "", message)
            case "start":
                storage.texts = message["stored"]
                shipped.enter(message["shipped"], fetch)
            case "ipython":
                prefetched[imports.IPYTHON] = buffers[0]
            case "run":
                notebook.run(message)
            case "started":
                gc.freeze()  # modules live for ever, so no tap should pause to sweep them
                gc.enable()
            case "complete":
                post({"type": "completed", **_completions(**message)})
            case "stored":
                storage.changed(**message)
            case "written":
                storage.written(**message)
        pacer.flush()

    return receive


def _later(action: Callable[[], None], seconds: float) -> None:
    import_module("js").setTimeout(create_once_callable(action), seconds * 1000)


def _get_ipython() -> Any:
    return import_module("IPython").get_ipython()


def _display(*values: object, **options: object) -> object:
    return import_module("IPython.display").display(*values, **options)


def _completions(source: str, cursor: int) -> Any:
    try:
        return _get_ipython().completions(source, cursor)
    except Exception:  # as when offline; typing must go on
        return {"matches": [], "cursor_start": cursor, "cursor_end": cursor}
