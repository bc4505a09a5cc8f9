"""Draw counters, zones, trails and shaded hexes on the numbered map. It knows no scenario."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from sfbkit import Direction, Hex

from .counter_layout import Layout, Room
from .figure import Figure
from .hexgrid import Window, centre, grid, outline, rulers
from .markup import Html, tag
from .parts import note

_SHAPES = {
    "ship": "M0-44 21-15A26 26 0 1 1-21-15z",
    "monster": "M0-33 9-21 23-23 21-9 33 0 21 9 23 23 9 21 0 33"
    "-9 21-23 23-21 9-33 0-21-9-23-23-9-21z",
    "craft": "M0-38 20-18V20H-20V-18z",
    "base": "M-24-24H24V24H-24z",
    "planet": "M-31 0a31 31 0 1 0 62 0a31 31 0 1 0-62 0z",
}


class Marker(NamedTuple):
    """A unit on the map, with up to two letters as its `mark` and a `label` beside it.

    Shapes: ship, craft, monster, base, planet. Tones: friend, foe, other. A `hollow` counter is not
    in play there, such as one that is really beyond the edge. A label with no room is dropped, but
    a `brief` one, if given, stands in for it. A tap on a counter reports its `name`.
    """

    hex: Hex
    label: str = ""
    heading: Direction | None = None
    shape: str = "ship"
    tone: str = "friend"
    mark: str = ""
    hollow: bool = False
    chosen: bool = False
    brief: str = ""
    name: str = ""


class Zone(NamedTuple):
    """Every hex within `radius` of a hex. Tones: friend, foe, other."""

    hex: Hex
    radius: int
    tone: str = "foe"


class Trail(NamedTuple):
    """A line through hexes, oldest first."""

    hexes: tuple[Hex, ...]
    tone: str = "foe"


def hex_map(
    markers: Sequence[Marker],
    description: str,
    *,
    name: str,
    window: Window,
    zones: Sequence[Zone] = (),
    trails: Sequence[Trail] = (),
    shaded: Mapping[Hex, int] | None = None,
) -> Html:
    """The map as SVG. In a figure, `name` must differ from that of any other map on the page.

    `description` says in words what it shows. `shaded` gives hexes a depth from 1 to 4.
    """
    left, top, width, height = window
    layout = Layout([marker.hex for marker in markers], window)
    drawing = tag(
        "svg",
        grid(f"sfb-{name}"),
        tag("g.sfb-map-shades", *_shades(shaded or {})),
        tag("g.sfb-map-zones", *map(_zone, zones)),
        tag("g.sfb-map-trails", *map(_trail, trails)),
        rulers(),
        *_counters(markers, layout),
        viewBox=f"{left} {top} {width} {height}",
        style=f"--left:{left};--top:{top};--span:{width};--tall:{height};--most:{layout.pixel:.2f}",
        role="img",
        aria_label=description,
    )
    return tag("div.sfb-map", drawing)


def movable_map(drawing: Html, tap: str) -> Html:
    """A map that fills its place, pans and zooms.

    A tap calls `do_<tap>("x y")`, and on a counter `do_<tap>("x y name")`; see `hexgrid.hex_at`.
    """
    tools = [
        tag("button.sfb-button", sign, type="button", data_zoom=how, aria_label=says, title=says)
        for sign, how, says in (
            ("+", "in", "Zoom in"),
            ("−", "out", "Zoom out"),
            ("◎", "follow", "Follow the action"),
        )
    ]
    help_text = "Map. Arrow keys pan, plus and minus zoom, and 0 follows the action."
    stage = tag(
        "div.sfb-map-stage", drawing, tabindex=0, role="group", aria_label=help_text, data_tap=tap
    )
    return tag("div.sfb-map-frame", stage, tag("div.sfb-map-tools", *tools))


def set_up_figure(
    markers: Sequence[Marker], caption: str, *, zones: Sequence[Zone] = (), shape: float = 1.5
) -> Figure:
    """A scenario's starting positions, `shape` times as wide as high. Labels gain their hexes."""
    placed = [marker._replace(hex=Hex.parse(marker.hex)) for marker in markers]
    words = "; ".join(
        f"{c.label} in {c.hex}{f', heading {c.heading}' if c.heading else ''}" for c in placed
    )
    reach = [zone.hex.step(way, zone.radius) for zone in zones for way in Direction]
    drawing = hex_map(
        [marker._replace(label=f"{marker.label} {marker.hex}") for marker in placed],
        words,
        name=f"map-{crc32(f'{words}{caption}'.encode()):x}",
        window=Window.around([*(marker.hex for marker in placed), *reach], 3, shape),
        zones=zones,
    )
    html = tag("div.sfb-section.sfb-set-up-map", drawing, note(caption))
    return Figure(html, f"{words}. {caption}")


