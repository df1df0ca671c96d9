from itertools import product

import pytest

from parsing.library import Parser, read_grammar
from tests.parsing.grammar import known


@pytest.mark.parametrize(
    ("grammar", "sentence", "heads", "labels"),
    [
        (known.CLITICS, "elle la lui a donnée", "4 5 5 0 4", "pred clit-dobj clit-iobj S aux"),
        (
            known.COMPARATIVE,
            "this deal brought more problems than profits .",
            "2 3 0 5 3 4 6 3",
            "det pred S compar a-obj comp-conj conj-th @fs",
        ),
        (known.CROSS_SERIAL, "n n n v v v", "4 5 6 0 4 5", "L L L S R R"),
        (known.NESTED, "n n n v v v", "6 5 4 0 4 5", "L L L S R R"),
        (known.ABC, "a a a b b b c c c", "6 5 4 0 9 8 6 5 4", "A A A S B B C C C"),
    ],
    ids=["clitics", "comparative", "FC", "FA", "abc"],
)
def test_a_sentence_has_its_one_analysis(grammar_parse, grammar, sentence, heads, labels):
    run = grammar_parse(grammar, sentence)
    assert (run.status, run.heads, run.labels, run.stderr) == (0, [heads], [labels], "")


@pytest.mark.parametrize(("options", "printed"), [((), ""), (("--count",), "0\n")])
@pytest.mark.parametrize(
    ("grammar", "sentence", "reason"),
    [
        (known.CLITICS, "elle lui la a donnée", "fits none of its types"),
        (known.CYCLE, "x y z", "a cycle of the words 1 “x”, 2 “y”"),
        (known.ABC, "a a b b c", "The largest fragments"),
    ],
    ids=["clitics", "cycle", "abc"],
)
def test_no_analysis_is_exit_1_with_a_reason(
    grammar_parse, grammar, sentence, reason, options, printed
):
    run = grammar_parse(grammar, sentence, *options)
    assert (run.status, run.stdout) == (1, printed)
    assert "no analysis" in run.stderr
    assert reason in run.stderr


@pytest.mark.parametrize(("length", "trees"), list(enumerate([1, 2, 7, 30, 143, 728], 1)))
def test_projective_trees_are_counted(grammar_parse, length, trees):
    assert grammar_parse(known.PROJECTIVE, "w " * length, "--count").stdout == f"{trees}\n"


def test_every_tree_is_listed_once_and_the_best_come_first(grammar_parse):
    every = grammar_parse(known.PROJECTIVE, "w " * 6).heads
    assert len(every) == len(set(every)) == 728
    assert grammar_parse(known.PROJECTIVE, "w " * 6, "--best", "5").heads == every[:5]


def test_the_language_is_exactly_as_many_a_then_b_then_c():
    parser = Parser(grammar=read_grammar(known.ABC), strict=True)
    short = {"".join(word) for length in range(1, 7) for word in product("abc", repeat=length)}
    ordered = {"a" * a + "b" * b + "c" * c for a, b, c in product(range(1, 6), repeat=3)}
    counts = {text: parser.open(list(text)).count().number for text in short | ordered}
    accepted = {text: count for text, count in counts.items() if count}
    assert accepted == {"a" * n + "b" * n + "c" * n: 1 for n in range(1, 6)}


def test_hosts_and_types_that_give_one_tree_make_one_analysis():
    grammar = r"""
        x: [#a]^↙d, [#b]^↙d
        y: [(#a|#b)?\m]
        z: [m\(#a|#b)?\S]^↖d, [m*\(#a|#b)*\S]^↖d
    """
    session = Parser(grammar=read_grammar(grammar), strict=True).open(["x", "y", "z"])
    assert [parse.heads for parse in session.analyses()] == [[3, 3, 0]]
    assert str(session.count()) == "1"
