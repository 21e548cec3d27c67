"""Charts as static SVG. The page's style sheet gives them their fonts and greys."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from xml.etree import ElementTree

import leather
import polars as pl
from markupsafe import Markup

WIDTH, HEIGHT = 380, 290
# What leather leaves blank on each side.
MARGIN = 19
BLUE, ORANGE = "#3f7fc4", "#d9822b"
LABEL_CHARACTERS = 20
# Below this, leather would put ticks between whole numbers.
LEAST_RANGE = 4
BINS = 40


def bars(counts: Mapping[str, int], description: str) -> Markup:
    """A bar for each name, the longest on top."""
    ranked = sorted(counts, key=lambda name: -counts[name])
    chart = leather.Chart()
    chart.add_bars([(counts[name], name) for name in ranked], fill_color=BLUE)
    chart.add_x_scale(0, max(*counts.values(), LEAST_RANGE))
    chart.add_x_axis(tick_formatter=_count)
    chart.add_y_axis(tick_formatter=_label)
    return _svg(chart, f"{description}: {', '.join(f'{n} {counts[n]:,}' for n in ranked)}")


def curve(points: Sequence[tuple[float, int]], marked: float, description: str) -> Markup:
    """Counts against a fraction, with a dashed line at the marked one."""
    return _svg(_marked_line(points, "kept", 1, marked), description)


def histogram(
    values: pl.LazyFrame, end: float, marked: float, name: str, description: str
) -> Markup:
    """How the one column is spread from 0 to `end`, with a dashed line at the marked value.

    The last bar has all larger values too. `name` says what is counted.
    """
    place = (pl.first() * BINS / end).floor().clip(0, BINS - 1).cast(pl.Int32)
    counted = values.select(bin=place).group_by("bin").len().collect(engine="streaming")
    counts = dict(counted.iter_rows())
    steps = [(end * (n + side) / BINS, counts.get(n, 0)) for n in range(BINS) for side in (0, 1)]
    chart = _marked_line([(0, 0), *steps, (end, 0)], name, end, marked)
    return _svg(chart, description, "histogram")


def _marked_line(
    points: Sequence[tuple[float, int]], name: str, end: float, marked: float
) -> leather.Chart:
    top = max(*(count for _, count in points), LEAST_RANGE)
    chart = leather.Chart()
    chart.add_line(points, name=name, stroke_color=BLUE)
    chart.add_x_scale(0, end)
    chart.add_y_scale(0, top)
    ticks = [end * quarter / 4 for quarter in range(5)]
    chart.add_x_axis(ticks=ticks, tick_formatter=lambda value, *_: f"{value:g}")
    chart.add_y_axis(tick_formatter=_count)
    mark = [(marked, 0), (marked, top)]
    chart.add_line(mark, name=f"set to {marked:g}", stroke_color=ORANGE, stroke_dasharray="4")
    return chart


def _count(value: Decimal, *_: int) -> str:
    if value != int(value):
        return ""
    size, suffix = next(unit for unit in ((10**6, "M"), (1000, "K"), (0, "")) if value >= unit[0])
    return f"{float(value) / max(size, 1):g}{suffix}"


def _label(name: str, *_: int) -> str:
    return name if len(name) <= LABEL_CHARACTERS else f"{name[: LABEL_CHARACTERS - 1]}…"


def _svg(chart: leather.Chart, description: str, kind: str = "chart") -> Markup:
    inside = f"{MARGIN} {MARGIN // 2} {WIDTH - MARGIN} {HEIGHT - MARGIN}"
    svg = ElementTree.Element("svg", {"class": kind}, viewBox=inside, role="img")
    ElementTree.SubElement(svg, "title").text = description
    svg.append(chart.to_svg_group(WIDTH, HEIGHT))
    # ElementTree has escaped the labels.
    return Markup(ElementTree.tostring(svg, encoding="unicode"))
