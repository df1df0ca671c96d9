import unicodedata
from itertools import product

import pytest

from parsing.errors import GrammarError
from parsing.grammar.reading import MOST_CHARACTERS, decode, read
from parsing.grammar.types import Argument, Side, Type, Valency
from parsing.parser import Parser
from tests.parsing.grammar import known
from treebank.errors import InvalidInput


def accepted(written):
    """The strings of up to three dependents that `w` takes, with their side, under this type."""
    parser = Parser(grammar=read(f"a: [a]\nb: [b]\nw: {written}"), strict=True)
    strings = ("".join(word) for length in range(1, 5) for word in product("abw", repeat=length))
    return {
        text for text in strings if text.count("w") == 1 and parser.open([*text]).count().number
    }


@pytest.mark.parametrize(
    ("written", "strings"),
    [
        ("[S]", "w"),
        (r"[a\b\S]", "baw"),
        ("[S/a/b]", "wba"),
        (r"[a?\S/b?]", "w aw wb awb"),
        ("[S/a*]", "w wa waa waaa"),
        ("[S/a+]", "wa waa waaa"),
        ("[S/(a|b)]", "wa wb"),
        (r"[a\(a|b)*\S]", "aw aaw baw aaaw abaw baaw bbaw"),
        ("[S/(a|b)+/b]", "wba wbb wbaa wbab wbba wbbb"),
        (r"[a?\b?\a?\S]", "w aw bw aaw abw baw abaw"),
        ("[S/{a*}/b]", "wb wab wba waab waba wbaa"),
        (r"[{a*,b*}\a\a\S]", "aaw aaaw baaw abaw aabw"),
        ("[(x|S)/a]", "wa"),
    ],
)
def test_each_kind_of_argument_takes_what_it_should(written, strings):
    assert accepted(written) == set(strings.split())


def test_a_type_is_read_nearest_first_with_its_potential_in_order():
    assert read(r"w: [a\b?\(H|I)/{x*}/c*/d]^↖e↗f~2*").words["w"] == [
        Type(
            ("H", "I"),
            Side((Argument(("a",)), Argument(("b",), "?"))),
            Side((Argument(("d",)), Argument(("c",), "*")), ("x",)),
            (Valency("↖", "e"), Valency("↗", "f~2", "*")),
        )
    ]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("w: [#<sw>d]^<sw>d<nw>e<ne>f", "w: [#↙d]^↙d↖e↗f"),
        ("w: [#(<se>d)]^<se>d", "w: [#↘d]^↘d"),
        ("w: [#(↙d)]^↙\ufe0fd", "w: [#↙d]^↙d"),
        ("  w :\t[ a \\ S / b ] ^ ↖ d ↗e  % why", r"w: [a\S/b]^↖d↗e"),
        ("w: [a],  % one\n\n   [b]", "w: [a]\nw: [b]"),
        ('"w": ["a"/"b"]', "w: [a/b]"),
        ("l’  été\u00a0là: [a]", "l' été là: [a]"),
        ("<N>: [a]\nw: <N>\nv: <N>", "<N>: [a]\n<N> = w, v"),
        ('12:30: [a]\n<: [a]\n": [a]', '"12:30": [a]\n"<": [a]\n"\\"": [a]'),
        ("w: [a]\n\ufeffv: [a]", "w: [a]\nv: [a]"),
        ("pairing FC d, e\npairing FA d\nw: [a]", "pairing FC e\nw: [a]"),
    ],
)
def test_two_spellings_mean_the_same(written, plain):
    assert read(written) == read(plain)


@pytest.mark.parametrize(
    "saved",
    [
        known.CLITICS.replace("\n", "\r\n"),
        known.CLITICS.replace("\n", "\r"),
        "\ufeff" + known.CLITICS.strip(),
        unicodedata.normalize("NFD", known.CLITICS),
        known.CLITICS.replace(": ", "\u00a0: "),
    ],
    ids=["CRLF", "CR", "BOM", "decomposed", "French colon"],
)
def test_a_file_as_editors_save_it_is_the_same_grammar(saved):
    assert read(saved) == read(known.CLITICS)


def test_marks_and_keywords_can_be_words_and_labels_can_hold_marks():
    lines = [",", ":", ".", "root", "tier one", '"%"', r'"\""', '"["', '"<a>"']
    grammar = read("\n".join(f'{word}: [obl:mod@x/"a|b"]' for word in lines))
    assert list(grammar.words) == [",", ":", ".", "root", "tier one", "%", '"', "[", "<a>"]
    assert grammar.words[":"] == [Type(("obl:mod@x",), right=Side((Argument(("a|b",)),)))]


