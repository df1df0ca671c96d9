"""A cross-validation's report as tables and a plot. `_` translates, where the caller has a way."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Translate = Callable[[str], str]
Report = Mapping[str, Any]


class Table(NamedTuple):
    title: str
    note: str
    # The first column names each row, and the others are numbers.
    header: list[str]
    rows: list[list[str]]

    def text(self) -> str:
        """In aligned columns, for a terminal."""
        cells = [
            [own if own.isprintable() else repr(own) for own in row]
            for row in (self.header, *self.rows)
        ]
        first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
        lines = [
            "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in cells
        ]
        return "\n".join([self.title, "", *lines, ""])


def table1(report: Report, _: Translate = str) -> Table:
    methods = {"memm": _("MEMM's first label"), "tree": _("First-ranked tree")}
    return Table(
        _("Table 1. Label and sentence accuracy"),
        _("A sentence is right if all its labels are, and non-projective if one of its arcs is."),
        [
            _("Method"),
            *(_("Labels, all"), _("proj."), _("non-proj.")),
            *(_("Sentences, all"), _("proj."), _("non-proj.")),
        ],
        [
            [name]
            + [
                _fixed(report["table1"][method][unit][kind])
                for unit in ("label_accuracy", "sentence_accuracy")
                for kind in ("all", "projective", "nonprojective")
            ]
            for method, name in methods.items()
        ],
    )


def figure4(report: Report, _: Translate = str) -> Table:
    """The points of `plot`."""
    return Table(
        _("Figure 4. Recall against labels per word"),
        _("A word keeps the labels that have at least α times the probability of its best one."),
        ["α", _("Labels per word"), _("Recall"), _("non-proj.")],
        [
            [
                _decimal(own["alpha"]),
                _fixed(own["labels_per_word"]),
                _fixed(own["recall"]),
                _fixed(own["nonprojective_recall"]),
            ]
            for own in report["figure4"]
        ],
    )


def table2(report: Report, _: Translate = str) -> Table:
    def name(row: Report) -> str:
        short, long = _decimal(row["alpha"]), row["alpha_long"]
        if long is None:
            text = _("Fixed, {alpha}").format(alpha=short)
        else:
            text = _("Progressive, {short} to {long}").format(short=short, long=_decimal(long))
        return _("{alpha} (in use)").format(alpha=text) if row["in_use"] else text

    return Table(
        _("Table 2. Parsing with the labels that α keeps"),
        _(
            "The best tree is the chart's nearest to gold, and the first is the one that annotators"
            " get. LAS compares whole labels. The time leaves out tagging."
        ),
        [
            *("α", _("Labels per word"), _("Best LAS"), _("Best UAS")),
            *(_("First LAS"), _("First UAS"), _("ms a sentence")),
        ],
        [
            [
                name(own),
                _fixed(own["labels_per_word"]),
                *(
                    _fixed(own[tree][key])
                    for tree in ("best", "first")
                    for key in ("las_full", "uas")
                ),
                _fixed(own["milliseconds_per_sentence"]),
            ]
            for own in report["table2"]
        ],
    )


def by_label(report: Report, _: Translate = str) -> Table:
    return Table(
        _("Accuracy per label"),
        _(
            "Accuracy and precision are those of the MEMM's first label. Recall counts every label"
            " that the α in use keeps, and LAS is the first-ranked tree's."
        ),
        [_("Label"), _("Words"), _("non-proj."), _("Accuracy"), _("Precision"), _("Recall"), "LAS"],
        [
            [
                own["label"],
                str(own["words"]),
                str(own["nonprojective_words"]),
                *(_fixed(own[key]) for key in ("accuracy", "precision", "recall", "las_full")),
            ]
            for own in report["labels"]
        ],
    )


TABLES = table1, figure4, table2, by_label


def points(report: Report, recall: str = "recall") -> list[tuple[float, float]]:
    return [(own["labels_per_word"], own[recall]) for own in report["figure4"]]


def plot(report: Report, _: Translate = str, *, standalone: bool = False) -> str:
    """Figure 4 as SVG. Both curves have the labels per word of all words, so α lines up."""
    from parsing.plots import Series, line_plot

    rows, notes, free_from = report["figure4"], [], 0.0
    for own in rows:
        # Powers of ten are named, where the curve leaves room.
        named = own["alpha"] in (0.1, 0.01, 0.001, 0.0001) and own["labels_per_word"] > free_from
        notes.append(f"α = {_decimal(own['alpha'])}" if named else "")
        if named:
            free_from = own["labels_per_word"] + 0.15 * (rows[-1]["labels_per_word"] - 1)
    series = [Series(_("All words"), points(report), notes)]
    if report["nonprojective_words"]:
        distant = points(report, "nonprojective_recall")
        series.append(Series(_("Words with a non-projective arc"), distant))
    return line_plot(
        series,
        title=_("Recall against labels per word"),
        x_label=_("Labels per word"),
        y_label=_("Recall (%)"),
        standalone=standalone,
    )


def _fixed(value: float | None) -> str:
    """With the report's two decimals: rounding again would move some figures."""
    return "–" if value is None else f"{value:.2f}"


def _decimal(alpha: float) -> str:
    """
    >>> _decimal(1), _decimal(5e-5), _decimal(0)
    ('1', '0.00005', '0')
    """
    return f"{alpha:.9f}".rstrip("0").rstrip(".")
