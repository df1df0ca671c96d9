import pytest

from parsing.grammar import starters
from parsing.library import NoAnalysis, Parser, Require, read_grammar
from tests.parsing.grammar import known

SMALL = r"""
    le: [det]
    chat: [det\(pred|a-obj)]
    dort: [pred\S]
    voit: [pred\S/a-obj]
    vite: [circ]
"""


def refusal(grammar, sentence, labels=()):
    session = Parser(grammar=read_grammar(grammar), strict=True).open(sentence.split())
    with pytest.raises(NoAnalysis) as caught:
        session.parse(labels=labels)
    return str(caught.value), caught.value.fragments


def test_a_word_that_lacks_an_argument_is_named_with_the_largest_fragments():
    message, fragments = refusal(SMALL, "le chat voit")
    assert r"Word 3, “voit”, fits none of its types: [pred\S/a-obj]" in message
    assert message.endswith("The largest fragments: [le chat] [voit]")
    assert (fragments.backoff, fragments.heads) == ([3], [2, None, None])
    assert fragments.labels == ["det", "_", "_"]


def test_a_word_without_a_type_takes_all_the_blame():
    message, fragments = refusal(SMALL, "le chat voit le chien")
    assert "Word 5, “chien”, has no type." in message
    assert (message.count("Word "), fragments.backoff) == (1, [5])


def test_a_word_that_nothing_takes_is_named():
    message, fragments = refusal(SMALL, "le chat dort vite")
    assert "Word 4, “vite”, finds no word to take it as: circ." in message
    assert fragments.backoff == [4]
    assert message.endswith("[le chat dort] [vite]")


def test_a_label_that_the_word_cannot_have_is_answered_with_those_that_it_can():
    message, fragments = refusal(SMALL, "le chat dort", [None, ["subj"], None])
    assert "Word 2, “chat”, has no type with the label chosen for it." in message
    assert "It can be: pred, a-obj." in message
    assert "Other pins or labels might allow one." in message
    assert fragments.backoff == [2]


@pytest.mark.parametrize(
    ("grammar", "sentence", "blame"),
    [
        (
            known.COMPARATIVE + "big: [compar]",
            "this deal brought big problems than profits .",
            "Word 6, “than”, has ↘comp-conj, and no word on that side has ↗comp-conj",
        ),
        (
            known.CLITICS + r"a: [#↙clit-dobj\pred\S/aux]",
            "elle la a donnée",
            "Word 4, “donnée”, has ↖clit-iobj, and no word on that side has ↙clit-iobj",
        ),
    ],
    ids=["no governor", "no dependent"],
)
def test_an_unpaired_valency_is_named(grammar, sentence, blame):
    assert blame in refusal(grammar, sentence)[0]


def test_the_words_of_a_cycle_block_it():
    assert sorted(refusal(known.CYCLE, "x y z")[1].backoff) == [1, 2]


def test_long_types_are_told_by_their_classes():
    message, _ = refusal(starters.text("fr"), "Il veut dort .")
    assert "Word 3, “dort”, fits none of the types that it has as <Vi>." in message


def test_only_the_first_blocking_words_are_listed():
    message, fragments = refusal(SMALL, "x " * 30)
    assert (message.count("has no type"), len(fragments.backoff)) == (10, 30)
    assert "In all, 30 words block it." in message


def test_the_default_mode_backs_off_where_strict_mode_refuses():
    parse = Parser(grammar=read_grammar(SMALL)).parse(["le", "chat", "voit"])
    assert (parse.heads, parse.backoff) == ([2, 3, 0], [3])


def test_fragments_keep_their_discontinuous_arcs():
    message, fragments = refusal(known.CLITICS, "elle la lui a donnée elle")
    assert message.endswith("[elle la lui a donnée] [elle]")
    assert fragments.heads == [4, 5, 5, None, 4, None]
    assert {word: anchor.host for word, anchor in fragments.anchors.items()} == {2: 4, 3: 4}


def test_a_verb_that_lacks_an_argument_is_blamed_rather_than_the_full_stop():
    grammar = SMALL + r"rit: [pred\S/@fs], [pred\conj/a-obj]" + "\n.: [@fs]"
    assert refusal(grammar, "le chat rit le chat .")[1].backoff == [3]


def test_the_back_off_gives_an_unlisted_word_the_label_that_its_neighbours_ask_for():
    parse = Parser(grammar=read_grammar(SMALL)).parse(["le", "chat", "voit", "le", "chien"])
    assert (parse.heads, parse.labels[4], parse.backoff) == ([2, 3, 0, 5, 3], "a-obj", [5])


def test_a_class_pin_that_leaves_no_type_is_named():
    with pytest.raises(
        NoAnalysis, match="Word 2, “chat”, has no type in the classes that its pins"
    ):
        Parser(grammar=read_grammar(SMALL), strict=True).parse(
            ["le", "chat", "dort"], [Require(2, word_class="N")]
        )
