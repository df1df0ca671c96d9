import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import CAT, CONLLX, CORPUS, END, GAPPING, UNPARSED, WIND, chain
from tests.treebank.conll.untidy import QUOTED, UNTIDY
from treebank.conll import lines, reader, source
from treebank.conll.reader import read, read_sentence
from treebank.errors import FileError, InvalidInput


def load(content, name="a.conllu", encoding="utf-8"):
    data = content.encode() if isinstance(content, str) else content
    blocks = read(io.BytesIO(data), name=name, encoding=encoding)
    return "".join(block.conllu + "\n" for block in blocks), blocks


@pytest.mark.parametrize(
    "text",
    [
        CORPUS + GAPPING + UNPARSED,
        "",
        chain('# _ "a" """" <b> =A1'),
        CAT.replace("chat", "ch\u2028a\x85t\x0c 10 000"),
        CAT.replace("déjà", "de\u0301ja\u0300"),
        "# tabs\tand a space at the end \n" + CAT,
        "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n" + CAT,
        chain("a")[:-1] + "".join(f"1.{n}" + "\t_" * 9 + "\n" for n in range(1, 12)) + "\n",
    ],
)
def test_clean_file_is_read_unchanged_and_without_notice(text):
    result, blocks = load(text)
    assert (result, blocks.notices) == (text, [])


@pytest.mark.parametrize("notice", UNTIDY)
@pytest.mark.parametrize("chunk", [1, 7, source.CHUNK])
def test_untidy_file_is_read_as_the_clean_one_with_a_notice(notice, chunk, monkeypatch):
    monkeypatch.setattr(source, "CHUNK", chunk)
    result, blocks = load(UNTIDY[notice])
    assert result == QUOTED
    assert notice in " ".join(blocks.notices)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "latin-1", "cp1252", "utf-8-sig"])
def test_named_encoding_is_read(encoding):
    assert load(CORPUS.encode(encoding), encoding=encoding)[0] == CORPUS


