"""Send the page changes no faster than it can draw them, so that no loop can bury Stop."""

import time
from collections.abc import Callable
from typing import Any

Action = Callable[[], None]
SECONDS_A_MESSAGE = 0.005
_CHARACTERS_A_SECOND = 2_000_000
_SECONDS_AHEAD = 1  # so that a short burst goes at once


class Pacer:
    """`send` posts a message and gives its length. `later` calls an action after some seconds."""

    def __init__(self, send: Callable[..., int], later: Callable[[Action, float], None]) -> None:
        self._send, self._later = send, later
        self._waiting: dict[Action, None] = {}
        self._busy_until = 0.0
        self._timer_set = False

    def post(self, message: dict[str, Any], buffers: Any = None) -> None:
        """Send a message now."""
        cost = SECONDS_A_MESSAGE + self._send(message, buffers) / _CHARACTERS_A_SECOND
        now = time.monotonic()
        self._busy_until = min(max(self._busy_until, now) + cost, now + 2 * _SECONDS_AHEAD)

    def soon(self, send: Action) -> None:
        """Call `send` now if the page has time, or else later, once for all such requests."""
        self._waiting[send] = None
        if self._busy_until <= time.monotonic() + _SECONDS_AHEAD:
            self.flush()
        elif not self._timer_set:
            self._timer_set = True
            self._later(self._catch_up, 10 * SECONDS_A_MESSAGE)

    def flush(self) -> None:
        while self._waiting:
            send = next(iter(self._waiting))
            del self._waiting[send]
            send()

    def _catch_up(self) -> None:
        self._timer_set = False
        self.flush()
