import io
import random
import tracemalloc
import unicodedata
from itertools import repeat

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from parsing.segmentation.layout import MOST_BLANKS, WINDOW
from parsing.segmentation.segmenter import MOST_CHARACTERS, MOST_TOKENS, Segmenter
from parsing.segmentation.stream import segment
from parsing.segmentation.stretch import visible
from tests.parsing.segmentation.notation import cut, gold, sentences
from tests.parsing.segmentation.test_rules import UNITS
from treebank.conll import reader
from treebank.conll.spacing import rebuild, tokens_of
from treebank.errors import FileError

PIECES = [
    *["le", "chat", "Il", "du", "des", "l'", "-t-il", "M.", "10", "000", "n't", "que"],
    *["pomme de terre", "http://example.org/", "猫", "。", "نعم"],
    *'.!?,«»"()-_#|\\=…’',
    *["\u0301", "\u200d", "\u00ad", "\u200b", "\ufeff", "\u00a0", "\u2028", "\x1f", "\t", "\n\n"],
    *[" "] * 14,
    *["\n"] * 3,
]
CHARACTERS = st.characters(exclude_categories=["Cs"], exclude_characters="\r\0")
TEXTS = st.lists(st.sampled_from(PIECES) | CHARACTERS, max_size=50).map("".join)
TRAINED = Segmenter.train(
    [gold("le chat du lechat猫猫 . Il", "le chat|du=de+le|le+chat|猫猫|.|Il")] * 20, "fr"
)


def assert_faithful(text, found):
    """The text can be rebuilt, with a last line end, and the blocks are clean CoNLL-U."""
    text = unicodedata.normalize("NFC", text)
    assert rebuild(found) in ((text, text + "\n") if visible(text) else ("",))
    assert all(each.spell() == each.metadata("text") for each in found)
    blocks = [each.block() for each in found]
    data = "".join(f"{block}\n" for block in blocks).encode()
    assert [each.conllu for each in reader.read(io.BytesIO(data), name="a.conllu")] == blocks


@settings(max_examples=400, deadline=None)
@given(TEXTS, st.sampled_from(["fr", "en", "la", TRAINED]))
@example(" \n le \u00ad\u200b chat\u00ad", "fr")
def test_text_can_be_rebuilt(text, segmenter):
    assert_faithful(text, sentences(text, segmenter, units=UNITS))


@settings(max_examples=200, deadline=None)
@given(TEXTS, st.sampled_from(["fr", "en", TRAINED]), st.sampled_from(["fr", "", TRAINED]))
def test_earlier_cuts_outlive_their_segmenter(text, first, second):
    earlier = [each.block() for each in sentences(text, first)]
    assert [each.block() for each in sentences(text, second, earlier=earlier)] == earlier


@settings(max_examples=100, deadline=None)
@given(TEXTS, TEXTS, TEXTS)
def test_edited_text_can_be_rebuilt(start, old, new):
    earlier = [each.block() for each in sentences(start + old + start, TRAINED)]
    assert_faithful(start + new + start, sentences(start + new + start, earlier=earlier))


@pytest.mark.parametrize("left_out", ["", "\n\u2028", "\n\u2028 \t\u00a0\x1f"])
def test_long_text_is_the_same_however_it_comes(left_out):
    pieces = [piece for piece in PIECES if not set(piece) & set(left_out)]
    text = "".join(random.Random(0).choices(pieces, k=WINDOW + WINDOW // 2))
    assert len(text) > 2 * WINDOW
    whole = sentences(text)
    assert_faithful(text, whole)
    assert sentences([text[at : at + 999] for at in range(0, len(text), 999)]) == whole
    assert sentences(text, "en", earlier=[each.block() for each in whole]) == whole


def test_no_sentence_is_cut_where_a_window_ends():
    count = 3 * WINDOW // 30
    assert cut("Le chat du voisin dort encore. " * count) == count * [
        "Le|chat|de+le|voisin|dort|encore|."
    ]


@pytest.mark.parametrize("piece", ["mot ", "mot, ", "a", "a-", "1 000 ", "http://a"])
def test_endless_sentence_is_cut(piece):
    text = piece * (30_000 // len(piece))
    found = sentences(text)
    assert_faithful(text, found)
    assert max(len(tokens_of(each)) for each in found) <= MOST_TOKENS
    assert max(len(each.spell()) for each in found) <= MOST_CHARACTERS


@pytest.mark.parametrize("piece", ["Anticonstitutionnellement parlé. ", "a" * 33])
def test_memory_does_not_grow_with_one_enormous_line(piece):
    def peak(windows):
        segmenter = Segmenter.for_language("fr")
        tracemalloc.start()
        for _ in segment(segmenter, repeat(piece * (WINDOW // 33), windows), name="a.txt"):
            pass
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(16) < 1.3 * peak(4)


def test_sentences_know_their_line_and_number():
    text = "\nIl dort. Elle\u00a0lit.\n\n\nOn rit."
    found = list(segment(Segmenter.for_language("fr"), [text], name="mon récit.txt"))
    assert [(each.line, each.words) for each in found] == [(2, 3), (2, 3), (5, 3)]
    assert "# sent_id = mon_récit-3\n" in found[2].conllu


def test_endless_blank_is_refused_with_its_line():
    with pytest.raises(FileError, match=r"line 2.*blank characters"):
        sentences("Un.\nDeux." + " " * (MOST_BLANKS + 1) + "Trois.")
