"""Time and memory on one core."""

import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ufal import udpipe as ufal

from benchmarks import corpora
from benchmarks.measure import Cost, measure
from benchmarks.systems import Bosquet, spacy, udpipe
from benchmarks.table import show
from parsing.library import Parser, Require, load_model
from treebank.conll.sentence import DEPREL, FORM, HEAD, Sentence

RUNS = 3
UDAPI = "import sys, udapi; document = udapi.Document(sys.argv[1])"


def speed(folder: Path) -> None:
    """Whole commands, start-up included. Our training includes the import of its trees."""
    train, sentences = corpora.path(corpora.SEQUOIA, "train"), _french()
    words, count = corpora.save(sentences, folder / "words.conllu"), corpora.count_words(sentences)
    systems = Bosquet(folder), udpipe(folder), spacy(folder)
    training = [system.train(train) for system in systems]
    parsing = [_median(partial(system.parse, words)) for system in systems]
    header = ["system", "seconds", "times Bosquet's", "MB"]
    names = [system.name for system in systems]
    show("Training on Sequoia", header, _compared(names, training))
    rows = [
        [*row, f"{count / cost.seconds:,.0f}"]
        for row, cost in zip(_compared(names, parsing), parsing, strict=True)
    ]
    show(f"Tagging, lemmatising and parsing {count:,} words", [*header, "words a second"], rows)


def reparse(folder: Path) -> None:
    """Each sentence of Sequoia dev in a loaded parser, with one gold arc newly pinned."""
    train, dev = (corpora.path(corpora.SEQUOIA, split) for split in ("train", "dev"))
    bosquet, peer = Bosquet(folder), udpipe(folder)
    bosquet.train(train)
    peer.train(train)
    bosquet.run("model export", file := folder / "model.bosquet")
    parser, model = Parser(load_model(file)), ufal.Model.load(str(peer.model))
    pipeline = ufal.Pipeline(model, "conllu", *[ufal.Pipeline.DEFAULT] * 2, "conllu")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    ours, theirs = [], []
    for words in (sentence.words for sentence in corpora.load(dev)):
        session = parser.open(forms := [word[FORM] for word in words])
        first = session.parse()
        gold = [Require(n, int(word[HEAD]), word[DEPREL]) for n, word in enumerate(words, 1)]
        arcs = zip(gold, first.heads, first.labels, strict=True)
        pin = next((pin for pin, *arc in arcs if arc != [pin.head, pin.label]), gold[0])
        ours.append(_milliseconds(partial(session.parse, [pin])))
        theirs.append(_milliseconds(partial(pipeline.process, Sentence.from_forms(forms).block())))
    os.sched_setaffinity(0, cores)
    rows = [
        [name, *(f"{own:.2f}" for own in _spread(times))]
        for name, times in (("Bosquet, under a new pin", ours), (peer.name, theirs))
    ]
    show("Milliseconds to parse again", ["system", "mean", "median", "95th percentile"], rows)


def scale(folder: Path) -> None:
    """Training on ten times the data."""
    rows = []
    for times in (1, 10):
        trees = corpora.grown(corpora.path(corpora.SEQUOIA, "train"), times)
        cost = Bosquet(folder).train(corpora.save(trees, folder / "trees.conllu"))
        rows.append([f"{corpora.count_words(trees):,}", cost.seconds, cost.megabytes])
    show("Growth of training", ["words", "seconds", "MB"], rows)


def stream(folder: Path) -> None:
    """Parsing ten times the text."""
    rows, parser = [], Bosquet(folder)
    parser.train(corpora.path(corpora.SEQUOIA, "train"))
    for times in (2, 20):
        words = corpora.blank(corpora.grown(corpora.path(corpora.SEQUOIA, "train"), times))
        cost = parser.parse(corpora.save(words, folder / "words.conllu"))
        rows.append([f"{corpora.count_words(words):,}", cost.seconds, cost.megabytes])
    show("Growth of parsing", ["words", "seconds", "MB"], rows)


def files(folder: Path) -> None:
    """A million words into and out of SQLite, beside udapi in memory."""
    trees = corpora.grown(corpora.path(corpora.SEQUOIA, "train"), 20)
    file, bosquet = corpora.save(trees, folder / "million.conllu"), Bosquet(folder)
    copying = f"{UDAPI}; document.store_conllu(sys.argv[2])"
    costs = {
        "import_corpus": bosquet.run("import_corpus", file, "--as", "gold"),
        "udapi, reading": measure([sys.executable, "-c", UDAPI, file]),
        "export_corpus": bosquet.run("export_corpus"),
        "udapi, reading and writing": measure([sys.executable, "-c", copying, file, os.devnull]),
    }
    rows = [[name, cost.seconds, cost.megabytes] for name, cost in costs.items()]
    show(f"Files of {corpora.count_words(trees):,} words", ["work", "seconds", "MB"], rows)


def _french() -> list[Sentence]:
    """Written and spoken French, with no file used twice."""
    return [
        sentence
        for treebank in (corpora.SEQUOIA, corpora.SPOKEN)
        for split in ("train", "dev", "test")
        for sentence in corpora.blank(corpora.load(corpora.path(treebank, split)))
    ]


def _median(run: Callable[[], Cost]) -> Cost:
    return sorted((run() for _ in range(RUNS)), key=lambda cost: cost.seconds)[RUNS // 2]


def _compared(names: list[str], costs: list[Cost]) -> list[list[object]]:
    return [
        [name, cost.seconds, cost.seconds / costs[0].seconds, round(cost.megabytes)]
        for name, cost in zip(names, costs, strict=True)
    ]


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _spread(times: list[float]) -> tuple[float, float, float]:
    return statistics.mean(times), statistics.median(times), statistics.quantiles(times, n=20)[-1]
