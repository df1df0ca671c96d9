"""The parser as a Python library. It needs neither Django nor a database.

>>> from parsing.library import Forbid, Parser, read_grammar
>>> parser = Parser(grammar=read_grammar(r"w: [X*\\S/X*], [X*\\X/X*]"))
>>> session = parser.open(["w", "w", "w"])
>>> print(session.count(), session.count([Forbid(1, head=0)]))
7 4
"""

from os import PathLike
from pathlib import Path

from parsing.alpha import Alpha
from parsing.errors import ContradictoryPins, GrammarError, NoAnalysis, TooAmbiguous
from parsing.grammar.reading import decode
from parsing.grammar.reading import read as read_grammar
from parsing.grammar.types import Grammar
from parsing.grammar.writing import write as write_grammar
from parsing.learning import archive
from parsing.learning.model import Model
from parsing.parse import Parse
from parsing.parser import Parser, Session
from parsing.pins import Forbid, Require
from treebank.errors import BosquetError

__all__ = [
    "Alpha",
    "BosquetError",
    "ContradictoryPins",
    "Forbid",
    "GrammarError",
    "NoAnalysis",
    "Parse",
    "Parser",
    "Require",
    "Session",
    "TooAmbiguous",
    "load_grammar",
    "load_model",
    "read_grammar",
    "write_grammar",
]


def load_grammar(path: str | PathLike[str]) -> Grammar:
    name = Path(path).name
    return read_grammar(decode(Path(path).read_bytes(), name), name)


def load_model(path: str | PathLike[str]) -> Model:
    """A file that `bosquet model export` wrote."""
    return archive.load(Path(path).read_bytes())
