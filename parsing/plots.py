"""Plots as SVG, for a page or for a file. Matplotlib is slow to load, so import this late."""

import io
import re
import threading
import warnings
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple
from xml.etree import ElementTree

from matplotlib import style, ticker
from matplotlib.figure import Figure

# Each can be read on white and on dark grey, and the shapes tell them apart without colour.
COLOURS = ("#0d9488", "#e8590c", "#6474e5", "#c2860a", "#c2559c")
MARKERS = "osD^v"
# Past this many points, a series is a bare line.
MOST_MARKERS = 40

_INK = "#000000"
_STYLE = {
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.formatter.useoffset": False,
    "grid.alpha": 0.12,
    "grid.color": _INK,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "bosquet",
    "text.parse_math": False,
}
# Matplotlib's settings are global, and a server draws in several threads.
_drawing = threading.Lock()
_NOT_IN_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]
    # A few words to write under each of the first points, or "".
    notes: Sequence[str] = ()


def line_plot(
    series: Sequence[Series], *, title: str, x_label: str, y_label: str, standalone: bool = False
) -> str:
    """An `<svg>` element, safe to put in a page whatever the texts hold. `title` is not drawn.

    It has no script and no style, so any content security policy allows it. It takes the width
    of its parent and the colour of its text, unless it is `standalone`: black on white, for a file.
    """
    drawn = io.BytesIO()
    with _drawing, style.context(["default", _STYLE]), warnings.catch_warnings():
        # The reader's browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = _draw(series, x_label, y_label)
        figure.savefig(drawn, format="svg", transparent=not standalone)
    return _for_a_page(drawn.getvalue(), title, standalone)


def _draw(series: Sequence[Series], x_label: str, y_label: str) -> Figure:
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel=_printable(x_label), ylabel=_printable(y_label))
    for own, colour, marker in zip(series, cycle(COLOURS), cycle(MARKERS)):
        axes.plot(
            [x for x, _ in own.points],
            [y for _, y in own.points],
            color=colour,
            marker=marker if len(own.points) <= MOST_MARKERS else "",
            markersize=4,
        )
        for point, note in zip(own.points, own.notes, strict=False):
            axes.annotate(_printable(note), point, (5, -11), textcoords="offset points", size=8)
    if all(isinstance(x, int) for own in series for x, _ in own.points):
        axes.xaxis.set_major_locator(ticker.MaxNLocator("auto", integer=True, min_n_ticks=1))
    if len(series) > 1:
        axes.legend(axes.lines, [_printable(own.name) for own in series], loc="best")
    return figure


def _for_a_page(drawn: bytes, title: str, standalone: bool) -> str:
    """Turn styles into attributes, and drop the namespaces, which HTML reads in its own way."""
    svg = ElementTree.fromstring(drawn)
    for parent in list(svg.iter()):
        parent.tag = parent.tag.rpartition("}")[2]
        parent[:] = [own for own in parent if not own.tag.endswith(("}style", "}metadata"))]
        attributes = {name.rpartition("}")[2]: value for name, value in parent.items()}
        for name, value in re.findall(r"([\w-]+): ([^;]+)", attributes.pop("style", "")):
            attributes[name] = value.replace(_INK, "currentColor")
        if parent.tag == "g":
            # Every plot names its groups alike, and a page may hold several.
            attributes.pop("id", None)
        attributes.pop("font-family", None)
        parent.attrib = attributes
    svg.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "fill": "currentColor"}
    if standalone:
        svg.attrib |= {"color": _INK, "font-family": "DejaVu Sans, Verdana, sans-serif"}
    else:
        svg.set("width", "100%")
        del svg.attrib["height"]
    svg.insert(0, ElementTree.Element("title"))
    svg[0].text = _printable(title)
    return ElementTree.tostring(svg, encoding="unicode")


def _printable(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
