import copy
import itertools
import random

import pytest

from parsing.filling import Filling, fill
from parsing.grammar.reading import read
from parsing.keeping import KEEPABLE
from parsing.parser import Parser
from parsing.tagsets import table as tables
from tests.parsing import held_out
from tests.parsing.trained import Trained, column, command, typed
from treebank.conll.faults import fault
from treebank.conll.sentence import (
    COLUMNS,
    DEPREL,
    DEPS,
    FEATS,
    HEAD,
    LEMMA,
    MISC,
    UPOS,
    XPOS,
    Sentence,
)


def filled(sentences, *keep, **parser):
    sentences = copy.deepcopy(sentences)
    done = fill(Parser(held_out.model(), **parser), sentences, Filling(keep))
    return sentences, list(done.derivations)


def right(sentences, number):
    pairs = zip(sentences, held_out.UNSEEN, strict=True)
    return sum(
        a[number] == b[number] for s, t in pairs for a, b in zip(s.words, t.words, strict=True)
    )


@pytest.mark.parametrize("name", ["lemma", "upos", "feats", "head", "deprel"])
def test_a_full_column_comes_back_whole_in_a_sound_tree(name):
    sentences, _ = filled(held_out.UNSEEN, name)
    number = COLUMNS.index(name)
    assert right(sentences, number) == right(held_out.UNSEEN, number)
    assert right(filled(held_out.UNSEEN)[0], number) < right(sentences, number)
    assert not any(map(fault, sentences))


@pytest.mark.parametrize(("kept", "helped"), [("upos", FEATS), ("upos", HEAD), ("head", DEPREL)])
def test_a_kept_column_helps_with_the_others(kept, helped):
    assert right(filled(held_out.UNSEEN, kept)[0], helped) > right(
        filled(held_out.UNSEEN)[0], helped
    )


def test_a_few_cells_stay_and_the_rest_agree_with_them():
    given = typed("Il la ferme .", upos="_ DET NOUN _", head="_ _ _ 1", lemma="lui _ _ _")
    (sentence,), _ = filled([given], "lemma", "upos", "head")
    assert column(sentence, UPOS) == ["PRON", "DET", "NOUN", "PUNCT"]
    assert column(sentence, LEMMA)[:2] == ["lui", "le"]
    assert "PronType=Art" in sentence.rows[1][FEATS]
    assert (sentence.rows[3][HEAD], fault(sentence)) == ("1", "")


@pytest.mark.parametrize("also", [(), ("head",)])
def test_tags_and_labels_that_the_model_lacks_stay_and_cost_nothing(also):
    given = typed("Les chats dorment .", upos="D N V PONCT", deprel="_ suj _ _", head="2 _ _ _")
    (sentence,), _ = filled([given], "upos", "deprel", *also)
    (free,), _ = filled([given])
    assert column(sentence, UPOS) == column(given, UPOS)
    assert (sentence.rows[1][DEPREL], fault(sentence)) == ("suj", "")
    assert sentence.rows[0][FEATS] == free.rows[0][FEATS] != "_"


@pytest.mark.parametrize(
    ("heads", "problem"),
    [
        ("2 1 _ _", "words 1, 2 form a cycle"),
        ("1 _ _ _", "word 1 is its own head"),
        ("0 _ 0 _", "words 1, 3 are all roots"),
        ("2 1 4 3", "form a cycle"),
    ],
)
def test_heads_that_make_no_tree_stay_and_are_reported(heads, problem):
    sound = typed("Il dort .", head="2 _ _")
    sentences, (bad, good) = filled([typed("Les chats dorment .", head=heads), sound], "head")
    found = column(sentences[0], HEAD)
    assert all(given in ("_", own) for given, own in zip(heads.split(), found, strict=True))
    assert "_" not in found + column(sentences[0], DEPREL)
    assert problem in bad["refusal"]
    assert "refusal" not in good


@pytest.mark.parametrize("labels", ["root _ root _", "det det det det", "root root root root"])
def test_any_kept_labels_give_a_tree(labels):
    (sentence,), _ = filled([typed("Les chats dorment .", deprel=labels)], "deprel")
    assert not fault(sentence)


