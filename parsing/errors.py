from treebank.errors import InvalidInput


class TooAmbiguous(InvalidInput):
    """The work that a grammar or a sentence needs is past a stated limit."""