def test_declarations_are_kept():
    grammar = read("""
        root root, S
        unknown <N>
        blacklist de la, bien que
        gloss det "a determiner"
        tier 2
        <N>: [$core]
        group core = subj, obj
    """)
    assert (grammar.roots, grammar.unknown) == (["root", "S"], ["N"])
    assert (grammar.blacklist, grammar.glosses) == (["de la", "bien que"], {"det": "a determiner"})
    assert grammar.classes == {"N": [Type(("subj", "obj"), tier=1)]}


def test_a_frame_stands_for_each_of_its_types():
    framed = r"""
        frame clause = [pred\S/@fs], [#qui\rel]^↖pred
        tier 2
        frame clause = [S/{circ*}]
        tier 1
        frame finite = [neg?\$clause]
        v: [clit\$finite/obj]^↗x
    """
    assert read(framed) == read(r"""
        v: [clit\neg?\pred\S/@fs/obj]^↗x, [clit\neg?\#qui\rel/obj]^↖pred↗x
        tier 2
        v: [clit\neg?\S/{circ*}/obj]^↗x
    """)


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        (r"w: [a\S", 8, "found the end of the line, expected"),
        (r"w: [a\\S]", 7, "found “\\”, expected a name, “(” or “{”."),
        ("w: S", 4, "found “S”, expected a class in < > or a type in [ ]."),
        ("pairing FC d~2", 12, "holds for every index, so expected d."),
        ("# verbs", 8, "A comment starts with %."),
        ("w [S]", 3, "found “[”, expected “:”."),
        ("w: [S] [X]", 8, "expected the end of the line, “,” or “^”."),
        (r"w: [S/a\b]", 8, "found “\\”"),
        ("w: [S]^d", 8, "expected an arrow (↙ ↖ ↗ ↘)."),
        ("w: [(a|b]", 9, "expected “)” or “|”."),
        ("w: [S*]", 5, "own label here"),
        ("w: [S/{a}]", 8, "expected * after each dependent"),
        ("w: [#d]", 5, "expected exactly one ↙ or ↘"),
        ("w: [#d]^↙d↘e", 5, "expected exactly one ↙ or ↘"),
        ("w: [d]^↙d", 5, "expected an anchor: #d"),
        ("w: [#d]^↙d*", 9, "↙d takes no *"),
        ("w: [S]^↖#d", 9, "not an anchor or a group"),
        ("w: [$nothing]", 5, "nothing is named nothing"),
        ("w: [S/$f]", 7, "f is a frame"),
        ("w: [$f]^↙d", 5, "expected an anchor: #S"),
        ("frame g = [S]", 7, "g is already a group"),
        ("pairing FB d", 9, "expected FA or FC"),
        ("tier 21", 6, "from 1 to 20"),
        ("root #a", 6, "an anchor cannot be the root"),
        ("<N>: <M>", 6, "a class cannot belong to another"),
        ("<Nom> = chat", 1, "the class <Nom> has no type"),
        ("unknown <Nom>", 9, "the class <Nom> has no type"),
        (r'"\q": [S]', 1, "after a backslash"),
        ('" ": [S]', 1, "expected a word"),
        ("w\0: [S]", 1, "NUL"),
    ],
)
def test_a_fault_gives_its_line_its_column_and_what_was_expected(line, column, message):
    with pytest.raises(GrammarError) as caught:
        read(f"group g = a, b\nframe f = [S]\n{line}\nv: [S]", "mine.cdg")
    assert str(caught.value).startswith(f"mine.cdg, line 3, column {column}: ")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "gives no type"),
        ("% soon\nroot S", "gives no type"),
        ("%" * (MOST_CHARACTERS + 1), "may have 5,000,000 characters"),
        ("frame f = [S]\n" + "frame f = [$f]\n" * 60, "over 1,000,000 names"),
        (
            f"group g = {', '.join(f'x{n}' for n in range(2000))}\nw: [S{'/$g' * 600}]",
            "over 1,000,000 names",
        ),
    ],
    ids=["empty", "no entry", "long", "doubling frames", "large group"],
)
def test_a_grammar_with_nothing_or_too_much_is_refused(text, message):
    with pytest.raises(InvalidInput, match=message):
        read(text)


def test_another_encoding_is_refused_at_its_first_byte_until_it_is_named():
    data = "a: [S]\ndonnée: [aux]".encode("latin-1")
    with pytest.raises(GrammarError, match=r"line 2, column 5: .*--encoding"):
        decode(data, "old.cdg")
    assert list(read(decode(data, "old.cdg", "latin-1")).words) == ["a", "donnée"]


def test_the_command_reports_a_fault_and_reads_a_named_encoding(grammar_parse):
    run = grammar_parse("w: [S", "w")
    assert (run.status, run.stdout) == (1, "")
    assert "test.cdg, line 1, column 6" in run.stderr
    saved = known.CLITICS.encode("utf-16")
    assert grammar_parse(saved, "elle la lui a donnée", "--encoding=utf-16").heads == ["4 5 5 0 4"]
