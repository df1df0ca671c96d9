from itertools import combinations, pairwise
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from treebank.conll.sentence import DEPREL, HEAD, UPOS, Sentence
from treebank.drawing import draw
from treebank.drawing.layout import lay_out

CLITIC = "Elle en a goûté la moitié", [4, 6, 4, 0, 6, 4]


def sentence(text, heads, label="dep"):
    made = Sentence.from_forms(text.split())
    for row, head in zip(made.rows, heads, strict=True):
        row[HEAD], row[DEPREL] = str(head), label
    return made


def find(svg, kind):
    return [e for e in ElementTree.fromstring(svg).iter() if kind in e.get("class", "").split()]


def words_with(svg, kind):
    return [int(arc.get("data-word")) for arc in find(svg, kind)]


def test_every_word_has_an_arc_from_its_head():
    assert [int(arc.get("data-head")) for arc in find(draw(sentence(*CLITIC)), "arc")] == CLITIC[1]


def test_only_discontinuous_arcs_are_dashed():
    arcs = find(draw(sentence(*CLITIC)), "arc")
    assert [arc.get("data-word") for arc in arcs if arc[0].get("stroke-dasharray")] == ["2"]


def test_anchors_are_drawn_only_when_given():
    assert not find(draw(sentence(*CLITIC)), "anchor")
    assert len(find(draw(sentence(*CLITIC), anchors=[[2, 4]]), "anchor")) == 1


def test_the_sentence_is_the_accessible_name():
    root = ElementTree.fromstring(draw(sentence(*CLITIC)))
    assert (root.get("role"), root[0].text) == ("img", CLITIC[0])


def test_arabic_runs_right_to_left_despite_a_latin_name():
    places = [float(e.get("x")) for e in find(draw(sentence("IBM شركة كبيرة", [2, 0, 2])), "form")]
    assert places == sorted(places, reverse=True)


def test_a_partial_tree_shows_its_headless_words_and_blames_no_arc():
    svg = draw(sentence("il ne dort pas", [3, "_", 0, 99]))
    assert words_with(svg, "projective") == [1, 3]
    assert len(find(svg, "headless")) == 2


def test_a_cycle_is_set_apart():
    assert words_with(draw(sentence("a b c d", [2, 3, 2, 0])), "cyclic") == [2, 3]
    assert words_with(draw(sentence("a b", [1, 0])), "cyclic") == [1]


def test_a_multiword_token_lies_under_its_words():
    made = sentence("de le pain", [3, 3, 0])
    made.rows.insert(0, ["1-2", "du", *"_" * 8])
    svg = draw(made)
    (token,), (first, second, _) = find(svg, "token"), find(svg, "form")
    assert token.text == "du"
    assert float(first.get("x")) < float(token.get("x")) < float(second.get("x"))


def test_markup_and_control_characters_stay_text():
    made = sentence("<script>&amp; a\x01b", [0, 1], label='"><b>')
    made.rows[0][UPOS] = "</svg>"
    svg = draw(made)
    assert [form.text for form in find(svg, "form")] == ["<script>&amp;", "a\ufffdb"]
    assert find(svg, "label")[0].text == '"><b>'
    assert find(svg, "tag")[0].text == "</svg>"


@given(st.data(), st.integers(2, 80))
def test_no_label_meets_another_label_or_an_upright(data, length):
    words = range(1, length + 1)
    heads = {word: data.draw(st.integers(1, length)) for word in words}
    heads = {word: head for word, head in heads.items() if head != word}
    labels = {word: data.draw(st.integers(5, 150)) for word in heads}
    widths = [data.draw(st.integers(20, 120)) for _ in words]

    layout = lay_out(widths, heads, labels)

    for left, right in pairwise(words):
        room = layout.centres[right] - layout.centres[left]
        assert room > (widths[left - 1] + widths[right - 1]) / 2
    uprights = [x for arc in layout.arcs.values() for x in (arc.start, arc.end)]
    for word, arc in layout.arcs.items():
        assert min(arc.start, arc.end) < arc.label < max(arc.start, arc.end)
        assert all(abs(x - arc.label) > labels[word] / 2 for x in uprights)
    for one, other in combinations(layout.arcs.values(), 2):
        if one.level == other.level:
            (_, end), (start, _) = sorted(sorted((arc.start, arc.end)) for arc in (one, other))
            assert end <= start
