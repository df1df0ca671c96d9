"""Where two annotations of a sentence part."""

from treebank.conll.sentence import ID, Sentence


def differing_lines(block: str, other: str) -> list[str]:
    """The lines of `block`, comments included, that `other` lacks."""
    shared = set(other.split("\n"))
    return [line for line in block.split("\n") if line not in shared]


def differing_words(block: str, other: str) -> list[int]:
    """The words of `block` that differ from `other` in any column."""
    changed = Sentence.from_block("\n".join([*differing_lines(block, other), ""]))
    return [int(row[ID]) for row in changed.words]
