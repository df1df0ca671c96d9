import textwrap

import pytest

from tests.parsing.segmentation.notation import cut, paragraphs

STORY = [
    ["Le verger"],
    [
        "Le vieux jardinier taillait les pommiers depuis l'aube, sans jamais lever les yeux vers la"
        " route.",
        "Sa voisine, Jeanne Morel, lui apporta peut-être un panier de noix et resta longtemps près"
        " de la barrière.",
        "Il ne dit rien.",
    ],
    [
        "Vers midi, le vent tourna et les premières gouttes tombèrent sur les feuilles encore"
        " tendres du grand cerisier.",
        "Fallait-il rentrer ?",
        "Ils attendirent ensemble sous l'auvent que l'averse veuille bien passer de l'autre côté.",
    ],
]
TEXTS = [" ".join(paragraph) for paragraph in STORY]


@pytest.mark.parametrize("between", ["\n", "\n\n", " \n\t", "\n \n\n", "\u2029", "\n\f"])
def test_word_processor_gives_a_paragraph_a_line(between):
    assert paragraphs(between.join(TEXTS)) == STORY


@pytest.mark.parametrize("between", ["\n\n", "\n"])
@pytest.mark.parametrize("width", [30, 45, 60, 72, 80, 100, 120])
def test_wrapped_text_reads_as_if_it_were_not(width, between):
    text = between.join(textwrap.fill(each, width) for each in TEXTS)
    assert cut(text) == cut("\n".join(TEXTS))
    assert between == "\n" or paragraphs(text) == STORY


def test_two_lines_may_be_wrapped_before_a_name():
    text = "Le vieux jardinier taillait les pommiers depuis l'aube avec sa voisine\nJeanne Morel."
    assert len(cut(text)) == 1
    assert len(cut("Le vieux jardinier\nJeanne Morel passait.")) == 2


def test_lines_are_not_wrapped_if_the_last_is_much_wider():
    assert len(cut("Les pommiers du vieux verger\net ceux du voisin\n" + STORY[1][0])) == 3


@pytest.mark.parametrize(
    "lines",
    [
        ["le chat dort", "il pleut."],
        ["il pleut", "tu prends ton manteau et on y va", "le train part dans une heure."],
        [" et ".join(["Le vent tourna vers midi"] * 6), "Il ne dit rien."],
    ],
)
def test_a_few_lines_that_lack_a_stop_are_not_taken_as_wrapped(lines):
    assert paragraphs("\n".join(lines)) == [lines]


def test_one_sentence_a_line():
    text = "\n\n".join("\n".join(paragraph) for paragraph in STORY)
    assert paragraphs(text) == STORY


def test_lines_need_no_punctuation_or_capitals():
    lines = ["il pleut encore", "tu viens ou pas", "je prends mon manteau et on y va", "bon"]
    assert paragraphs("\n".join(lines)) == [lines]


def test_a_rare_line_that_looks_like_two_sentences_is_one():
    lines = [f"Le train {number} part." for number in range(30)] + ["Il a lu Ah ! Quel été."]
    assert paragraphs("\n".join(lines)) == [lines]


def test_items_of_a_list_are_sentences():
    lines = ["Il faut :", "• une pelle", "• un seau", "1. creuser", "2. planter"]
    assert paragraphs("\n".join(lines)) == [lines]


def test_wrapping_puts_no_space_into_a_script_that_has_none():
    text = "我的猫每天早上都在窗户旁边看外面的小鸟。它不喜欢下雨的日子。" * 4
    assert paragraphs(textwrap.fill(text, 25), "zh") == paragraphs(text, "zh")


@pytest.mark.parametrize("text", ["", "\n", " \t\n\u00a0\u200b\n"])
def test_blank_text_has_no_sentence(text):
    assert cut(text) == []
