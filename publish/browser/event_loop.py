"""Pyodide's event loop, which boot.py keeps out until something imports asyncio."""

import sys
import time
from contextvars import Context
from importlib import import_module
from typing import Any

from . import outputs


def start(stand_in: object) -> None:
    """`stand_in` is what Pyodide took for asyncio as it started, and still holds."""
    asyncio = import_module("asyncio")
    vars(stand_in).update(vars(asyncio))
    del sys.modules["pyodide.webloop"]
    # Pyodide replaces these two. Its `sleep` lets other code run meanwhile, as Jupyter's does not.
    sleep, run = time.sleep, asyncio.run
    import_module("pyodide.webloop")._initialize_event_loop()
    time.sleep, vars(asyncio)["run"] = sleep, run
    asyncio.get_event_loop().set_exception_handler(_show_error)


def _show_error(_: object, report: dict[str, Any]) -> None:
    """Show an error that nothing awaits, where the code that raised it was showing its output."""
    source: Any = report.get("handle") or report.get("future")
    context = source.get_context() if hasattr(source, "get_context") else Context()
    area = context.get(outputs.areas) or outputs.log
    area[-1].add(outputs.plain_error(report.get("exception") or RuntimeError(report["message"])))
