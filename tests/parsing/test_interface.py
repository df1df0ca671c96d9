from parsing.models import ActiveModel


def test_a_curator_makes_a_model_active_in_the_admin(team):
    url, choice = team.url("models"), {"activate": team.model.pk}
    assert team.client(team.annotator).post(url, choice, format="multipart").status_code == 403
    page = team.client(team.curator).post(url, choice, format="multipart", follow=True)
    assert ActiveModel.objects.get().model == team.model
    assert "<strong>71.3</strong>" in page.text


def test_a_curator_goes_back_to_an_older_model_through_the_api(team):
    client = team.client(team.curator)
    for model in (team.add_model(), team.model):
        client.post(f"/api/models/{model.pk}/activate/")
    models = client.get("/api/models/?project=grove").json()["results"]
    assert [(model["number"], model["active"]) for model in models] == [(2, False), (1, True)]


def test_a_grammars_text_is_shown_as_text(team):
    client, grammar = team.client(team.viewer), team.model.grammar
    assert "dort: [&quot;&lt;subj&gt;&quot;\\S]" in client.get(team.url("grammar", grammar.pk)).text
    assert client.get(f"/api/grammars/{grammar.pk}/").json()["text"] == grammar.text
