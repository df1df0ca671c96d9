"""Corrects a tagger's tags by a table, where a word's class leaves no doubt (section 4.1)."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from parsing.tagsets.table import UNIVERSAL, Rule, Table
from treebank.conll.sentence import DEPREL, UNSET, UPOS, XPOS, Row


class Change(NamedTuple):
    column: int
    old: str
    new: str
    # The class or the XPOS whose rule it follows.
    cause: str

    @property
    def is_correction(self) -> bool:
        """Filling an empty cell is none, and nor is putting a UPOS in the place of a CPOSTAG."""
        return _is_tag(self.column, self.old)


def agreeing(table: Table, word: Row, classes: Iterable[str]) -> list[str]:
    """Those of the classes that allow the tags that the word has. None if it has no tag."""
    columns = [column for column in (UPOS, XPOS) if _is_tag(column, word[column])]
    rules = {name: table.rule("class", name, word[DEPREL]) for name in classes if columns}
    return [name for name, rule in rules.items() if _allows(rule, word, columns)]


def correct(
    table: Table, word: Row, classes: Sequence[str], frozen: Collection[int] = ()
) -> list[Change]:
    """Change the tags of a word that is in one of `classes`, but not its `frozen` columns.

    A tag stays if any of the classes allows it, or if they disagree on what it should be.
    """
    changes = []

    def change(column: int, choices: Sequence[Sequence[str]], cause: str) -> None:
        usual = {tags[0] for tags in choices if tags}
        allowed = any(not tags or word[column] in tags for tags in choices)
        if len(usual) == 1 and not allowed and column not in frozen:
            changes.append(Change(column, word[column], usual.pop(), cause))
            word[column] = changes[-1].new

    rules = {name: table.rule("class", name, word[DEPREL]) for name in classes}
    # A tag that was given, not predicted, may show that the word is not in some class.
    rules = {name: rule for name, rule in rules.items() if _allows(rule, word, frozen)}
    cause = " ".join(f"<{name}>" for name in rules)
    change(XPOS, [rule.xpos for rule in rules.values()], cause)

    by_xpos = table.rule("xpos", word[XPOS], word[DEPREL]).upos
    if rules and all(rule.upos for rule in rules.values()):
        narrowed = [[tag for tag in r.upos if tag in by_xpos] or r.upos for r in rules.values()]
        change(UPOS, narrowed, cause)
    if not any(word[UPOS] in rule.upos for rule in rules.values()):
        change(UPOS, [by_xpos], word[XPOS])
    return changes


def _is_tag(column: int, cell: str) -> bool:
    return cell in UNIVERSAL if column == UPOS else cell != UNSET


def _allows(rule: Rule, word: Row, columns: Collection[int]) -> bool:
    return all(
        not tags or word[column] in (*tags, UNSET)
        for column, tags in ((UPOS, rule.upos), (XPOS, rule.xpos))
        if column in columns
    )
