"""Gold trees as running text, with the right answer at each offset."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from parsing.learning import spelling
from parsing.segmentation.familiarity import Familiarity, HeldOut
from parsing.segmentation.rules import CLOSERS, OPENERS, STOPS
from parsing.segmentation.stretch import PARAGRAPH, SPACE, visible
from parsing.segmentation.tokens import FINITE
from treebank.conll.sentence import FEATS, FORM, MISC, UPOS, Sentence
from treebank.conll.spacing import tokens_of

FOLDS = 10


class Gold:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        pieces: list[str] = []
        starts: list[int] = []
        firsts, classes, as_written = [], [], []
        self.forms: list[str] = []
        # The words of each multi-word token, by its number.
        self.words: dict[int, list[str]] = {}
        at = 0
        for sentence in sentences:
            tokens = tokens_of(sentence)
            forms = [_clean(token[FORM]) for token, _ in tokens]
            if not all(forms):
                continue
            if pieces and any(
                line.startswith(("# newpar", "# newdoc")) for line in sentence.comments
            ):
                pieces[-1] = PARAGRAPH
            firsts.append(len(starts))
            spaces = _spaces(sentence, forms, [token[MISC] for token, _ in tokens])
            is_spaced = not all(spaces) or len(tokens) < len(sentence.words)
            as_written += [is_spaced] * len(forms)
            spaces = [*(_as_usual(forms) if all(spaces) else spaces), SPACE]
            for form, space, (_, words) in zip(forms, spaces, tokens, strict=True):
                if len(words) > 1:
                    self.words[len(starts)] = [_clean(word[FORM]) for word in words]
                starts.append(at)
                classes.append(FINITE if "VerbForm=Fin" in words[0][FEATS] else words[0][UPOS])
                pieces += form, space
                at += len(form) + len(space)
            self.forms += forms
        self.text = "".join(pieces)
        self.starts = np.array(starts, int)
        self.ends = self.starts + np.array(list(map(len, self.forms)), int)
        self.firsts = np.zeros(len(starts), bool)
        self.firsts[firsts] = True
        self.as_written = np.array(as_written, bool)
        self._classes = classes

    def inner_cuts(self, token: int) -> list[int]:
        """The offsets at which a multi-word token's words start, if they spell it."""
        words = self.words[token]
        if "".join(words).lower() != self.forms[token].lower() or not all(words):
            return []
        return [int(self.starts[token]) + len("".join(words[:n])) for n in range(1, len(words))]

    def familiarity(self) -> tuple[Familiarity, HeldOut]:
        forms = spelling.describe(self.forms)["form"]
        numbers = {name: spelling.digest(name) for name in set(self._classes)}
        classes = np.array([numbers[name] for name in self._classes], np.uint64)
        capitals = np.array([form[0].isupper() for form in self.forms])
        cases = np.where(capitals, 2 * ~self.firsts, 1)
        # Neighbours share their rare words, so each part is in one piece.
        held_out = HeldOut()
        for start, end in pairwise(np.linspace(0, len(self.text), FOLDS + 1, dtype=int).tolist()):
            others = (self.starts < start) | (self.starts >= end)
            known = Familiarity.count(forms[others], classes[others], cases[others])
            held_out.parts.append((range(start, end), known))
        return Familiarity.count(forms, classes, cases), held_out


def _clean(written: str) -> str:
    return unicodedata.normalize("NFC", visible(written))


def _spaces(sentence: Sentence, forms: list[str], miscs: list[str]) -> list[str]:
    """What lies between the tokens: as their marks say, else as the text has it."""
    spaces = ["" if "SpaceAfter=No" in misc else SPACE for misc in miscs[:-1]]
    if all(spaces):
        return _as_in_text(_clean(sentence.metadata("text") or ""), forms)
    return spaces


def _as_in_text(text: str, forms: list[str]) -> list[str]:
    spaces, at = [], 0
    for form in forms:
        if not text.startswith(form, at):
            return []
        at += len(form)
        spaces.append(SPACE * text.startswith(SPACE, at))
        at += len(spaces[-1])
    return spaces[:-1]


def _as_usual(forms: list[str]) -> list[str]:
    """Tokens that are all set apart would teach that no run of characters is ever cut."""
    spaces, quoted = [], False
    for form, following in pairwise(forms):
        quoted ^= form == '"'
        leads = form in OPENERS or form == "/" or (form == '"' and quoted)
        elided = len(form) > 1 and form[-1] in "'’"
        trails = not following.strip(f"{STOPS}{CLOSERS},;:/%،") or (following == '"' and quoted)
        clitic = (following[0] in "-'’" and following[1:2].isalpha()) or following == "n't"
        spaces.append("" if leads or elided or trails or clitic else SPACE)
    return spaces
