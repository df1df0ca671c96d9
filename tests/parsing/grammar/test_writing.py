from hypothesis import given, settings
from hypothesis import strategies as st

from parsing.grammar import starters
from parsing.grammar.reading import KEYWORDS, read
from parsing.grammar.types import Argument, Grammar, Side, Type, Valency, normalise
from parsing.grammar.writing import write
from treebank.errors import InvalidInput

# Everything that the syntax gives a meaning to, so that quoting is put to work.
PIECES = [*"ab1é :,%\"\\/|[](){}<>=#$^*+?↙↖↗↘~@.'", "<sw>", "FC", *KEYWORDS]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)
words = texts.map(normalise).filter(bool)
labels = texts.filter(lambda text: text[0] != "#")


def some(items, least=0):
    return st.lists(items, min_size=least, max_size=2, unique=True)


times = st.sampled_from(["", "?", "*", "+"])
arguments = st.builds(Argument, some(texts, 1).map(tuple), times)
sides = st.builds(Side, some(arguments).map(tuple), some(texts).map(tuple))


@st.composite
def types(draw):
    heads = draw(some(labels, 1))
    potential = draw(some(st.builds(Valency, st.sampled_from("↖↗"), texts, times)))
    if draw(st.booleans()):
        heads = [f"#{head}" for head in heads]
        own = Valency(draw(st.sampled_from("↙↘")), draw(texts))
        potential.insert(draw(st.integers(0, 2)), own)
    return Type(tuple(heads), draw(sides), draw(sides), tuple(potential), draw(st.integers(0, 2)))


@st.composite
def grammars(draw):
    entry = some(types(), 1).map(lambda drawn: sorted(drawn, key=lambda own: own.tier))
    classes = draw(st.dictionaries(texts, entry, min_size=1, max_size=2))
    known = st.sampled_from(sorted(classes))
    return Grammar(
        words=draw(st.dictionaries(words, entry, max_size=2)),
        classes=classes,
        members=draw(st.dictionaries(known, some(words, 1))),
        unknown=draw(some(known)),
        roots=draw(some(labels, 1)),
        queued=draw(some(texts)),
        blacklist=draw(some(words)),
        groups=draw(st.dictionaries(texts, some(texts, 1), max_size=2)),
        glosses=draw(st.dictionaries(texts, texts, max_size=2)),
    )


@settings(max_examples=100, deadline=None, derandomize=True)
@given(grammars())
def test_a_written_grammar_reads_back_the_same(grammar):
    assert read(write(grammar)) == grammar


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*PIECES, "\n", "w: [", "S]", "<a>"]), max_size=12).map("".join))
def test_any_text_is_refused_clearly_or_survives_writing(text):
    try:
        grammar = read(f"<a>: [S]\n{text}")
    except InvalidInput:
        return
    assert read(write(grammar)) == grammar


def test_the_starter_grammar_keeps_its_meaning_with_its_frames_written_out():
    grammar = read(starters.text("fr"))
    for entry in (*grammar.words.values(), *grammar.classes.values()):
        entry.sort(key=lambda own: own.tier)
    assert read(write(grammar)) == grammar
