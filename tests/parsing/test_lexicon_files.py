import io

import pytest

from parsing import lexicon_files
from treebank.errors import InvalidInput

ENTRIES = ['"\tponct', "#\tponct", "a priori\tadv", "ferme\tnc", "ferme\tv", "l'été\tnc"]
MLEX = """\
ferme\tnc\tferme\tfs
ferme\tv\tfermer\tPS13s
ferme\tv\tfermer\tY2s
"\tponct\t"\t
#\tponct\t#\t
a priori\tadv\ta priori\t
l'été\tnc\tété\tms
"""
TABLE = "ortho\tphon\tlemme\tcgram\n" + "".join(e.replace("\t", "\t?\t?\t") + "\n" for e in ENTRIES)


def read(text, name="words.tsv", encoding="utf-8", **columns):
    stream = io.BytesIO(text.encode(encoding))
    return lexicon_files.read(stream, name, encoding=encoding, **columns)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (MLEX, {"name": "lefff.mlex"}),
        ("\ufeff" + MLEX.replace("\n", "\r\n\r\n"), {}),
        (MLEX.replace("é", "e\u0301").replace("'", "’").replace("a p", "a\xa0p"), {}),
        (MLEX.replace('"', '""""').replace("a priori", '"a priori"'), {"encoding": "utf-16"}),
        (f"# My words\t\t\nForm\tClass\n{MLEX}".rstrip(), {"encoding": "cp1252"}),
        (TABLE, {"form_column": "ortho", "class_column": "CGRAM"}),
        (TABLE, {"class_column": "cgram"}),
        (TABLE.partition("\n")[2], {"class_column": "4"}),
    ],
)
def test_each_layout_gives_the_same_entries(text, options):
    assert read(text, **options).lines == ENTRIES


def test_conllu_gives_its_words_with_either_tag():
    text = "1-2\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n1\tde\t_\tADP\tP\t_\t_\t_\t_\t_\n"
    text += "2\tle\t_\tDET\t_\t_\t_\t_\t_\t_\n\n"
    assert read(text, "a.conllu").lines == ["de\tADP", "le\tDET"]
    lines, _, notices = read(text, "a.conllu", class_column="xpos")
    assert lines == ["de\tP"]
    assert "left out an entry" in notices[0]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "no word with a class"),
        ("1\tchat\n2\tchien\n", {}, "no word with a class"),
        ("chat;nc\n", {}, "line 1: found no tab"),
        ("chat\tnc\n\nchien nc\n", {}, "line 3: found 1 column, expected 2"),
        (TABLE, {"class_column": "pos"}, "no column 'pos'.*ortho, phon, lemme, cgram"),
        (TABLE, {}, "line 1: these are headings"),
        ("POS\tWord\nnc\tchat\n", {}, "classes seem to be under 'pos', not under 'Word'"),
        ("lemma\tclass\tform\nchat\tnc\tchats\n", {}, "forms seem to be under 'form'"),
        (MLEX, {"class_column": "0"}, "a number from 1 to 4"),
        (MLEX, {"class_column": "1"}, "cannot share a column"),
        ("".join(f"a{n}\tb{n}\n" for n in range(3000)), {}, "cannot hold classes"),
        ("a\tb\n" + "c" * 10**6, {}, "line 2: a line may have 20,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_the_cause(text, options, message):
    with pytest.raises(InvalidInput, match=message):
        read(text, **options)


@pytest.mark.parametrize(("limit", "message"), [("ENTRIES", "5 entries"), ("BYTES", "the limit")])
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, message):
    monkeypatch.setattr(lexicon_files, f"MOST_{limit}", 5)
    with pytest.raises(InvalidInput, match=message):
        read(MLEX)
