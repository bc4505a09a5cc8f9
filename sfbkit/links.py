"""A file's text, carried in the fragment of an address. docs/save-format.md describes it."""

import base64
import re
import zlib

from . import parse, saves
from .parse import RuleError

FORMAT = 1
MAX_LENGTH = 8_000  # of the packed text; not every program passes on a longer address
MAX_BYTES = 500_000  # unpacked
MAX_PASTED = 100_000  # a link, and the message round it

_AGAIN = "Ask for it again, or for the file."


class TooLongError(RuleError):
    """It cannot go in a link, but can in a file."""


def dumps(game: saves.AnyGame, page: str = "", side: str | None = None) -> str:
    """A link that opens a game on the `page` at this address.

    While the game has secrets, only the copy of a `side` that cannot see them goes in a link.
    """
    text = saves.dumps(game, side)
    if game.has_secrets and (side is None or game.events_seen_by(side) is None):
        raise RuleError("This game has secrets, so the whole of it goes in no link until it ends.")
    return pack(text, page, game.scenario)


def loads(link: str) -> saves.AnyGame:
    """The game in a link.

    >>> from sfbkit import space_hunter as sh
    >>> game = sh.Game()
    >>> loads(dumps(game, "https://example.org/space-hunter-play.html")).state == game.state
    True
    """
    return saves.loads(unpack(link))


def pack(text: str, page: str = "", topic: str = "file") -> str:
    """A link that carries any file's text, such as that of `saves.dumps_rules`.

    On a page with several panels, the `topic` says which one opens it.
    """
    if not isinstance(text, str):
        raise RuleError(f"A link carries text; got {parse.quoted(text)}.")
    data = text.encode()
    # Base 32 has no punctuation for a messenger to trim, and makes a smaller QR code than base 64.
    packed = base64.b32encode(zlib.compress(data[:MAX_BYTES], 9)).decode().rstrip("=")
    if len(data) > MAX_BYTES or len(packed) > MAX_LENGTH:
        raise TooLongError("This is too long for a link.")
    return f"{page.partition('#')[0]}#sfb{FORMAT}.{spelled(topic)}.{len(packed)}.{packed}"


def unpack(link: str) -> str:
    """The text that a link carries, though it be wrapped, percent-encoded or among other words."""
    if not isinstance(link, str):
        raise RuleError(f"A link is text; got {parse.quoted(link)}.")
    if len(link) > MAX_PASTED:
        raise RuleError("That is far too long to be a link.")
    packed = _packed(link)
    unpacker = zlib.decompressobj()
    try:
        zipped = base64.b32decode(packed + "=" * (-len(packed) % 8), casefold=True)
        data = unpacker.decompress(zipped, MAX_BYTES + 1)
        if unpacker.eof and len(data) <= MAX_BYTES:
            return data.decode()
    except (ValueError, zlib.error):
        data = b""
    if len(data) > MAX_BYTES:
        raise RuleError(f"The link unpacks to more than {MAX_BYTES // 1000} kB, which is too much.")
    raise RuleError(f"The link was altered or cut short on its way. {_AGAIN}")


def spelled(topic: str) -> str:
    """A topic as a link has it."""
    return "-".join(re.findall("[a-z0-9]+", topic.lower())) or "file"


def _packed(link: str) -> str:
    """The last part of a link, to the length that the link gives for it."""
    # Each forwarding may encode the percent signs again. urllib would lengthen the site's start.
    decoded = re.sub("%(?:25)*([0-9A-Fa-f]{2})", lambda code: chr(int(code[1], 16)), link)
    found = re.search(r"#sfb(\d{1,9})(.*)", re.sub("[^#.0-9A-Za-z]", "", decoded), re.IGNORECASE)
    if not found:
        raise RuleError("That is no link to a game or to house rules, or it has lost its end.")
    if int(found[1]) > FORMAT:
        raise saves.NewerFormatError(
            "The link was made by a newer version. Update sfbkit, or reload the book while online."
        )
    parts = re.match(r"\.\w+\.(\d{1,9})\.(.*)", found[2])
    if not parts or int(found[1]) != FORMAT:
        raise RuleError(f"The link is cut short, or was altered on its way. {_AGAIN}")
    length, packed = int(parts[1]), parts[2].replace(".", "")
    if len(packed) < length:
        lacking = parse.counted(length - len(packed), "character")
        raise RuleError(f"The link is cut short by {lacking}. {_AGAIN}")
    return packed[:length]
