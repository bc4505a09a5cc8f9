"""Another library reads each QR code back."""

import random
import re

import numpy
import pytest
import zxingcpp

from sfbkit import links
from sfbkit_widgets.qr import fits, qr_code


@pytest.mark.parametrize("size", [0, 300, 900])
def test_a_code_scans_as_its_link(size):
    link = links.pack(random.Random(size).randbytes(size).hex(), "https://example.org/Play.html")
    drawing = qr_code(link)
    side = int(re.search(r'viewBox="0 0 (\d+)', drawing)[1])
    squares = numpy.full((side, side), 255, numpy.uint8)
    for x, y, run in re.findall(r"M(\d+) (\d+)\.5h(\d+)", drawing):
        squares[int(y), int(x) : int(x) + int(run)] = 0
    assert zxingcpp.read_barcode(squares.repeat(3, 0).repeat(3, 1)).text == link


def test_a_link_fits_just_while_its_code_has_117_squares_across():
    longest = "https://example.org/#sfb1."
    while fits(longest + "A"):
        longest += "A"
    assert 'viewBox="0 0 125 125"' in qr_code(longest)
    assert 'viewBox="0 0 129 129"' in qr_code(longest + "A")
