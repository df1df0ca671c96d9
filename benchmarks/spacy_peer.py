"""spaCy's efficiency pipeline as a command. It runs in an environment of its own.

python -m benchmarks.spacy_peer train MODEL TRAIN.conllu
python -m benchmarks.spacy_peer parse MODEL WORDS.conllu
"""

import sys
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin

COMPONENTS = ["morphologizer", "trainable_lemmatizer", "parser"]
EPOCHS = 20


def read(corpus: Path) -> list[list[list[str]]]:
    """The columns of each line that is not a comment."""
    blocks = corpus.read_text(encoding="utf-8").strip().split("\n\n")
    return [[line.split("\t") for line in own.split("\n") if line[0] != "#"] for own in blocks]


def words(rows: list[list[str]]) -> list[list[str]]:
    return [row for row in rows if row[0].isdigit()]


def train(model: Path, corpus: Path) -> None:
    from spacy.cli.init_config import init_config
    from spacy.cli.train import train as run

    vocabulary, docs = spacy.blank("fr").vocab, []
    for tree in map(words, read(corpus)):
        _, forms, lemmas, tags, _, features, heads, labels, _, _ = map(
            list, zip(*tree, strict=True)
        )
        docs.append(
            Doc(
                vocabulary,
                words=forms,
                lemmas=lemmas,
                pos=tags,
                morphs=features,
                heads=[int(head) - 1 if head != "0" else own for own, head in enumerate(heads)],
                deps=["ROOT" if label == "root" else label for label in labels],
            )
        )
    model.mkdir(parents=True, exist_ok=True)
    DocBin(docs=docs).to_disk(data := model / "train.spacy")
    # The last model is used, so the trees that spaCy insists on scoring need not be held out.
    DocBin(docs=docs[:20]).to_disk(sample := model / "sample.spacy")
    init_config(lang="fr", pipeline=COMPONENTS, optimize="efficiency").to_disk(model / "config.cfg")
    overrides = {
        "paths.train": str(data),
        "paths.dev": str(sample),
        "corpora.train.gold_preproc": True,
        "corpora.dev.gold_preproc": True,
        "training.max_epochs": EPOCHS,
        "training.patience": 0,
    }
    run(model / "config.cfg", model, overrides=overrides)


def parse(model: Path, corpus: Path) -> None:
    nlp, sentences = spacy.load(model / "model-last"), read(corpus)
    forms = ([row[1] for row in words(rows)] for rows in sentences)
    docs = (Doc(nlp.vocab, own, sent_starts=[True] + [False] * (len(own) - 1)) for own in forms)
    for rows, doc in zip(sentences, nlp.pipe(docs), strict=True):
        root = next(token.i for token in doc if token.head.i == token.i)
        for row, token in zip(words(rows), doc, strict=True):
            head = 0 if token.i == root else 1 + (root if token.head.i == token.i else token.head.i)
            row[2:6] = token.lemma_ or "_", token.pos_ or "_", "_", str(token.morph) or "_"
            row[6:8] = str(head), token.dep_.lower()
        sys.stdout.write("".join(["\t".join(row) + "\n" for row in rows]) + "\n")


if __name__ == "__main__":
    {"train": train, "parse": parse}[sys.argv[1]](Path(sys.argv[2]), Path(sys.argv[3]))
