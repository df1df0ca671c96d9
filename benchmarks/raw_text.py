"""A treebank as running text, laid out like the text files of the CoNLL 2018 shared task."""

import textwrap
from pathlib import Path

WIDTH = 80


def paragraphs(conllu_path: Path | str) -> list[list[str]]:
    """The `# text` of each sentence. A `# newdoc` or `# newpar` starts a paragraph."""
    found: list[list[str]] = [[]]
    for line in Path(conllu_path).read_text(encoding="utf-8").split("\n"):
        if line.startswith(("# newdoc", "# newpar")):
            found.append([])
        elif line.startswith("# text = "):
            found[-1].append(line.removeprefix("# text = "))
    return [texts for texts in found if texts]


def raw_text(conllu_path: Path | str) -> str:
    """Lines end at spaces only, so they say nothing of where sentences end."""
    wrapper = textwrap.TextWrapper(WIDTH, break_long_words=False, break_on_hyphens=False)
    return "\n\n".join(wrapper.fill(" ".join(texts)) for texts in paragraphs(conllu_path)) + "\n"
