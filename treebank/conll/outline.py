"""What is stored beside a sentence's lines, found without building a list for each of them."""

from itertools import compress
from typing import NamedTuple

from treebank.conll import faults
from treebank.conll.sentence import COLUMNS, DEPREL, FORM, HEAD, ID, Sentence

# A row's cells, then its line feed.
STRIDE = len(COLUMNS) + 1


class Outline(NamedTuple):
    sent_id: str
    text: str
    segmentation: str
    length: int
    fault: str
    nonprojective: int


def split(block: str) -> tuple[list[str], list[str]]:
    """The comment lines of a block, and all its cells: column c is `cells[c::STRIDE]`."""
    start = 0
    while block.startswith("#", start):
        start = block.index("\n", start) + 1
    cells = block[start:].replace("\n", "\t\n\t").split("\t")
    cells.pop()
    return block[:start].split("\n")[:-1], cells


def outline(block: str, parts: tuple[list[str], list[str]] | None = None) -> Outline:
    """Describe a checked block. `parts` is its `split`, for a caller that already has it."""
    comments, cells = parts or split(block)
    ids, heads, labels = cells[ID::STRIDE], cells[HEAD::STRIDE], cells[DEPREL::STRIDE]
    tokens = map("\t".join, zip(ids, cells[FORM::STRIDE], strict=True))
    joined = "".join(ids)
    if not joined.isdigit():
        words = list(map(str.isdigit, ids))
        heads, labels = list(compress(heads, words)), list(compress(labels, words))
    segmentation = "\n".join(
        compress(tokens, ["." not in id for id in ids]) if "." in joined else tokens
    )
    header = Sentence(comments, [])
    return Outline(
        header.metadata("sent_id") or "",
        header.metadata("text") or Sentence.from_block(block).spell(),
        segmentation,
        len(heads),
        *faults.examine(heads, labels),
    )
