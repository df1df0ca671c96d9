"""The white space around tokens, as MISC records it, from which a text can be rebuilt."""

import re
from collections.abc import Iterable

from treebank.conll.sentence import FORM, ID, MISC, UNSET, Row, Sentence

NO_SPACE = "SpaceAfter=No"
BEFORE, INSIDE, AFTER = "SpacesBefore=", "SpacesInToken=", "SpacesAfter="
NEW_PARAGRAPH = "# newpar"

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_ESCAPED = {escape: character for character, escape in _ESCAPES.items()}


def escape(written: str) -> str:
    return "".join(
        _ESCAPES.get(each)
        or (each if each.isprintable() or each > "\uffff" else f"\\u{ord(each):04X}")
        for each in written
    )


def unescape(value: str) -> str:
    return re.sub(
        r"\\u([0-9A-Fa-f]{4})|\\[strnp\\]",
        lambda found: chr(int(found[1], 16)) if found[1] else _ESCAPED[found[0]],
        value,
    )


def tokens_of(sentence: Sentence) -> list[tuple[Row, list[Row]]]:
    """Each surface token with its words. A token of one word is that word."""
    tokens: list[tuple[Row, list[Row]]] = []
    covered = 0
    for row in sentence.rows:
        if "-" in row[ID]:
            covered = int(row[ID].partition("-")[2])
            tokens.append((row, []))
        elif "." not in row[ID]:
            if int(row[ID]) > covered:
                tokens.append((row, []))
            tokens[-1][1].append(row)
    return tokens


def rebuild(sentences: Iterable[Sentence]) -> str:
    """The text as it was written."""
    pieces: list[str] = []
    for sentence in sentences:
        for token, _ in tokens_of(sentence):
            marks = token[MISC].split("|")
            space = "" if NO_SPACE in marks else " "
            for key, default in ((BEFORE, ""), (INSIDE, token[FORM]), (AFTER, space)):
                values = (unescape(mark[len(key) :]) for mark in marks if mark.startswith(key))
                pieces.append(next(values, default))
    return "".join(pieces)


def respace(sentence: Sentence, like: Sentence) -> Sentence:
    """Give a sentence, in place, the spacing and paragraph mark of another with its tokens."""
    keys = NO_SPACE, BEFORE, INSIDE, AFTER
    tokens, others = tokens_of(sentence), tokens_of(like)
    if [token[FORM] for token, _ in tokens] != [other[FORM] for other, _ in others]:
        return sentence
    for (token, _), (other, _) in zip(tokens, others, strict=True):
        marks = token[MISC].split("|")
        spacing = [mark for mark in other[MISC].split("|") if mark.startswith(keys)]
        if spacing != [mark for mark in marks if mark.startswith(keys)]:
            rest = [mark for mark in marks if mark != UNSET and not mark.startswith(keys)]
            token[MISC] = "|".join(rest + spacing) or UNSET
    if NEW_PARAGRAPH not in like.comments:
        sentence.comments = [line for line in sentence.comments if line != NEW_PARAGRAPH]
    elif not any(line.startswith(NEW_PARAGRAPH) for line in sentence.comments):
        opens_document = bool(sentence.comments) and sentence.comments[0].startswith("# newdoc")
        sentence.comments.insert(opens_document, NEW_PARAGRAPH)
    return sentence