@pytest.mark.parametrize("encoding", ["klingon", "hex", "", "a\0"])
def test_unknown_encoding_is_refused(encoding):
    with pytest.raises(InvalidInput, match="no known encoding"):
        load(CORPUS, encoding=encoding)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (CORPUS.replace("\tvent\tNOUN", "\tNOUN"), 16, "found 9 columns.*tab missing"),
        (CORPUS.replace("\tvent\tNOUN", "\tv\tent\tNOUN"), 16, "found 11 columns"),
        (CAT.replace("\tle\t", "\t").replace("\tchat\tN", "\tch\tat\tN"), 3, "found 9 columns"),
        (CAT + WIND[:60], 11, "cut short"),
        (CAT[: CAT.index("3\tdort")], 4, "HEAD is '3'.*ends at word 2"),
        (CORPUS.replace("\t", "    "), 3, "separated by spaces"),
        (CORPUS.replace("\t", ";"), 3, "separated by semicolons"),
        (CAT.replace("4\tdéjà", "7\tdéjà"), 6, "found ID 7, expected 4"),
        (CAT.replace("2\tchat", "٢\tchat"), 4, "is no ID"),
        (CAT.replace("2\tchat", "9" * 5000 + "\tchat"), 4, "is no ID"),
        (CAT.replace("\t2\tdet", "\t²\tdet"), 3, "HEAD is '²'"),
        (CAT.replace("\t2\tdet", "\t-1\tdet"), 3, "HEAD is '-1'"),
        (WIND.replace("3-4", "04-Mar"), 5, "took for a date"),
        (WIND.replace("3-4", "03/04/2024"), 5, "took for a date"),
        (WIND.replace("3-4", "2-3"), 5, "out of place"),
        (WIND.replace("3-4", "3-9"), 5, "runs to word 9"),
        (GAPPING.replace("4.1\trit", "4.2\trit"), 9, "expected 4.1"),
        (CAT[:-1] + WIND, 8, "comment after the words"),
        (chain("a b")[:-1] + chain("c"), 3, "blank line missing"),
        ("# title\n\n" + CAT, 1, "no words"),
        (CAT + "<<<<<<< HEAD\n" + WIND, 9, "git conflict marker"),
        ("# global.columns = ID FORM PARSEME:MWE\n1\tLe\t*\n\n", 1, "CoNLL-U Plus"),
        ("Le chat dort.\nOn parle du vent.\n", 1, "Plain text"),
        ("3 chats dorment", 1, "Plain text"),
        (WIND + CAT.replace("chat\tN", "c\0\tN"), 14, "NUL"),
        ((WIND + CAT).encode("latin-1"), 12, "not UTF-8.*--encoding"),
        (CAT.encode("utf-16"), 1, "--encoding.*utf-16"),
        (CAT.replace("chat\tN", "x" * lines.MAX_LINE + "\tN"), 4, "a line may have"),
        (chain("a " * (lines.MAX_WORDS + 1)), lines.MAX_WORDS + 1, "may have 5,000 words"),
        ("Il pleut. " * 300_000, 1, "Plain text"),
        ("# remark\n" * 300_000, 1, "no words"),
        (chain(("x" * 1000 + " ") * 3000), 1, "may have 2,000,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_fault_is_refused_with_its_line_and_cause(content, line, cause):
    with pytest.raises(FileError, match=f"^a.conllu, line {line}: .*{cause}"):
        load(content)


def test_block_knows_its_line_and_outline():
    blocks = list(read(io.BytesIO(f"\n{WIND}\n{END}{GAPPING}".encode()), name="a"))
    assert [block.line for block in blocks] == [2, 13, 21]
    wind, end, gapping = (block.outline for block in blocks)
    assert (wind.sent_id, wind.text, wind.length) == ("wind", "On parle du vent.", 6)
    assert wind.segmentation.split("\n")[2:4] == ["3-4\tdu", "3\tde"]
    assert (wind.nonprojective, end.nonprojective) == (0, 1)
    assert gapping.segmentation == "1\tLui\n2\trit\n3\t,\n4\telle\n5\taussi"


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        ("a.conll", CONLLX, "conllx"),
        ("a.conll", chain("a b"), "conllx"),
        ("a.conll", chain("a b") + WIND, "conllu"),
        ("a.conll", END, "conllu"),
        ("a.conllx", END, "conllx"),
        ("a.conllu", chain("a b"), "conllu"),
    ],
)
def test_format_is_told_by_content_then_by_name(name, content, format):
    assert load(content, name)[1].format == format


def test_conllx_is_read_as_conllu():
    assert "\t3\tobj1\t_\tPHead=2|PDeprel=obj1\\pup\n" in load(CONLLX, "a.conll")[0]


def test_file_that_mixes_the_formats_is_refused():
    with pytest.raises(FileError, match="one format"):
        load(CONLLX + WIND, "a.conll")


def test_typed_text_is_exactly_one_sentence():
    assert read_sentence(CAT.strip(), name="tree").block() + "\n" == CAT
    for text, cause in (CAT + END, "second sentence"), (" \n", "empty"), ("\ud800", "UTF-8"):
        with pytest.raises(InvalidInput, match=cause):
            read_sentence(text, name="tree")


@st.composite
def damaged(draw):
    text = CORPUS + GAPPING
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        insertion = draw(st.text('\t\n\r #"_-.019é\ufeff', max_size=3))
        text = text[:start] + insertion + text[start + draw(st.integers(0, 3)) :]
    return text


def outcome(text):
    try:
        result, blocks = load(text)
    except FileError as error:
        return str(error)
    return result, blocks.notices


@given(damaged())
def test_damaged_file_is_refused_or_its_every_change_is_reported(text):
    if not isinstance(first := outcome(text), str):
        result, notices = first
        assert bool(notices) == (result != text)
        assert outcome(result) == (result, [])


@given(damaged())
def test_fast_path_agrees_with_the_slow_one(text):
    fast = outcome(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reader, "_is_clean", lambda *_: False)
        assert outcome(text) == fast
