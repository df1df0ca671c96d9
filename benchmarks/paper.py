"""The paper's Table 1, Figure 4 and Table 2 on two public treebanks, beside its own figures.

    BOSQUET_CORPORA=... python -m benchmarks.paper

It prints Markdown, puts it in docs/evaluation.md and draws the plot in docs/images/.
"""

import argparse
import os
import platform
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from tqdm import tqdm

from parsing.experiments import tables
from parsing.experiments.crossvalidation import Report, crossvalidate
from parsing.experiments.folds import FOLDS, deal
from parsing.learning.training import Training
from parsing.plots import Series, line_plot
from treebank.conll.reader import read
from treebank.conll.sentence import Sentence
from treebank.errors import BosquetError

DOCS = Path(__file__).parents[1] / "docs"
PLOT = "images/recall.svg"
START, END = "<!-- benchmarks.paper: start -->", "<!-- benchmarks.paper: end -->"
CORPORA = {
    "SUD Sequoia": ("SUD_French-Sequoia/fr_sequoia-sud-train.conllu", "fr"),
    "Latin Perseus": ("UD_Latin-Perseus/la_perseus-ud-train.conllu", "la"),
}

# From Lacroix, Béchet and Boudin (2014): sections 3.1, 5.2 and 5.3.
PAPER = "Paper"
PAPER_CORPUS = ["CDG Treebank (paper)", "3,030", "42,691", "116", "41.2", "3.8"]
PAPER_TABLE1 = [
    ["MEMM's first label", "84.7", "84.9", "78.6", "24.4", "26.4", "22.1"],
    ["MaltParser", "83.0", "83.6", "69.2", "24.3", "26.3", "21.7"],
]
PAPER_TABLE2 = [
    ["Fixed", "1.01", "77.62", "83.59", "–", "–", "300"],
    ["Fixed", "1.17", "81.10", "86.47", "–", "–", "800"],
    ["Fixed", "1.45", "87.40", "91.34", "–", "–", "2,300"],
    ["Fixed", "1.95", "91.94", "94.62", "–", "–", "7,200"],
    ["Progressive, 0.006 to 0.9", "2.04", "90.16", "92.89", "–", "–", "3,000"],
]


def run(path: Path, language: str, folds: int, most: int | None) -> Report:
    with path.open("rb") as stream:
        trees = [Sentence.from_block(block.conllu) for block in read(stream, name=path.name)]
    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1, desc=path.name, bar_format=layout, miniters=0, disable=None) as bar:
        return crossvalidate(
            deal(trees[:most], folds),
            lambda sentences, progress: Training(sentences, progress, language=language).run(),
            progress=lambda step, done: bar.update(done - bar.n),
        )


def markdown(reports: Mapping[str, Report]) -> str:
    first = next(iter(reports.values()))
    corpora = [
        [
            name,
            *(f"{own[key]:,}" for key in ("sentences", "words")),
            str(len(own["labels"])),
            *(f"{100 * own[f'nonprojective_{u}'] / own[u]:.1f}" for u in ("sentences", "words")),
        ]
        for name, own in reports.items()
    ]
    header = ["Corpus", "Sentences", "Words", "Labels", "Non-proj. trees, %", "Non-proj. arcs, %"]
    parts = [
        f"In {first['folds']} folds, with times on one core of: {_processor()}.",
        _table(header, [PAPER_CORPUS, *corpora], names=1),
    ]

    def compare(make: Callable[[Report], tables.Table], paper: list[list[str]]) -> list[str]:
        rows = {PAPER: paper, **{name: make(own).rows for name, own in reports.items()}}
        table = make(first)
        named = ([name * (n == 0), *row] for name, own in rows.items() for n, row in enumerate(own))
        return [f"### {table.title}", _table(["Corpus", *table.header], named, names=2)]

    parts += compare(tables.table1, PAPER_TABLE1)
    curves = {name: tables.figure4(own) for name, own in reports.items()}
    parts += [
        f"### {tables.figure4(first).title}",
        f"![Recall rises with the number of labels that each word keeps]({PLOT})",
        _table(
            ["α", *(f"{name}: {own}" for name in curves for own in ("labels per word", "recall"))],
            (
                [rows[0][0], *(cell for row in rows for cell in row[1:3])]
                for rows in zip(*(own.rows for own in curves.values()), strict=True)
            ),
            names=1,
        ),
    ]
    parts += compare(tables.table2, PAPER_TABLE2)
    return "\n\n".join(parts).replace(" (in use)", " (default)")


def plot(reports: Mapping[str, Report]) -> str:
    series = [Series(name, tables.points(own)) for name, own in reports.items()]
    return line_plot(
        [*series, Series("Paper, first label", [(1.0, float(PAPER_TABLE1[0][1]))])],
        title="Recall against labels per word",
        x_label="Labels per word",
        y_label="Recall (%)",
        standalone=True,
    )


def publish(reports: Mapping[str, Report], docs: Path) -> None:
    page = docs / "evaluation.md"
    before, rest = page.read_text(encoding="utf-8").split(START)
    _, after = rest.split(END)
    page.write_text(f"{before}{START}\n\n{markdown(reports)}\n\n{END}{after}", encoding="utf-8")
    (docs / PLOT).parent.mkdir(exist_ok=True)
    (docs / PLOT).write_text(f"{plot(reports)}\n", encoding="utf-8")


def _table(header: list[str], rows: Iterable[Sequence[str]], names: int) -> str:
    """The first `names` columns are text, and the others numbers."""
    rule = ["---"] * names + ["--:"] * (len(header) - names)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    found = listing.exists() and re.search(r"model name\s*: (.+)", listing.read_text())
    return found[1] if found else platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sentences", type=int, help="A trial on so many. It writes no file.")
    parser.add_argument("--folds", type=int, default=FOLDS, help="Others make it a trial too.")
    options = parser.parse_args()
    folder = Path(os.environ.get("BOSQUET_CORPORA", ""))
    if missing := [file for file, _ in CORPORA.values() if not (folder / file).is_file()]:
        sys.exit(f"Set BOSQUET_CORPORA to a folder that holds {' and '.join(missing)}.")
    try:
        reports = {
            name: run(folder / file, language, options.folds, options.sentences)
            for name, (file, language) in CORPORA.items()
        }
    except BosquetError as error:
        sys.exit(str(error))
    print(markdown(reports))
    if options.sentences is None and options.folds == FOLDS:
        publish(reports, DOCS)


if __name__ == "__main__":
    main()
