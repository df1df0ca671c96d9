"""A model's parser, under pins, in strict mode and beside a written grammar."""

from itertools import islice
from random import Random

import pytest

from parsing.errors import ContradictoryPins, NoAnalysis
from parsing.filling import fill
from parsing.library import Forbid, Parser, Require, read_grammar, write_grammar
from tests.parsing import held_out
from tests.parsing.chart.test_against_brute_force import obeys
from tests.parsing.held_out import SEEN, UNSEEN, forms_of, pins_of
from treebank.conll.sentence import Sentence
from treebank.conll.structure import cycle, nonprojective

CAT = ["Le", "chat", "dort", "."]


@pytest.fixture(scope="module")
def parser():
    return Parser(held_out.model())


def is_tree(heads):
    return heads.count(0) == 1 and not cycle(heads)


def random_tree(random, length):
    order = random.sample(range(1, length + 1), length)
    heads = {word: random.choice(order[:place] or [0]) for place, word in enumerate(order)}
    return [heads[word] for word in range(1, length + 1)]


def test_one_sentence_is_parsed_as_in_a_batch(parser):
    batch = [Sentence.from_forms(forms_of(sentence)) for sentence in UNSEEN]
    fill(parser, batch)
    for sentence in batch:
        assert parser.parse(forms_of(sentence)).conllu(with_grammar=False) == sentence.block()


def test_unseen_sentences_get_discontinuous_arcs_on_anchors_that_are_projective(parser):
    crossing = 0
    for sentence in UNSEEN:
        parse = parser.parse(forms_of(sentence))
        assert is_tree(parse.heads)
        assert not parse.fallback
        hosts = {word: anchor.host for word, anchor in parse.anchors.items()}
        assert not nonprojective([hosts.get(w, head) for w, head in enumerate(parse.heads, 1)])
        crossing += bool(nonprojective(parse.heads))
    assert crossing > 3


@pytest.mark.parametrize("alpha", [0, 1])
def test_pinning_a_gold_tree_gives_it_whatever_alpha(alpha):
    parser = Parser(held_out.model(), alpha=alpha)
    for sentence in UNSEEN:
        (parse,) = parser.open(forms_of(sentence)).analyses(pins := pins_of(sentence))
        assert obeys(parse.heads, parse.labels, pins)
        assert not parse.fallback
        assert set(parse.confidence) == {1}


@pytest.mark.parametrize("seed", range(4))
def test_the_chart_obeys_any_pins_that_some_tree_obeys(parser, seed):
    random, labels = Random(seed), [*held_out.model().labels, "never-seen"]
    for sentence in random.sample(UNSEEN, 25):
        session = parser.open(forms_of(sentence))
        heads = random_tree(random, length := len(session.words))
        wanted = random.choices(labels, k=length)
        first, pins = session.parse(), []
        for word in random.sample(range(1, length + 1), min(length, random.randint(1, 6))):
            head, label = heads[word - 1], wanted[word - 1]
            choices = [Require(word, head), Require(word, label=label), Require(word, head, label)]
            choices += [
                Forbid(word, first.heads[word - 1]),
                Forbid(word, label=first.labels[word - 1]),
            ]
            pins.append(random.choice([pin for pin in choices if obeys(heads, wanted, [pin])]))
        for parse in islice(session.analyses(pins), 3):
            assert is_tree(parse.heads)
            assert obeys(parse.heads, parse.labels, pins), (session.words, pins)
            assert not parse.fallback


def test_a_pin_moves_other_words_too(parser):
    session = parser.open(CAT)
    assert session.parse().heads == [2, 3, 0, 3]
    assert session.parse([Require(2, head=0)]).heads[2] == 2


def test_chosen_labels_hold_even_if_the_model_lacks_them(parser):
    parse = parser.open(CAT).parse(labels=[None, ["obj"], None, ["@fs", "@cm"]])
    assert parse.labels == ["det", "obj", "root", "@fs"]


def test_a_class_is_required_or_forbidden(parser):
    session = parser.open(CAT)
    assert session.parse().tags[2][0] == "VERB"
    assert session.parse([Require(3, word_class="ADJ")]).tags[2][0] == "ADJ"
    assert session.parse([Forbid(3, word_class="VERB")]).tags[2][0] != "VERB"


def test_a_contradiction_is_refused(parser):
    with pytest.raises(ContradictoryPins):
        parser.parse(CAT, [Require(1, head=0), Require(2, head=0)])


