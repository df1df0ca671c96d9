import io
from itertools import permutations, product
from pathlib import Path

import pytest
from udtools import udeval

from benchmarks.raw_text import raw_text
from parsing.segmentation.segmenter import Segmenter
from tests.parsing.segmentation.notation import cut, gold, sentences
from treebank.conll.reader import read
from treebank.conll.sentence import DEPREL, DEPS, HEAD, ID, MISC, Sentence
from treebank.site import demo

NOUNS = ["chat", "chien", "loup", "merle", "renard", "hibou"]


def trees_of(*paths):
    files = (read(io.BytesIO(path.read_bytes()), name=path.name) for path in paths)
    return [Sentence.from_block(block.conllu) for file in files for block in file]


def demo_trees():
    return trees_of(*sorted(Path(demo.__file__).parent.glob("gold-*.conllu")))


def trained(language, text, tokens, fillers=NOUNS):
    pairs = list(permutations(fillers, 2))
    return Segmenter.train([gold(text.format(*p), tokens.format(*p)) for p in pairs], language)


def without_spacing(tree):
    return Sentence([], [[*row[:MISC], "_"] for row in tree.rows])


def as_conllx(tree):
    return Sentence([], without_spacing(tree).words)


def test_no_tree_leaves_the_rules():
    assert cut("A-t-il bu au lac ? Oui.", Segmenter.train([], "fr")) == cut(
        "A-t-il bu au lac ? Oui."
    )


def test_language_is_found_in_the_trees():
    assert Segmenter.train(demo_trees()).language == "fr"


def test_elision_of_a_language_without_rules_is_learnt():
    words = ["amico", "uomo", "anno", "orso", "albero"]
    segmenter = trained("it", "Vedo l'{} dell'{}.", "Vedo|l'|{}|dell'=di+l'|{}|.", words)
    assert cut("Amo l'estate dell'isola.", segmenter) == ["Amo|l'|estate|di+l'|isola|."]


def test_treebank_that_keeps_contractions_whole_is_followed():
    segmenter = trained("fr", "Le {} parle au {}.", "Le|{}|parle|au|{}|.")
    assert cut("Il vient du bois.", segmenter) == ["Il|vient|du|bois|."]


def test_treebank_that_cuts_at_hyphens_is_followed():
    segmenter = trained("fr", "Un {}-{} dort.", "Un|{}|-|{}|dort|.")
    assert cut("Le porte-plume tombe.", segmenter) == ["Le|porte|-|plume|tombe|."]


def test_sentences_that_end_at_a_semicolon_are_learnt():
    trees = [gold(f"le {a} voit {b} ;", f"le|{a}|voit|{b}|;") for a, b in product(NOUNS, NOUNS)]
    segmenter, line = Segmenter.train(trees * 3, "fr"), "le cerf boit ; le faon dort ;\n"
    assert len(cut(line, segmenter)) == 2
    # Without capitals, only the segmenter can tell that these lines are paragraphs.
    assert len(cut(line * 10, segmenter)) == 20


def test_words_with_spaces_are_learnt():
    words = ["sinh viên", "Hà Nội", "mèo", "thành phố", "nhà", "giáo viên"]
    segmenter = trained("vi", "Tôi thích {} và {}.", "Tôi|thích|{}|và|{}|.", words)
    assert cut("Anh gặp sinh viên ở Hà Nội.", segmenter) == ["Anh|gặp|sinh viên|ở|Hà Nội|."]


def test_words_of_a_script_without_spaces_are_learnt():
    words = ["学生", "猫", "北京", "老师", "书", "图书馆"]
    segmenter = trained("zh", "我喜欢{}和{}。", "我|喜欢|{}|和|{}|。", words)
    assert cut("老师喜欢图书馆。猫和学生。", segmenter) == ["老师|喜欢|图书馆|。", "猫|和|学生|。"]


def test_clitics_inside_a_word_are_learnt():
    words = ["الولد", "القط", "البيت", "الكتاب", "الرجل", "الباب"]
    segmenter = trained("ar", "وجد {} و{}.", "وجد|{}|و+{}|.", words)
    assert cut("وجد القلم والدفتر.", segmenter) == ["وجد|القلم|و+الدفتر|."]


@pytest.mark.parametrize("form", [lambda tree: tree, without_spacing, as_conllx])
@pytest.mark.parametrize("count", [1, 10, 200])
def test_few_or_unspaced_trees_do_not_unlearn_the_rules(count, form):
    segmenter = Segmenter.train(list(map(form, demo_trees()[:count])), "fr")
    text = "M. Roy a-t-il vu l'arc-en-ciel du matin (à 6,5 km) ? « Des amis, dit-il, ont ri. »"
    assert cut(text, segmenter) == cut(text)


def test_unspaced_trees_do_not_unlearn_hyphens():
    trees = [
        gold(f"A {a} - like x-{b} .", f"A|{a}|-|like|x-{b}|.") for a, b in product(NOUNS, NOUNS)
    ]
    assert cut("A well-known cat.", Segmenter.train(trees, "en")) == ["A|well|-|known|cat|."]


def scores(segmenter, path):
    """Words and sentences, by the official scorer."""

    def loaded(trees):
        for tree in trees:
            for word in tree.words:
                word[HEAD], word[DEPREL], word[DEPS] = str(int(word[ID]) - 1), "dep", "_"
        return udeval.load_conllu(io.StringIO("".join(f"{t.block()}\n" for t in trees)), "", {})

    found = udeval.evaluate(loaded(trees_of(path)), loaded(sentences(raw_text(path), segmenter)))
    return 100 * found["Words"].f1, 100 * found["Sentences"].f1


@pytest.mark.long
@pytest.mark.parametrize("name", ["Sequoia", "ParisStories"])
def test_french_treebanks_from_raw_text(corpora, name):
    stem = corpora / f"UD_French-{name}" / f"fr_{name.lower()}-ud"
    trees, dev = trees_of(Path(f"{stem}-train.conllu")), Path(f"{stem}-dev.conllu")
    words, ends = scores(Segmenter.train(trees, "fr"), dev)
    assert (words >= 99.1, ends >= 87.5) == (True, True)
    ruled = scores("fr", dev)
    for some in trees[:10], trees[:100], map(without_spacing, trees), map(as_conllx, trees):
        words, ends = scores(Segmenter.train(list(some), "fr"), dev)
        assert (words >= ruled[0] - 0.05, ends >= ruled[1] - 0.5) == (True, True)