def _shades(depths: Mapping[Hex, int]) -> Iterator[Html]:
    """One path for each depth, however many hexes have it."""
    outlines = defaultdict(list)
    for place, depth in depths.items():
        outlines[depth].append(outline(place))
    for depth in sorted(outlines):
        yield tag(f"path.sfb-depth-{depth}", d="".join(outlines[depth]))


def _zone(zone: Zone) -> Html:
    return tag(f"path.sfb-zone.sfb-{zone.tone}", d=outline(zone.hex, zone.radius))


def _trail(trail: Trail) -> Html:
    points = [f"{x} {y}" for x, y in map(centre, trail.hexes)]
    line = tag("path", d="M" + "L".join(points))
    stops = tag("path.sfb-stops", d="".join(f"M{point}h0" for point in points[:-1]))
    return tag(f"g.sfb-trail.sfb-{trail.tone}", line, stops)


def _counters(markers: Sequence[Marker], layout: Layout) -> tuple[Html, Html, Html]:
    """A line from each stacked counter to its hex, the counters, and the labels that fit.

    Earlier ones lie on top, and have first choice of room.
    """
    drawn, labels, spokes = [], {}, defaultdict(list)
    for index, (marker, shift) in enumerate(zip(markers, layout.shifts, strict=True)):
        at = "translate({} {})".format(*centre(marker.hex))
        across, down = round(shift.real), round(shift.imag)
        aside = f"--across:{across}px;--down:{down}px" if shift else None
        if shift:
            spokes[at].append(f"M0 0L{across} {down}")
        name = marker.name or None
        face = _counter(marker._replace(hex=Hex(0, 0), label="", brief=""))
        drawn.append(tag("g", face, transform=at, style=aside, data_name=name))
        says = marker.hex, marker.label
        if not marker.label or says in labels:
            continue
        above = marker.heading in (Direction.C, Direction.D, Direction.E)  # clear of its nose
        text, room = marker.label, layout.room_for(index, marker.label, above)
        if marker.brief and not room and (marker.hex, marker.brief) not in labels:
            says = marker.hex, marker.brief
            text, room = marker.brief, layout.room_for(index, marker.brief, above, marker.hollow)
        if room:
            labels[says] = tag("g", _label(text, room), transform=at, style=aside)
    stacks = (
        tag("g", tag("path", d="".join(lines)), tag("circle", r=8), transform=at)
        for at, lines in spokes.items()
    )
    return (
        tag("g.sfb-map-stacks", *stacks),
        tag("g.sfb-map-counters", *reversed(drawn)),
        tag("g.sfb-map-labels", *labels.values()),
    )


@lru_cache(maxsize=256)  # a crowd is drawn at every tap, and few of its faces change
def _counter(marker: Marker) -> Html:
    turn = f"rotate({60 * (marker.heading - 1)})" if marker.heading else None
    pointless = marker.shape == "ship" and not marker.heading
    body = (
        tag("circle", r=26) if pointless else tag("path", d=_SHAPES[marker.shape], transform=turn)
    )
    ring = tag("circle.sfb-chosen", r=37) if marker.chosen else None
    classes = f"sfb-counter.sfb-{marker.tone}{'.sfb-hollow' if marker.hollow else ''}"
    return tag(f"g.{classes}", ring, body, tag("text", marker.mark, y=11))


def _label(text: str, room: Room) -> Html:
    (first, *rest), (side, lines_away) = text.split("\n"), room
    down = (
        lines_away if "below" in side else -lines_away - len(rest) / (1 if "above" in side else 2)
    )
    lines = [tag("tspan", line, x=0, dy="1.15em") for line in rest]
    return tag(f"text.{side}", first, *lines, dy=f"{1.2 * down:.1f}em" if down else None)
