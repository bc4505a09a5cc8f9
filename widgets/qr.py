"""A link as a QR code."""

import re

from .markup import Html, tag

MAX_BITS = 10_208  # what 117 squares across hold, about the most that one phone reads from another
MARGIN = 4  # in squares, as the standard asks


def fits(link: str) -> bool:
    """Whether its code would be coarse enough to scan. This needs no library."""
    start, packed = _halves(link)
    return 35 + 8 * len(start) + 5.5 * len(packed) <= MAX_BITS  # 35 for the two headers


def qr_code(link: str) -> Html:
    """Black on white in any theme."""
    from qrcodegen import QrCode, QrSegment  # the site fetches it at first use

    start, packed = _halves(link)
    segments = [QrSegment.make_bytes(start), *QrSegment.make_segments(packed)]
    # Packed text is already as good as random, so the slow search for the best mask is skipped.
    code = QrCode.encode_segments(segments, QrCode.Ecc.LOW, mask=2)
    across = range(code.get_size())
    rows = ("".join("#" if code.get_module(x, y) else " " for x in across) for y in across)
    path = "".join(
        f"M{run.start() + MARGIN} {y + MARGIN}.5h{len(run[0])}"
        for y, squares in enumerate(rows)
        for run in re.finditer("#+", squares)
    )
    side = len(across) + 2 * MARGIN
    return tag(
        "svg.sfb-qr",
        tag("rect", width=side, height=side, fill="#fff"),
        tag("path", d=path, stroke="#000"),
        viewBox=f"0 0 {side} {side}",
        role="img",
        aria_label="The link as a QR code",
    )


def _halves(link: str) -> tuple[bytes, str]:
    """The packed text is all capitals and digits, which a code holds in fewer bits."""
    start, dot, packed = link.rpartition(".")
    return (start + dot).encode(), packed