def test_the_best_trees_are_distinct_and_in_order(parser):
    most = 0
    for sentence in UNSEEN[:30]:
        parses = list(islice(parser.open(forms_of(sentence)).analyses(), 20))
        assert len({(*own.heads, *own.labels) for own in parses}) == len(parses)
        assert (scores := [own.score for own in parses]) == sorted(scores, reverse=True)
        most = max(most, len(parses))
    assert most == 20


def test_alternatives_are_other_attachments_that_the_pins_allow(parser):
    offered = 0
    for sentence in UNSEEN[:30]:
        session = parser.open(forms_of(sentence))
        parse = session.parse([Forbid(1, barred := session.parse().heads[0])])
        assert barred not in [own.head for own in parse.alternatives[0]]
        for head, label, sure, others in zip(
            parse.heads, parse.labels, parse.confidence, parse.alternatives, strict=True
        ):
            assert (head, label) not in [own[:2] for own in others]
            assert sure + sum(own.probability for own in others) <= 1.0001
            offered += len(others)
    assert offered > 100


def test_a_tree_outside_the_grammar_is_backed_off_or_in_strict_mode_refused(parser):
    pins = [Require(2, head=4, label="nsubj")]
    assert 4 in parser.parse(CAT, pins).backoff
    assert not parser.parse(CAT).backoff
    with pytest.raises(NoAnalysis, match="fragments"):
        Parser(held_out.model(), strict=True).parse(CAT, pins)


def test_strict_mode_licenses_every_training_tree():
    strict = Parser(held_out.model(), strict=True)
    for sentence in SEEN:
        parse = strict.parse(forms_of(sentence), pins := pins_of(sentence))
        assert obeys(parse.heads, parse.labels, pins)
        assert not parse.backoff


def test_the_text_of_an_induced_grammar_gives_the_same_analyses():
    induced = held_out.model().grammar
    one, other = Parser(grammar=induced), Parser(grammar=read_grammar(write_grammar(induced)))
    for sentence in sorted(SEEN, key=lambda own: len(own.words))[:20]:
        labels = [[pin.label] for pin in pins_of(sentence)]
        sessions = [own.open(forms_of(sentence)) for own in (one, other)]
        first, second = (list(islice(own.analyses(labels=labels), 50)) for own in sessions)
        assert first
        assert first == second


def test_a_written_grammar_outranks_the_model_where_it_applies(parser):
    written = read_grammar(
        "root root\nle: [nsubj/fixed]\nchat: [fixed]\ndort: [nsubj\\root/punct]\n.: [punct]"
    )
    both = Parser(held_out.model(), written)
    assert both.parse(CAT).heads == [3, 1, 0, 3]
    other = ["Il", "a", "vu", "la", "mer"]
    assert both.parse(other).heads == parser.parse(other).heads
    with pytest.raises(NoAnalysis):
        Parser(held_out.model(), written, combine=False, strict=True).parse(other)


def test_an_exported_grammar_used_as_a_written_one_changes_no_tree_that_it_licenses(parser):
    model = held_out.model()
    both = Parser(model, read_grammar(write_grammar(model.grammar)))
    before = [parser.parse(forms_of(sentence)) for sentence in UNSEEN]
    licensed = [parse for parse in before if not parse.backoff]
    assert len(licensed) > 10
    for parse in licensed:
        assert both.parse(parse.words).conllu(with_grammar=False) == parse.conllu(
            with_grammar=False
        )


def test_a_written_grammar_beside_a_model_lists_each_analysis_once_and_obeys_labels():
    written = read_grammar(
        "root root\nle: [(det|own)]\nchat: [(det|own)?\\nsubj]\n"
        "dort: [nsubj\\(det|own)?\\root/punct]\n.: [punct]"
    )
    session = Parser(held_out.model(), written, strict=True).open(CAT)
    found = [(parse.heads[0], parse.labels[0]) for parse in session.analyses()]
    assert found[0] == (2, "det")
    assert sorted(found) == [(2, "det"), (2, "own"), (3, "det"), (3, "own")]
    assert session.count() == (4, True)
    assert session.parse(labels=[["own"], None, None, None]).labels[0] == "own"


@pytest.mark.parametrize("length", [1, 300, 1000, 3000])
@pytest.mark.parametrize("text", ["la", ",", "qu' en a -t-il dit de plus que ne pas"])
def test_any_words_get_a_tree(parser, text, length):
    sentence = Sentence.from_forms((text.split() * length)[:length])
    fill(parser, [sentence])
    assert is_tree([pin.head for pin in pins_of(sentence)])
