"""A sentence without anyone's analysis of it."""

from treebank.conll.sentence import DEPS, ID, LEMMA, MISC, UNSET, Sentence

# What MISC says of the tree: CoNLL-X's projective heads, and anchors.
TREE_ATTRIBUTES = ("PHead", "PDeprel", "Anchor")


def stripped(block: str) -> str:
    """Keep the comments, the tokens, the words and MISC's other attributes."""
    sentence = Sentence.from_block(block)
    sentence.rows = [row for row in sentence.rows if "." not in row[ID]]
    for row in sentence.rows:
        row[LEMMA : DEPS + 1] = [UNSET] * (DEPS + 1 - LEMMA)
        # An item without a value is a PDEPREL that came without its PHEAD.
        items = (item for item in row[MISC].split("|") if "=" in item)
        kept = [item for item in items if item.partition("=")[0] not in TREE_ATTRIBUTES]
        row[MISC] = "|".join(kept) or UNSET
    return sentence.block()
