import pytest
from django.core.management import CommandError
from django.db import IntegrityError

from parsing.alpha import DEFAULT
from parsing.models import ParserSettings
from parsing.setups import settings_of
from tests.parsing import held_out
from tests.parsing.trained import Trained, column, command, sentences_in
from treebank.conll.sentence import DEPREL, HEAD, MISC, XPOS, Sentence

GRAMMAR = r"""
<Subj>: [pred]
<Clitic>: [#↙clit]^↙clit
<Aux>: [#↙clit\pred\S/aux]
<Participle>: [aux]^↖clit
<Subj> = elle
<Clitic> = la
<Aux> = a
<Participle> = donnée
"""
CLITIC = Sentence.from_forms(["elle", "la", "a", "donnée"])
JUMBLED = Sentence.from_forms(["le", "le", "de", "que", "et", "la", "de"])


@pytest.mark.parametrize(
    "options",
    [
        ["--strict"],
        ["--no-combine"],
        ["--alpha", "1"],
        ["--alpha", "0,0001", "1"],
        ["--keep", "UPOS,deprel"],
        ["--classes-in-conllu"],
    ],
    ids=" ".join,
)
def test_a_setting_changes_parse_and_has_the_drafts_preannotated_again(db, tmp_path, options):
    # Joined, since a progressive α differs most on long sentences.
    long = Sentence.from_forms(word[1] for tree in held_out.UNSEEN[:8] for word in tree.words)
    grove = Trained(tmp_path, [*held_out.UNSEEN[:20], JUMBLED, long])
    if options == ["--no-combine"]:
        grove.use_grammar(GRAMMAR)
    before, (_, old) = grove.parse(), grove.preannotate()
    assert grove.preannotate()[0]["sentences"] == 0

    command("settings", "grove", *options)
    after, (result, new) = grove.parse(), grove.preannotate()
    assert after != before
    assert result["sentences"] == len(old) == 22
    assert [Sentence.from_block(tree.conllu).rows for tree in new] == [s.rows for s in after]
    assert grove.preannotate()[0]["sentences"] == 0


def test_strict_mode_leaves_fragments_and_says_why(db, tmp_path):
    grove = Trained(tmp_path, [CLITIC, Sentence.from_forms(["la", "elle", "a", "donnée"])])
    grove.use_grammar(GRAMMAR)
    command("settings", "grove", "--strict", "--no-combine")
    _, (licensed, refused) = grove.preannotate()
    assert column(Sentence.from_block(licensed.conllu), HEAD) == ["3", "4", "0", "3"]
    assert "refusal" not in licensed.derivation
    assert refused.fault
    assert refused.derivation["refusal"]


def test_classes_and_anchors_pass_through_conllu(db, tmp_path):
    grove = Trained(tmp_path, [CLITIC])
    grove.use_grammar(GRAMMAR)
    assert {*column(grove.parse()[0], XPOS), *column(grove.parse()[0], MISC)} == {"_"}

    command("settings", "grove", "--classes-in-conllu")
    grove.preannotate()
    exported = command("export_corpus", "grove", "--layer", "model")[0]
    (sentence,) = sentences_in(exported)
    assert column(sentence, XPOS) == ["Subj", "Clitic", "Aux", "Participle"]
    assert column(sentence, MISC) == ["_", "Anchor=3:#↙clit", "_", "_"]

    grove.file.write_text(exported)
    assert grove.parse() == grove.parse("--keep", "xpos,head,deprel") == [sentence]
    command("settings", "grove", "--no-classes-in-conllu")
    assert column(grove.parse()[0], MISC) == ["_"] * 4
    assert grove.parse("--keep", "xpos,head,deprel")[0].rows[1][XPOS:] == sentence.rows[1][XPOS:]


def test_a_class_kept_in_xpos_outranks_the_lexicon(db, tmp_path):
    sentence = Sentence.from_forms(["elle", "lui", "a", "donnée"])
    sentence.rows[1][XPOS] = "Clitic"
    grove = Trained(tmp_path, [sentence])
    grove.use_grammar(GRAMMAR)
    command("settings", "grove", "--classes-in-conllu")
    assert column(grove.parse()[0], DEPREL)[1] != "clit"
    assert column(grove.parse("--keep", "xpos")[0], DEPREL) == ["pred", "clit", "S", "aux"]


def test_the_command_changes_only_what_it_is_given(team):
    command("settings", "grove", "--strict", "--alpha", "0", "0.2", "--keep", "head, upos")
    shown = dict(line.split(maxsplit=1) for line in command("settings", "grove")[0].splitlines())
    assert (shown["strict"], shown["alpha"], shown["keep"]) == ("yes", "0 0.2", "upos,head")
    command("settings", "grove", "--alpha", "default", "--keep", "none")
    own = settings_of(team.project)
    assert (own.strict, (own.alpha, own.alpha_long), own.keep) == (True, DEFAULT, [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--alpha 6", "from 0 to 1"),
        ("--alpha nan", "from 0 to 1"),
        ("--alpha 0.1 0.01", "Swap the two"),
        ("--alpha 0.1 0.2 0.3", "one number, or two"),
        ("--alpha 1%", "no number"),
        ("--keep pos", "Choose among: lemma, upos"),
    ],
)
def test_a_bad_setting_is_refused_and_changes_nothing(team, options, message):
    with pytest.raises(CommandError, match=message):
        command("settings", "grove", "--strict", *options.split())
    assert not settings_of(team.project).strict


def test_the_database_refuses_a_falling_alpha(team):
    with pytest.raises(IntegrityError):
        ParserSettings.objects.create(project=team.project, alpha=0.1, alpha_long=0.01)


def test_only_a_curator_saves_the_page(team):
    url, form = team.url("settings"), {"strict": "on", "alpha": "0.01", "keep": ["lemma", "upos"]}
    assert team.client(team.annotator).post(url, form, format="multipart").status_code == 403
    curator = team.client(team.curator)
    refused = curator.post(url, form | {"alpha_long": "0.001"}, format="multipart")
    assert (refused.status_code, "Swap the two" in refused.text) == (400, True)
    assert not settings_of(team.project).strict

    assert "Saved" in curator.post(url, form, format="multipart", follow=True).text
    own = settings_of(team.project)
    assert (own.strict, own.combine, own.alpha, own.keep) == (True, False, 0.01, ["lemma", "upos"])


def test_the_api_takes_back_what_it_gave(team):
    url, curator = "/api/projects/grove/settings/", team.client(team.curator)
    changed = curator.get(url).json() | {"strict": True, "keep": ["head"]}
    assert team.client(team.annotator).patch(url, changed, format="json").status_code == 403
    assert curator.patch(url, changed, format="json").json() == changed
    for bad in ({"alpha": 2}, {"keep": ["form"]}, {"strikt": True}, {"grammar": 1}):
        assert curator.patch(url, bad, format="json").status_code == 400, bad
    assert team.client(team.viewer).get(url).json() == changed


@pytest.mark.parametrize(("labels", "told"), [("pred|a-obj|circ", True), ("pred|obj|det", False)])
def test_a_grammar_in_another_scheme_than_the_model_is_pointed_out(db, tmp_path, labels, told):
    trained = Trained(tmp_path, held_out.UNSEEN[:1])
    trained.use_grammar(f"root root\nil: [({labels})]")
    result, _ = trained.preannotate()
    assert ("another scheme" in "".join(result["notices"])) == told
