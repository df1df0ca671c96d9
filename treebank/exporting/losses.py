"""What a download is going to lose, found before it starts."""

from treebank.exporting.stream import Export


def with_losses(exported: Export) -> Export:
    """Add what CoNLL-X cannot carry to the notices, which a response sends ahead of its body."""
    if exported.format == "conllx":
        for _chunk in exported.chunks():
            pass
    return exported