@pytest.mark.parametrize("seed", range(4))
def test_any_kept_cells_stay_in_any_mode(seed):
    chance = random.Random(seed)
    grammar = read("unknown <N>\n<N>: [x*\\(S|x)/x*]\n<NOUN>: [obj]\n<NOUN> = ferme\nla: [x]")
    table = tables.read("class\txpos\tupos\nNOUN\tNC\tNOUN\n_\tV\tVERB")
    model = held_out.model()
    parsers = [
        Parser(*own, strict=strict)
        for own in ((model,), (model, grammar), (None, grammar))
        for strict in (False, True)
    ]
    values = {
        LEMMA: ["a b"],
        UPOS: ["NOUN", "VERB", "N", "a b"],
        XPOS: ["N", "V", "NOUN", "a b"],
        FEATS: ["Number=Plur", "odd"],
        HEAD: list("012345"),
        DEPREL: ["root", "S", "x", "obj", "odd", "a b", "#x"],
    }
    for parser in parsers * 5:
        given = typed("Il la ferme bien .")
        for word, (number, cells) in itertools.product(given.rows, values.items()):
            word[number] = chance.choice([*cells, *"_" * chance.choice([0, 8])])
        keep = chance.sample(KEEPABLE, chance.randint(1, 6))
        how = Filling(keep, chance.random() < 0.5, chance.choice([None, table]))
        done = fill(parser, [sentence := copy.deepcopy(given)], how)
        for number in map(COLUMNS.index, keep):
            pairs = zip(column(given, number), column(sentence, number), strict=True)
            assert all(old in ("_", new) for old, new in pairs)
        assert not fault(sentence) or done.refusals


def test_a_tree_that_is_kept_whole_keeps_its_enhanced_layer():
    given = typed("Il dort", head="2 0", deprel="nsubj root", deps="2.1:nsubj 0:root")
    given.rows.append(["2.1", "dort", *"______", "2:conj", "_"])
    (whole,), _ = filled([given], "head", "deprel")
    assert [row[DEPS] for row in whole.rows] == ["2.1:nsubj", "0:root", "2:conj"]
    (new,), _ = filled([given], "head")
    assert [row[DEPS] for row in new.rows] == ["_", "_"]


def test_kept_tags_do_not_shut_out_a_grammar_with_other_classes():
    grammar = read("<PN>: [pred]\n<PN> = il\ndort: [pred\\S]\n<VERB>: [S]")
    given = typed("Il dort", upos="PRON VERB")
    (sentence,), (derivation,) = filled(
        [given], "upos", grammar=grammar, strict=True, combine=False
    )
    assert (column(sentence, DEPREL), derivation.get("refusal")) == (["pred", "S"], None)


def test_parse_keeps_the_columns_of_conllx(db, tmp_path):
    grove = Trained(tmp_path, [typed("Il dort")])
    grove.file = tmp_path / "old.conll"
    grove.file.write_text(
        "1\tIl\til\tCL\tCLS\tn=s\t2\tsuj\t2\tsuj\n2\tdort\t_\tV\tV\tm=ind\t0\troot\t0\troot\n\n"
    )
    (tags,) = grove.parse("--keep", "upos,xpos,feats")
    assert tags.rows[0][UPOS:HEAD] == ["CL", "CLS", "n=s"]
    assert tags.rows[0][DEPREL] in held_out.model().labels
    assert tags.rows[0][DEPS:] == ["_", "_"]
    (tree,) = grove.parse("--keep", "head,deprel")
    assert tree.rows[0][UPOS : XPOS + 1] == ["PRON", "_"]
    assert (tree.rows[0][DEPREL], tree.rows[0][MISC]) == ("suj", "PHead=2|PDeprel=suj")


def test_preannotate_keeps_columns_and_reports_a_cycle(db, tmp_path):
    grove = Trained(tmp_path, [typed("Il dort", head="2 1"), typed("Elle rit", head="0 1")])
    command("settings", "grove", "--keep", "head")
    result, (cyclic, odd) = grove.preannotate()
    assert "1 sentence got no whole tree" in result["notices"][0]
    assert "words 1, 2 form a cycle" in cyclic.derivation["refusal"]
    assert column(Sentence.from_block(odd.conllu), HEAD) == ["0", "1"]
    assert column(grove.parse("--keep", "none")[1], HEAD) == ["2", "0"]


def test_parse_says_which_sentences_got_no_whole_tree(db, tmp_path):
    grove = Trained(tmp_path, [typed("Elle rit"), typed("Il dort", head="2 1")])
    _, notices = command("parse", "grove", grove.file, "--keep", "head")
    assert "1 sentence got no whole tree" in notices
    assert "words 1, 2 form a cycle" in notices
