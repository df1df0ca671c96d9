"""docs/grammars.md says what the command does."""

import re
import shlex

import pytest

from parsing.grammar import starters
from parsing.grammar.reading import read
from tests.installation import ROOT

MANUAL = (ROOT / "docs" / "grammars.md").read_text(encoding="utf-8")
FILES = {"chat.cdg": re.search(r"```cdg\n(.*?)```", MANUAL, re.S)[1], "fr.cdg": starters.text("fr")}
SHOWN = re.findall(r"^\$ bosquet grammar parse (.*)\n((?:[^$`].*\n)+)", MANUAL, re.M)


@pytest.mark.parametrize(("command", "output"), SHOWN, ids=[command for command, _ in SHOWN])
def test_a_command_prints_what_the_manual_shows(grammar_parse, command, output):
    file, *arguments = shlex.split(command)
    run = grammar_parse(FILES[file], *arguments)
    assert (run.stdout + run.stderr).strip() == output.strip()


def test_every_label_of_the_starter_grammar_is_listed():
    assert [label for label in read(FILES["fr.cdg"]).glosses if f"`{label}`" not in MANUAL] == []
