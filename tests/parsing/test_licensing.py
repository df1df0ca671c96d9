import pytest

from parsing.grammar.induction import induce, usages
from parsing.grammar.reading import read
from parsing.grammar.writing import entries, write, write_type
from parsing.licensing import Judge
from tests.parsing.small_grammars import FIRST, SECOND
from tests.samples import CAT, END, WIND, chain
from treebank.conll import reader
from treebank.conll.sentence import Sentence


def judged(grammar, conllu):
    return Judge(read(grammar))(Sentence.from_block(conllu[:-1]).words)


def test_a_licensed_tree_names_the_type_of_each_word():
    judgement, types = judged(FIRST, END), entries(read(FIRST))
    assert judgement.licensed
    assert [(word, write_type(types[n - 1][1])) for n, word in judgement.uses] == [
        (1, "[nsubj]"),
        (2, "[#en]^↙nmod"),
        (3, r"[#en?\nsubj\root/punct?/advmod?/obj?]"),
        (4, "[det]"),
        (5, r"[det\(nsubj|obj)]^↖nmod?"),
    ]


def test_a_word_uses_only_its_best_tier():
    grammar = "root dep\nw: [dep/dep]\ntier 2\nw: [dep/dep*]"
    assert judged(grammar, chain("w w")).uses == [(1, 1), (2, 2)]


def test_a_type_is_named_though_a_looping_valency_is_left_out_of_it():
    grammar = FIRST.replace("[#en]^↙nmod", "[#en]^↙nmod↖nmod*")
    assert (5, 2) in judged(grammar, END).uses


@pytest.mark.parametrize(
    ("grammar", "tree", "reason"),
    [
        (FIRST, WIND, "Word 3, “de”, has no type. It needs [case]"),
        (FIRST, WIND, r"Word 5, “vent”, has no type with the label obl. It needs [det\case\obl]"),
        (FIRST.replace("root root", ""), CAT, "the grammar lacks the line “root root”"),
        (
            FIRST.replace("/advmod?", ""),
            CAT,
            r"fits none of its types. It needs [nsubj\root/punct/advmod]",
        ),
        (
            SECOND,
            END,
            r"Word 5, “fin”, has no type with the valency ↖nmod. It needs [det\obj]^↖nmod",
        ),
    ],
)
def test_a_refusal_says_which_type_a_word_needs(grammar, tree, reason):
    judgement = judged(grammar, tree)
    assert judgement.licensed is False
    assert reason in judgement.reason


def test_a_refusal_blames_no_word_that_has_its_type():
    reason = judged(SECOND, END).reason
    assert [line[:6] for line in reason.splitlines()] == ["Word 5"]


def test_a_tree_too_long_for_the_chart_is_undecided_and_not_refused():
    judgement = judged("root dep\nw: [dep/dep?]", chain("w " * 501))
    assert (judgement.licensed, "500 words" in judgement.reason) == (None, True)


@pytest.mark.long
@pytest.mark.parametrize(
    "pattern",
    [
        "UD_French-Sequoia/*-train.conllu",
        "SUD_French-Sequoia/*-train.conllu",
        "UD_French-ParisStories/*-train.conllu",
        "UD_Latin-Perseus/*-train.conllu",
        "UD_English-EWT/*-dev.conllu",
        "NDT-two-annotators/odin-*.conll",
        "NDT-two-annotators/thor-*.conll",
        # These two have no other file. Nothing is tuned or scored on them.
        "UD_Arabic-PUD/*.conllu",
        "UD_Vietnamese-VTB/*.conllu",
    ],
)
def test_an_induced_grammar_read_from_its_text_licenses_its_own_trees(corpora, pattern):
    trees = {}
    for path in corpora.glob(pattern):
        with path.open("rb") as stream:
            for block in reader.read(stream, name=path.name):
                if not block.outline.fault:
                    trees[f"{path.name}:{block.line}"] = Sentence.from_block(block.conllu).words
    assert trees
    judge = Judge(read(write(induce(own for tree in trees.values() for own in usages(tree)))))
    judgements = {place: judge(tree) for place, tree in trees.items()}
    assert {place: own.reason for place, own in judgements.items() if not own.licensed} == {}
    for place, own in judgements.items():
        assert {word for _, word in own.uses} == {*range(1, len(trees[place]) + 1)}, place
