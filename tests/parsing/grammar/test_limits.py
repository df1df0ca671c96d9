"""Long sentences and grammars that are ambiguous on purpose end soon, in little memory."""

from math import comb

import pytest

from parsing.errors import TooAmbiguous
from parsing.grammar import starters
from parsing.library import Parser, read_grammar
from tests.parsing.grammar import known

LONG = "Il dort " + "et Paul ne lui a pas donné le petit livre " * 30 + "."
ADVICE = "or split the sentence"


@pytest.fixture
def bounded(grammar_parse):
    def run(*arguments):
        done = grammar_parse(*arguments)
        assert done.peak_bytes < 10**9
        assert done.cpu_seconds < 60
        return done

    return run


def test_a_french_sentence_of_300_words_gets_a_tree(bounded):
    (heads,) = bounded(starters.text("fr"), LONG, "--best", "1").heads
    assert len(heads.split()) == 303


def test_with_its_labels_it_gets_the_right_tree(bounded):
    labels = "pred S " + "coord-v pred neg clit-3d-obj conj-v compos-neg aux det modif a-obj " * 30
    (heads,) = bounded(starters.text("fr"), LONG, "--best", "1", "--labels", labels + "@fs").heads
    clause = [-3, 7, 7, 9, 3, 5, 7, 12, 12, 9]
    right = [2, 0, *(max(2, start + head) for start in range(0, 300, 10) for head in clause), 2]
    assert heads.split() == list(map(str, right))


@pytest.mark.parametrize("options", [(), ("--count",)])
@pytest.mark.parametrize(
    "grammar", [known.PROJECTIVE, known.TANGLED, starters.text("fr")], ids=["X", "tangled", "fr"]
)
def test_300_words_that_could_be_anything_get_advice(bounded, grammar, options):
    run = bounded(grammar, "w " * 300, *options)
    assert (run.status, run.stdout) == (1, "")
    assert ADVICE in run.stderr


def test_without_potentials_a_huge_count_is_exact(bounded):
    assert bounded(known.PROJECTIVE, "w " * 60, "--count").stdout == f"{comb(178, 59) // 60}\n"


@pytest.mark.parametrize("length", [10, 40])
def test_with_potentials_a_huge_count_is_a_lower_bound(bounded, length):
    printed = bounded(known.TANGLED, "w " * length, "--count").stdout
    assert printed.startswith("at least ")
    assert int(printed.split()[-1]) > 10_000


@pytest.mark.parametrize(
    ("grammar", "length"),
    [
        (known.TANGLED, 10),
        pytest.param(known.TANGLED, 40, marks=pytest.mark.long),
        pytest.param(known.PROJECTIVE, 10, marks=pytest.mark.long),
    ],
    ids=["tangled-10", "tangled-40", "X-10"],
)
def test_an_endless_listing_stops_and_says_so(bounded, grammar, length):
    run = bounded(grammar, "w " * length)
    assert run.status == 0
    assert f"Stopped after {run.stdout.count('# sent_id'):,} analyses" in run.stderr


def test_the_default_mode_gives_a_flagged_tree_where_the_chart_is_too_large():
    parse = Parser(grammar=read_grammar(known.TANGLED)).parse(["w"] * 300)
    assert parse.fallback
    assert parse.heads.count(0) == 1


@pytest.mark.parametrize(
    ("grammar", "length", "message"),
    [
        (known.PROJECTIVE, 501, "up to 500 words, and this sentence has 501"),
        (f"w: [(S|{'|'.join(f'x{n}' for n in range(999))})]", 300, "1,000 labels.* up to 172"),
        ("w: [(a|b)*\\a\\" + "(a|b)\\" * 14 + "S]", 1, "more than 5,000 states"),
        ("w: [" + "a?\\" * 10_000 + "S]", 1, "over 10,000 arguments"),
    ],
    ids=["words", "labels", "states", "arguments"],
)
def test_a_limit_is_named(grammar, length, message):
    with pytest.raises(TooAmbiguous, match=message):
        Parser(grammar=read_grammar(grammar), strict=True).parse(["w"] * length)
