"""Texts that are stored whole, such as a ship sheet, and replaced by writing another."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from sfbkit import RuleError

from .storage import Storage


def read(name: str, storage: Storage) -> str:
    """A text from storage."""
    try:
        return storage.read(name)
    except OSError as error:
        raise RuleError(f"It could not be read: {error.strerror}.") from None


class KeptTexts:
    """No text is changed in place, so no failure or other tab can spoil one."""

    def __init__(self, storage: Storage, on_news: Callable[[], None] = lambda: None) -> None:
        self.storage = storage
        self.failure = ""  # why the last text could not be stored; `on_news` hears of a change
        self._on_news = on_news

    def names(self, prefix: str) -> list[str]:
        """The names that start so, the last written first."""
        return [name for name in self.storage.names() if name.startswith(prefix)]

    def read(self, name: str) -> str:
        return read(name, self.storage)

    def write(self, name: str, text: str, replacing: Sequence[str] = ()) -> None:
        """Store a text under a new name. Those that it replaces go only once it is stored."""

        def written(error: OSError | None) -> None:
            # Another tab that got there first wrote the same text.
            failure = "" if isinstance(error, FileExistsError | None) else str(error)
            if not failure:
                self.delete(*replacing)
            if failure != self.failure:
                self.failure = failure
                self._on_news()

        self.storage.append(name, 0, text, written)

    def delete(self, *names: str) -> None:
        for name in {*names} & {*self.storage.names()}:
            with suppress(OSError):  # it is then still listed
                self.storage.delete(name)
