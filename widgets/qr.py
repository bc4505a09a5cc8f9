"""A link as a QR code."""

import re

from .markup import Html, tag

MAX_VERSION = 25  # 117 squares across, about the most that one phone reads from another
MARGIN = 4  # in squares, as the standard asks


def qr_code(link: str) -> Html | None:
    """Black on white in any theme. None if the code would be too fine to scan."""
    from qrcodegen import DataTooLongError, QrCode, QrSegment  # the site fetches it at first use

    start, dot, packed = link.rpartition(".")
    segments = [QrSegment.make_bytes((start + dot).encode()), *QrSegment.make_segments(packed)]
    try:
        # Packed text is already as good as random, so the slow search for the best mask is skipped.
        code = QrCode.encode_segments(segments, QrCode.Ecc.LOW, maxversion=MAX_VERSION, mask=2)
    except DataTooLongError:
        return None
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
