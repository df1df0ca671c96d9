import pytest
from django.contrib.auth.models import User

from tests.installation import log_in
from treebank.models import Project
from treebank.projects import create_project
from treebank.site import demo


def start(bosquet):
    server = bosquet.serve(command="demo")
    return server, server.expect(r"Username: (\S+)\nPassword: (\S+)\n").groups()


def test_the_demo_does_the_whole_job_and_keeps_its_state(bosquet):
    del bosquet.env["BOSQUET_HOME"]
    server, login = start(bosquet)
    assert log_in(server, *login)
    assert server.stop() == 0

    in_the_demo = {"BOSQUET_HOME": ".demo"}
    jobs = bosquet.run("jobs", "demo", env=in_the_demo).stdout
    assert [line.split("\t")[1:3] for line in jobs.splitlines()] == [
        [kind, "done"] for kind in ("import", "import", "train", "preannotate")
    ]
    assert (
        "\troot\t" in bosquet.run("export_corpus", "demo", "--layer=model", env=in_the_demo).stdout
    )

    server, again = start(bosquet)
    assert again == login
    assert log_in(server, *again)
    assert bosquet.run("jobs", "demo", env=in_the_demo).stdout == jobs


@pytest.mark.django_db
def test_the_demo_leaves_a_real_account_and_project_alone():
    real = User.objects.create_user("demo", password="the user's own")
    create_project(name="demo", user=real)

    project, login = demo.set_up()
    assert (project.name, login.username) == ("demo-2", "demo-2")
    assert "model-labelled" in project.description
    assert User.objects.get(username="demo").password == real.password
    assert list(Project.objects.visible_to(User.objects.get(username="demo-2"))) == [project]


@pytest.mark.django_db
def test_the_demo_does_not_take_back_an_account_whose_password_was_changed():
    project, first = demo.set_up()
    adopted = User.objects.get(username=first.username)
    adopted.set_password("the user's own")
    adopted.save()

    same_project, second = demo.set_up()
    assert same_project == project
    assert User.objects.get(username=first.username).check_password("the user's own")
    assert User.objects.get(username=second.username).check_password(second.password)
    assert project.memberships.filter(user__username=second.username).exists()
