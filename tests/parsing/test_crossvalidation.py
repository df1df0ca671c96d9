"""Cross-validation of a project: the service, the command, the pages and the API."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from parsing.crossvalidation import crossvalidate
from parsing.learning.training import Training
from parsing.models import ModelVersion, ParserSettings
from tests.installation import PATIENCE_SECONDS
from tests.parsing import held_out
from tests.parsing.experiments.runs import finished_run, report
from tests.parsing.held_out import TREES, file_of
from tests.samples import chain, store
from treebank.errors import Forbidden, InvalidInput
from treebank.models import Job
from treebank.projects import create_project

MARKUP = "<img/src=x>"


@pytest.fixture
def project(db):
    return create_project(name="own", language="fr", user=None)


@pytest.fixture
def trainings(monkeypatch):
    """The texts that each real training was given."""
    given, run = [], Training.run

    def watched(training):
        given.append({sentence.spell() for sentence in training.sentences})
        return run(training)

    monkeypatch.setattr(Training, "run", watched)
    return given


def texts(trees):
    return {tree.spell() for tree in trees}


def command(*args):
    call_command("crossvalidate", *args, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


def test_references_are_only_learnt_from_and_tests_and_drafts_are_left_out(project, trainings):
    store(project, file_of(TREES[:4]), "train.conllu", gold=True)
    store(project, file_of(TREES[4:6]), "dev.conllu", gold=True, split="dev")
    store(project, file_of(TREES[6:9]), "reference.conllu", gold=True, reference=True)
    store(project, file_of(TREES[9:12]), "test.conllu", gold=True, split="test")
    store(project, file_of(TREES[12:15]), "held.conllu", gold=True, split="test", reference=True)
    store(project, file_of(TREES[15:18]), "draft.conllu")
    ParserSettings.objects.create(project=project, alpha=0.25)

    result = crossvalidate(project=project, user=None, folds=2)
    first, second = trainings
    assert (first & second, first ^ second) == (texts(TREES[6:9]), texts(TREES[:6]))
    found = result["report"]
    assert (found["sentences"], found["reference_sentences"]) == (6, 3)
    assert [row["alpha"] for row in found["table2"] if row["in_use"]] == [0.25]
    assert "3 reference trees" in result["notices"][0]
    assert not ModelVersion.objects.exists()


def test_a_reference_is_scored_where_there_is_nothing_else(project):
    store(project, file_of(TREES[:2]), gold=True, reference=True)
    result = crossvalidate(project=project, user=None, folds=2)
    assert (result["report"]["sentences"], result["report"]["reference_sentences"]) == (2, 0)
    assert "Only reference trees" in result["notices"][0]


def test_too_few_trees_get_a_remedy(project):
    with pytest.raises(InvalidInput, match="no gold tree to score"):
        crossvalidate(project=project, user=None)
    store(project, file_of(TREES[:3]), "test.conllu", gold=True, split="test")
    with pytest.raises(InvalidInput, match="all in test documents"):
        crossvalidate(project=project, user=None)
    store(project, file_of(TREES[3:6]), gold=True)
    with pytest.raises(InvalidInput, match="or ask for 3 folds"):
        crossvalidate(project=project, user=None)


def test_columns_out_of_order_are_refused_before_any_training(project, trainings):
    blocks = [chain(f"mot {n}").replace("\t1\tdep", f"\t1\tw{n}") for n in range(1200)]
    store(project, "".join(blocks), gold=True)
    with pytest.raises(InvalidInput, match="values in DEPREL"):
        crossvalidate(project=project, user=None)
    assert not trainings


def test_the_command_prints_tables_and_shows_the_run_again(project, tmp_path):
    store(project, file_of(TREES[:6]), gold=True)
    printed = command("own", "--folds", "2")
    assert all(title in printed for title in ("Table 1.", "Figure 4.", "Table 2.", "\nnsubj "))
    job, plot = Job.objects.get(), tmp_path / "recall.svg"
    assert command("own", "--show", job.pk) == printed
    shown = command("own", "--show", job.pk, "--json", "--plot", plot)
    assert json.loads(shown) == job.result["report"]
    assert plot.read_text().startswith("<svg")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--folds", "1", "--background"], "2 to 100 folds"),
        (["--plot", "a.svg", "--background"], "--show JOB"),
        (["--plot", "a.png"], "ends in .svg"),
        (["--plot", "no/such/folder/a.svg"], "Cannot write"),
        (["--show", "9" * 30], "no cross-validation numbered"),
    ],
)
def test_the_command_refuses_before_it_starts_a_job(project, options, message):
    with pytest.raises(CommandError, match=message):
        command("own", *options)
    assert not Job.objects.exists()


def test_only_curators_start_one(team):
    with pytest.raises(Forbidden):
        crossvalidate(project=team.project, user=team.annotator)
    for url in team.url("crossvalidations"), "/api/projects/grove/crossvalidate/":

        def post(user, folds, url=url):
            return team.client(user).post(url, {"folds": folds}, format="multipart").status_code

        assert (post(team.outsider, 3), post(team.annotator, 3)) == (404, 403)
        assert [post(team.curator, folds) for folds in (1, 101, "x")] == [400] * 3
        assert post(team.curator, 3) in (202, 302)
    assert [job.parameters for job in Job.objects.all()] == [{"folds": 3}] * 2


def test_the_api_gives_a_report_and_a_plot_once_the_job_is_done(team):
    client = team.client(team.curator)
    waiting = client.post("/api/projects/grove/crossvalidate/").json()
    assert waiting["parameters"] == {"folds": 10}
    assert client.get(f"/api/crossvalidations/{waiting['id']}/svg/").status_code == 404

    run, client = finished_run(team.project), team.client(team.viewer)
    (listed,) = client.get("/api/crossvalidations/?project=grove").json()["results"]
    assert (listed["id"], listed["report"]) == (run.pk, report())
    plot = client.get(f"/api/crossvalidations/{run.pk}/svg/", HTTP_ACCEPT="image/svg+xml")
    assert "Labels per word" in plot.text
    assert team.client(team.outsider).get(f"/api/crossvalidations/{run.pk}/").status_code == 404


def test_a_viewer_reads_and_downloads_a_run_whose_labels_stay_text(team):
    run = finished_run(team.project, labels=[report()["labels"][0] | {"label": MARKUP}])
    client, url = team.client(team.viewer), team.url("crossvalidation", run.pk)
    assert url in client.get(team.url("crossvalidations")).text
    text = client.get(url).text
    assert MARKUP not in text
    assert "&lt;img/src=x&gt;" in text
    assert client.get(f"{url}?download=json").json() == run.result["report"]
    assert client.get(f"{url}?download=svg")["Content-Disposition"].endswith(f'-{run.pk}.svg"')

    create_project(name="own", user=team.viewer)
    assert client.get(url.replace("grove", "own")).status_code == 404
    assert team.client(team.outsider).get(f"{url}?download=json").status_code == 404
    Job.objects.update(kind="train")
    assert client.get(url).status_code == 404


def test_a_curator_starts_follows_and_cancels_runs_in_a_browser(bosquet, page):
    def start(folds):
        page.goto(f"{url}/admin/projects/grove/crossvalidations/")
        page.get_by_label("Folds").fill(str(folds))
        page.get_by_role("button", name="Cross-validate").click()

    patiently = {"timeout": PATIENCE_SECONDS * 1000}
    password = bosquet.create_user("curator", superuser=True)
    bosquet.run("import_corpus", "grove", held_out.FILES[0], "--as", "gold")
    url = bosquet.serve().url.rstrip("/")
    page.goto(url)
    page.get_by_label("Username").fill("curator")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()

    start(100)
    expect(page.get_by_role("alert")).to_contain_text("or ask for 40 folds", **patiently)
    start(40)
    expect(page.get_by_text("of 40: ")).to_be_visible(**patiently)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#job .badge")).to_have_text("cancelled", **patiently)
    start(2)
    plot = page.get_by_role("img", name="Recall against labels per word")
    expect(plot).to_be_visible(**patiently)
    expect(page.get_by_role("row", name="MEMM's first label")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the JSON").click()
    assert json.loads(download.value.path().read_text())["sentences"] == 40
