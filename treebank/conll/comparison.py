"""Three states of a sentence, compared cell by cell and comment by comment."""

from treebank.conll.sentence import ID, Sentence

Fact = str | tuple[str, int, str]


def holds_change(base: str, ours: str, theirs: str) -> bool:
    """Whether `theirs` has everything that `ours` changed in `base`, whatever else it changes."""
    before, after, other = _facts(base), _facts(ours), _facts(theirs)
    return after - before <= other and other.isdisjoint(before - after)


def is_nearer(base: str, ours: str, theirs: str) -> bool:
    """Whether `theirs` is fewer edits away from `ours` than from `base`."""
    other = _facts(theirs)
    return len(other ^ _facts(ours)) < len(other ^ _facts(base))


def _facts(block: str) -> set[Fact]:
    sentence = Sentence.from_block(block)
    cells = ((row[ID], column, cell) for row in sentence.rows for column, cell in enumerate(row))
    return {*sentence.comments, *cells}
