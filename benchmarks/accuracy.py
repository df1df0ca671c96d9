"""Scores on held-out files. Nothing is tuned on them."""

from pathlib import Path

from benchmarks import corpora
from benchmarks.raw_text import raw_text
from benchmarks.systems import Bosquet, spacy, udpipe
from benchmarks.table import show

COLUMNS = ("UPOS", "UFeats", "Lemmas", "UAS", "LAS")
OWN_MEASURES = {
    "label_accuracy": "first label of the MEMM",
    "nonprojective_recall": "non-projective recall",
    "nonprojective_precision": "non-projective precision",
    "fallback_share": "sentences that fell back to a spanning tree",
    "corrections_per_sentence": "corrections a sentence, parsing again after each",
    "post_edits_per_sentence": "corrections a sentence, without parsing again",
}


def accuracy(folder: Path) -> None:
    """Through the database: import, train, pre-annotate the bare words, and export."""
    rows, own, raw = [], {}, []
    for treebank in (corpora.SEQUOIA, corpora.SUD, corpora.LATIN):
        train, test = corpora.path(treebank, "train"), corpora.path(treebank, "test")
        words = corpora.save(corpora.blank(corpora.load(test)), folder / "words.conllu")
        bosquet = Bosquet(folder)
        bosquet.train(train)
        bosquet.run("import_corpus", words)
        bosquet.run("preannotate")
        bosquet.run("export_corpus", "--layer", "model")
        peers = [udpipe(folder), spacy(folder)] if treebank == corpora.SEQUOIA else []
        for peer in peers:
            peer.train(train)
            peer.parse(words)
        for name, output in [(bosquet.name, bosquet.output), *((p.name, p.output) for p in peers)]:
            scores = corpora.score(test, output)
            rows.append([treebank, name, *(scores[column] for column in COLUMNS)])
        own[treebank] = bosquet.evaluate(test)
        (text := folder / "text.txt").write_text(raw_text(test), encoding="utf-8")
        bosquet.parse(text)
        scores = corpora.score(test, bosquet.output)
        raw.append([treebank, scores["Words"], scores["Sentences"], scores["LAS"]])
    show("From words", ["treebank", "system", *COLUMNS], rows)
    measures = [
        [title, *(f"{scores[key]:.2f}" for scores in own.values())]
        for key, title in OWN_MEASURES.items()
    ]
    show("By `evaluate`", ["", *own], measures)
    show("From raw text", ["treebank", "words", "sentences", "LAS"], raw)


def few(folder: Path) -> None:
    """LAS on Sequoia with a random sample of its training trees."""
    train, test = (corpora.path(corpora.SEQUOIA, split) for split in ("train", "test"))
    words = corpora.save(corpora.blank(corpora.load(test)), folder / "words.conllu")
    rows = []
    for count in (100, 500):
        trees = corpora.save(corpora.sample(train, count), folder / f"{count}.conllu")
        scores = []
        for system in (Bosquet(folder), udpipe(folder)):
            system.train(trees)
            system.parse(words)
            scores.append(corpora.score(test, system.output)["LAS"])
        rows.append([count, *scores, scores[0] - scores[1]])
    show("With few trees", ["gold sentences", "Bosquet", "UDPipe 1", "lead"], rows)
