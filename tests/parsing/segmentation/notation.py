"""A short way to write segmentations: `|` between tokens, `+` between words, a sentence an item."""

from parsing.segmentation.segmenter import Segmenter
from parsing.segmentation.stream import segment
from treebank.conll.sentence import FORM, Sentence
from treebank.conll.spacing import NEW_PARAGRAPH, tokens_of


def sentences(text, segmenter="fr", **options):
    """`segmenter` may be a language, for its rules. `text` may be a list of chunks."""
    if isinstance(segmenter, str):
        segmenter = Segmenter.for_language(segmenter)
    chunks = [text] if isinstance(text, str) else text
    found = segment(segmenter, chunks, name="a.txt", **options)
    return [Sentence.from_block(each.conllu) for each in found]


def cut(text, segmenter="fr", **options):
    return [
        "|".join("+".join(word[FORM] for word in words) for _, words in tokens_of(sentence))
        for sentence in sentences(text, segmenter, **options)
    ]


def paragraphs(text, segmenter="fr"):
    """The texts of the sentences of each paragraph."""
    found = []
    for sentence in sentences(text, segmenter):
        if NEW_PARAGRAPH in sentence.comments:
            found.append([])
        found[-1].append(sentence.metadata("text"))
    return found


def gold(text, tokens):
    """A sentence with this text, cut as in `tokens`. A contraction is written `du=de+le`."""
    lines, number, at = [f"# text = {text}"], 1, 0
    for token in tokens.split("|"):
        form, _, words = token.rpartition("=")
        form, words = form or words.replace("+", ""), words.split("+")
        at = text.index(form, at) + len(form)
        rest = "\t_" * 7 + ("\tSpaceAfter=No" if text[at : at + 1].strip() else "\t_")
        if len(words) > 1:
            lines.append(f"{number}-{number + len(words) - 1}\t{form}{rest}")
            rest = "\t_" * 8
        lines += [f"{n}\t{word}{rest}" for n, word in enumerate(words, number)]
        number += len(words)
    return Sentence.from_block("\n".join([*lines, ""]))
