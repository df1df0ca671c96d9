"""Says why a grammar refuses a sentence.

The back-off finds the tree in which the fewest words leave their types. Those words block the
analysis, and what hangs below them in that tree are the largest fragments.
"""

from collections.abc import Callable

from parsing.errors import NoAnalysis, TooAmbiguous
from parsing.exhaustive import Analyses
from parsing.grammar.types import DUAL, OPENERS, Type, Valency
from parsing.grammar.writing import write_type
from parsing.parse import Parse
from parsing.weaving import Weave
from treebank.conll.sentence import UNSET
from treebank.wording import listed


def diagnose(weave: Callable[..., Weave]) -> NoAnalysis:
    """`weave(strict=...)` makes the lattice of the refused sentence."""
    loose = weave(strict=False)
    words = loose.words
    try:
        parse = Analyses(loose).best()
    except TooAmbiguous:
        parse = None
    if parse is None:
        blank = [UNSET] * len(words)
        parse = Parse(words, [None] * len(words), blank, blank.copy())
        parse.backoff = [word for word, entry in enumerate(loose.entries, 1) if not entry.senses]
    lines = ["The grammar gives this sentence no analysis."]
    # A word without a type makes its neighbours fail too, through no fault of theirs.
    untyped = [word for word, entry in enumerate(loose.entries, 1) if not entry.types]
    if not untyped and (loop := Analyses(weave(strict=True)).cycle()):
        named = ", ".join(f"{word} “{words[word - 1]}”" for word in loop)
        lines.append(f"Its valencies balance, but their arcs make a cycle of the words {named}.")
    else:
        lines += [_blame(loose, word) for word in untyped or parse.backoff]
    if loose.is_narrowed:
        lines.append("Other pins or labels might allow one.")
    for word, head in enumerate(parse.heads, 1):
        # A backed-off head takes anything, so the arc to it proves nothing.
        if not head or {word, head} & {*parse.backoff}:
            parse.heads[word - 1] = None
            parse.labels[word - 1] = UNSET
    parse.anchors = {word: own for word, own in parse.anchors.items() if parse.heads[word - 1]}
    lines.append(f"The largest fragments: {' '.join(_fragments(parse))}")
    return NoAnalysis("\n".join(lines), parse)


def _blame(weave: Weave, word: int) -> str:
    name = f"Word {word}, “{weave.words[word - 1]}”,"
    types = [own for listed in weave.entries[word - 1].types.values() for own in listed]
    if not types:
        return f"{name} has no type. Give it one, or put it in a class."
    unpaired = [_unpaired(weave, word, own) for own in types]
    if all(unpaired):
        valencies = list(dict.fromkeys(valency for own in unpaired for valency in own))
        duals = " or ".join(DUAL[valency.arrow] + valency.name for valency in valencies)
        needs = " or ".join(valency.symbol for valency in valencies)
        return f"{name} has {needs}, and no word on that side has {duals} to pair with it."
    return f"{name} fits none of its types: {listed([write_type(own) for own in types], 3)}"


def _unpaired(weave: Weave, word: int, own: Type) -> list[Valency]:
    def is_offered(valency: Valency) -> bool:
        others = weave.entries[word:] if valency.arrow in OPENERS else weave.entries[: word - 1]
        dual = Valency(DUAL[valency.arrow], valency.name)
        return any(
            dual in entry.governs or any(dual == other for _, other in entry.senses)
            for entry in others
        )

    needed = [valency for valency in own.potential if valency.times in ("", "+")]
    return [valency for valency in needed if not is_offered(valency)]


def _fragments(parse: Parse) -> list[str]:
    members: dict[int, list[str]] = {}
    for word, form in enumerate(parse.words, 1):
        top = word
        while head := parse.heads[top - 1]:
            top = head
        members.setdefault(top, []).append(form)
    return [f"[{' '.join(forms)}]" for forms in members.values()]
