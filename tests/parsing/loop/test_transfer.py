import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from parsing.library import Parser, load_model
from parsing.transfer import copy_model
from tests.parsing.loop.grove import TREES, Grove
from treebank.errors import Forbidden, NotFound
from treebank.models import Job, Membership, Project, Role


@pytest.fixture
def other(trained):
    return Grove("copse")


def test_a_file_goes_from_one_project_to_the_library_and_to_a_new_project(trained, tmp_path):
    call_command("model", "export", "wood", str(tmp_path))
    path = tmp_path / "wood-1.bosquet"
    assert len(Parser(load_model(path)).parse(["Il", "dort"]).heads) == 2
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("model", "export", "wood", str(path))

    call_command("model", "import", "new", str(path))
    model, original = Project.objects.get(name="new").active_model.model, trained.active
    assert (model.origin, model.file(), model.seen) == (
        "imported",
        path.read_bytes(),
        original.seen,
    )
    assert model.grammar.text == original.grammar.text


def test_a_damaged_file_is_refused_by_name_and_makes_no_project(trained, tmp_path):
    (path := tmp_path / "half.bosquet").write_bytes(trained.active.file()[:-100])
    with pytest.raises(CommandError, match=r"half\.bosquet: .* cut short"):
        call_command("model", "import", "new", str(path))
    assert Project.objects.count() == 1


def test_a_copy_preannotates_and_is_not_displaced_by_a_model_of_a_few_trees(trained, other):
    call_command("model", "copy", "wood", "copse")
    copy = other.active
    other.add_bare(TREES[-2:])
    assert other.work() == ["preannotate"]
    assert [tree.model_id for tree in other.trees("model")] == [copy.pk] * 2
    other.add_gold(TREES[20:22])
    other.train()
    assert other.active == copy
    assert "more than twice as many words" in other.result["notices"][0]


def test_a_copy_does_not_displace_the_projects_own_model(trained, other):
    other.add_gold(TREES[20:22])
    own = other.train()
    assert not copy_model(model=trained.active, project=other.project, user=None)["active"]
    assert other.active == own


def test_only_a_member_of_its_project_can_take_a_model(trained, other):
    model, client = trained.active, other.client(other.curator)
    page, endpoint = reverse("add-model", args=["copse"]), f"/api/models/{model.pk}/"
    with pytest.raises(NotFound):
        copy_model(model=model, project=other.project, user=other.curator)
    assert "wood" not in client.get(page).text
    assert client.post(page, {"source": model.pk}, format="multipart").status_code == 400
    assert client.post(f"{endpoint}copy/", {"project": "copse"}).status_code == 404
    assert client.get(f"{endpoint}export/").status_code == 404
    theirs = trained.client(trained.curator)
    assert theirs.post(f"{endpoint}copy/", {"project": "copse"}).status_code == 404
    assert other.active is None

    for user in (other.curator, other.annotator):
        Membership.objects.create(project=trained.project, user=user, role=Role.VIEWER)
    with pytest.raises(Forbidden):
        copy_model(model=model, project=other.project, user=other.annotator)
    client.post(page, {"source": model.pk}, format="multipart")
    assert other.active.file() == model.file()
    answer = client.post(f"{endpoint}copy/", {"project": "copse"})
    assert (answer.status_code, answer.json()["origin"]) == (201, "copied")


def test_the_admin_and_the_api_download_and_upload_the_same_file(trained, other):
    reader, writer = trained.client(trained.annotator), other.client(other.curator)
    download = reader.get(reverse("models", args=["wood"]), {"download": 1})
    assert "wood-1.bosquet" in download["Content-Disposition"]
    assert reader.get(f"/api/models/{trained.active.pk}/export/").content == download.content
    for url in (reverse("add-model", args=["copse"]), "/api/projects/copse/import-model/"):
        writer.post(url, {"file": SimpleUploadedFile("m", download.content)}, format="multipart")
        other.run(Job.objects.first())
    assert other.project.resources.filter(kind="model").count() == 2
    assert other.active.file() == download.content
