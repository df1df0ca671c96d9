import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from parsing.models import ModelVersion
from tests.parsing.loop.grove import TREES


def test_the_loop_scores_its_models_on_the_same_trees_and_on_the_next_ones(grove):
    for trees in (TREES[:15], TREES[15:60], TREES[60:120]):
        grove.add_gold(trees)
        grove.work()
    client = grove.client(grove.annotator)
    history = client.get("/api/projects/wood/curve/").json()["history"]
    first, second, third = history["points"]
    assert history["scored"] == len(ModelVersion.objects.first().held_out)
    assert first["common"] < third["common"]
    assert [point["later_trees"] for point in (first, second, third)] == [105, 60, 0]
    assert (third["later"], second["later"] > first["later"]) == (None, True)
    page = client.get(reverse("curve", args=["wood"])).text
    assert "on the next trees</text>" in page
    assert f"{third['common']:.1f}" in page


def test_a_curve_is_measured_without_any_stored_model(grove, capsys):
    grove.add_gold(TREES[:24])
    with pytest.raises(CommandError, match="takes 25"):
        call_command("model", "curve", "wood")
    grove.add_gold(TREES[24:90])
    call_command("model", "curve", "wood", "--json")
    experiment = json.loads(capsys.readouterr().out)["experiment"]
    points = experiment["points"]
    assert (experiment["scored"], [point["trees"] for point in points]) == (10, [5, 10, 20, 40, 80])
    assert points[0]["las"] < points[-1]["las"]
    assert not ModelVersion.objects.exists()
    assert "<svg" in grove.client(grove.annotator).get(reverse("curve", args=["wood"])).text
