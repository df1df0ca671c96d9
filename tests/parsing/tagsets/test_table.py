import io

import pytest

from parsing import tagsets
from parsing.grammar import reading, starters
from parsing.tagsets.table import decode, read
from treebank.errors import InvalidInput

CLEAN = "class\txpos\tupos\nNé Ntime\tNC\tNOUN\n_\tV VS\tVERB AUX\n"


def tags(table):
    return {case: rule[:2] for case, rule in table.rules.items()}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\t\t\r\n"),
        '"# Nouns, verbs"\t\t\n\t\t\n' + CLEAN.replace("V VS", '"V\xa0VS "').replace("_", ""),
        CLEAN.replace("Né Ntime", "<Ne\u0301> <Ntime>").replace("upos", "UPOS\tNote").rstrip(),
        "upos\tclass\txpos\nNOUN\tNé Ntime\tNC\nxpos\tupos\nV VS\tVERB AUX\n",
    ],
)
def test_a_table_as_people_save_it_reads_as_a_clean_one(text):
    assert tags(read(decode(io.BytesIO(text.encode()), "t.tsv"))) == tags(read(CLEAN))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\nclass\tupos\n", "t.tsv has no rule"),
        ("N\tNOUN\n", "line 1: did not expect 'n'.*class, xpos"),
        ("class;upos\n", "line 1: found no tab"),
        (CLEAN + "Adj ADJ\n", "line 4: found no tab"),
        (CLEAN + "Adj\tADJ\tADJECTIF\n", "line 4: 'ADJECTIF' is no UPOS tag. Choose among"),
        (CLEAN + "Vt\tV, VS\n", "line 4: found 'V,'. Put only spaces"),
        (CLEAN + "Ntime\tNPP\n", "line 4: line 2 already has the rule for the class Ntime"),
        (CLEAN + "Adj\t\tADJ\tADJ\n", "line 4: 'ADJ' is under no heading"),
        (CLEAN + "\t\tADJ\n", "line 4: a rule needs a class"),
    ],
)
def test_a_fault_is_given_its_line_and_a_remedy(text, message):
    with pytest.raises(InvalidInput, match=message):
        read(text, "t.tsv")


def test_the_french_table_leads_from_the_starters_classes_to_treebank_plus():
    french, plus = read(tagsets.text("fr")), read(tagsets.text("treebank+"))
    assert set() < french.classes <= set(reading.read(starters.text("fr")).classes)
    known = {tag for _, tag, _ in plus.rules}
    assert len(known) == 29
    assert {tag for rule in french.rules.values() for tag in rule.xpos} <= known
    assert tags(plus).items() <= tags(french).items()
