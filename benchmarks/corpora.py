"""The public treebanks in BOSQUET_CORPORA, inputs made from them, and the official scorer."""

import os
import random
import sys
from collections.abc import Iterable
from pathlib import Path

from udtools import udeval

from treebank.conll.reader import read
from treebank.conll.sentence import FORM, LEMMA, MISC, UNSET, UPOS, Sentence

SEQUOIA, SUD, LATIN = "UD_French-Sequoia", "SUD_French-Sequoia", "UD_Latin-Perseus"
SPOKEN = "UD_French-ParisStories"


def path(treebank: str, split: str) -> Path:
    folder = Path(os.environ.get("BOSQUET_CORPORA", ""), treebank)
    found = next(folder.glob(f"*-{split}.conllu"), None)
    return found or sys.exit(f"No {split} file in {folder}. Set BOSQUET_CORPORA to its parent.")


def load(file: Path) -> list[Sentence]:
    with file.open("rb") as stream:
        return [Sentence.from_block(block.conllu) for block in read(stream, name=file.name)]


def save(sentences: Iterable[Sentence], file: Path) -> Path:
    file.write_text("".join(f"{own.block()}\n" for own in sentences), encoding="utf-8")
    return file


def blank(sentences: list[Sentence]) -> list[Sentence]:
    """Leave only the words and their spacing, in place."""
    for sentence in sentences:
        for row in sentence.rows:
            row[LEMMA:MISC] = [UNSET] * (MISC - LEMMA)
    return sentences


def sample(file: Path, count: int) -> list[Sentence]:
    return random.Random(0).sample(load(file), count)


def grown(file: Path, times: int) -> list[Sentence]:
    """Copies that each have nouns of their own, so that the vocabulary grows with the data."""
    sentences = []
    for copy in range(times):
        for sentence in load(file):
            sentence.comments = []
            for word in sentence.words if copy else ():
                if word[UPOS] == "NOUN":
                    letter = chr(ord("a") + copy % 26)
                    word[FORM], word[LEMMA] = letter + word[FORM], letter + word[LEMMA]
            sentences.append(sentence)
    return sentences


def count_words(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def score(gold: Path, found: Path) -> dict[str, float]:
    """F1 in percent for Words, Sentences, UPOS, UFeats, Lemmas, UAS, LAS and more."""
    results = udeval.evaluate(*(udeval.load_conllu_file(str(own)) for own in (gold, found)))
    return {name: 100 * result.f1 for name, result in results.items()}
