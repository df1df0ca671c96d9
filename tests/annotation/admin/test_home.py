from tests.team import queries
from treebank.projects import create_project


def test_a_newcomer_sees_the_steps_and_no_one_elses_project(team):
    page = team.client(team.outsider).get("/", follow=True)
    assert "Make a project" in page.text
    assert "grove" not in page.text


def test_each_project_shows_its_counts_and_next_step_in_constant_queries(team):
    client = team.client(team.viewer)
    few = queries(lambda: client.get("/admin/"))
    for number in range(5):
        create_project(name=f"new-{number}", user=team.viewer)
    assert queries(lambda: client.get("/admin/")) == few
    text = client.get("/admin/").text
    assert "<strong>2</strong> pre-annotated" in text
    assert (text.count("Next step: Train"), text.count("Next step: Upload")) == (1, 5)
