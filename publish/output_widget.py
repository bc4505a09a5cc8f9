"""What an `Output` widget shows as the book is built."""

from copy import deepcopy
from typing import Any

import nbclient.client
from nbclient.output_widget import OutputWidget


def install() -> None:
    vars(nbclient.client)["OutputWidget"] = _OneWayOutput


class _OneWayOutput(OutputWidget):
    """nbclient's stand-in for the front end, made to send the kernel nothing.

    Sending while it waits for a cell's reply can make it miss that reply until the cell times out.
    """

    def __init__(self, *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        self._in_kernel = deepcopy(self.outputs)

    def sync_state(self) -> None:
        """The kernel's list therefore holds only what code has appended to it."""

    def set_state(self, state: dict[str, Any]) -> None:
        super().set_state(state)
        if "outputs" in state:
            old, new = self._in_kernel, deepcopy(state["outputs"])
            appended = new and new[: len(old)] == old
            self.outputs = [*self.outputs, *new[len(old) :]] if appended else new
            self._in_kernel = state["outputs"]
            self.executor.widget_state[self.comm_id]["outputs"] = self.outputs
