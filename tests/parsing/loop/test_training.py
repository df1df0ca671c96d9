import pytest

from annotation.validation import accept_many
from parsing import holdout
from parsing.activation import activate
from parsing.gold import gold_trees
from parsing.models import Decision
from tests.parsing.loop.grove import TREES, Grove, chained
from treebank.conll.sentence import Sentence
from treebank.errors import Cancelled, Forbidden, InvalidInput, NotFound
from treebank.models import Resource


def digests(blocks):
    return {holdout.digest(Sentence.from_block(block)) for block in blocks}


def test_a_model_records_its_trees_and_learns_from_train_documents_alone(grove):
    grove.add_gold(TREES[:30])
    grove.add_gold(TREES[30:36], split="dev")
    grove.add_gold(TREES[36:44], split="test")
    grove.add(TREES[44:50])
    model = grove.train(user=grove.curator)

    assert model.trained_on == list(gold_trees(grove.project)["train"])
    assert (model.sentences, model.held_out, set(model.seen)) == (30, [], digests(TREES[:30]))
    assert model.words == sum(len(Sentence.from_block(tree).words) for tree in TREES[:30])
    assert (model.author, model.origin, model.grammar.induced) == (grove.curator, "trained", True)
    assert model.scores["sentences"] == 6
    assert grove.active == model


def test_the_same_trees_give_the_same_file_under_the_next_number(trained):
    first, second = trained.active, trained.train()
    assert (second.number, second.grammar.parent, second.file()) == (2, first.grammar, first.file())


def test_training_is_for_curators(trained):
    with pytest.raises(Forbidden):
        trained.train(user=trained.annotator)
    with pytest.raises(NotFound):
        trained.train(user=Grove("other").curator)
    with pytest.raises(Forbidden):
        activate(model=trained.active, user=trained.annotator)


@pytest.mark.parametrize("automatic", [False, True])
def test_no_tree_gets_advice_and_one_tree_a_model(grove, automatic):
    grove.add_bare(TREES[-2:])
    with pytest.raises(InvalidInput, match="Import trees as gold"):
        grove.train(automatic=automatic)
    with pytest.raises(InvalidInput, match="no model yet"):
        grove.preannotate()
    grove.add_gold(TREES[:1], split="test")
    with pytest.raises(InvalidInput, match="Put a document in the train split"):
        grove.train(automatic=automatic)
    grove.add_gold(TREES[1:2])
    for _ in range(2):
        assert grove.train(automatic=automatic) == grove.active
    assert "Train again as you accept more" in grove.result["notices"][-1]
    assert grove.preannotate()["sentences"] == 2


@pytest.mark.parametrize("step", ["Training attachments", "Storing the model"])
def test_a_cancelled_training_leaves_nothing(grove, step):
    def cancel(now, fraction):
        if now == step:
            raise Cancelled

    grove.add_gold(TREES[:5])
    with pytest.raises(Cancelled):
        grove.train(progress=cancel)
    assert not Resource.objects.exists()


def test_a_failure_at_the_last_write_leaves_nothing(grove, monkeypatch):
    grove.add_gold(TREES[:5])
    monkeypatch.setattr(Decision, "save", lambda *args, **options: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        grove.train()
    assert not Resource.objects.exists()
    assert grove.active is None


def test_a_model_that_is_clearly_worse_on_own_dev_trees_is_kept_but_not_active(grove):
    grove.add_gold(TREES[:20])
    grove.add_gold(TREES[20:35], split="dev")
    # On these the second model is far better, and they must count for nothing.
    grove.add_gold(map(chained, TREES[35:70]), split="dev", reference=True)
    grove.add_gold(map(chained, TREES[70:100]), split="test")
    first = grove.train()
    grove.add_gold(map(chained, TREES[100:]), reference=True)
    second = grove.train()

    decision = second.decisions.get()
    assert (grove.active, decision.rival, decision.comparison["sentences"]) == (first, first, 15)
    assert "clearly worse" in decision.reason
    assert "bosquet model activate wood 2" in grove.result["notices"][0]
    activate(model=second, user=grove.curator)
    assert (grove.active, second.decisions.first().author) == (second, grove.curator)


def test_the_loop_catches_a_harmful_reference_although_the_active_model_saw_every_tree(grove):
    grove.add_gold(TREES[:50])
    first = grove.train()
    grove.add_gold(map(chained, TREES[50:]), reference=True)
    second = grove.train(automatic=True)

    assert grove.active == first
    assert "clearly worse" in (reason := second.decisions.get().reason)
    assert "a copy of model 1 trained without them" in reason
    assert len(second.held_out) == 10
    assert set(second.held_out) <= digests(TREES[:50]) - set(second.seen)


def test_the_loop_judges_on_trees_that_neither_model_saw(grove):
    grove.add_gold(TREES[:25])
    first = grove.train(automatic=True)
    # Repeats of sentences are no new evidence, and must not leak held-out ones into training.
    grove.add_gold(TREES[:25])
    grove.add_gold(TREES[25:])
    second = grove.train(automatic=True)

    held = set(second.held_out)
    assert set(first.held_out) < held
    assert not held & {*first.seen, *second.seen}
    assert len(held) == holdout.wanted(len(digests(TREES)))
    assert grove.active == second
    assert "clearly better" in second.decisions.get().reason


def test_trees_accepted_as_the_active_model_proposed_them_do_not_vouch_for_it(grove):
    grove.add_gold(TREES[:10])
    grove.train()
    grove.add(TREES[100:130], split="dev")
    grove.preannotate()
    proposals = [tree.pk for tree in grove.trees("model")]
    accept_many(project=grove.project, tree_ids=proposals, user=grove.curator)
    grove.add_gold(TREES[10:40])
    assert grove.train() == grove.active


def test_the_loop_must_clearly_beat_a_restored_model_and_a_request_need_not(trained):
    trained.add_gold(TREES[100:130], split="dev")
    first = trained.active
    trained.train()
    activate(model=first, user=trained.curator)

    assert "not clearly better" in trained.train(automatic=True).decisions.get().reason
    assert trained.active == first
    assert trained.train() == trained.active

    activate(model=first, user=trained.curator)
    trained.add_gold(TREES[12:100])
    assert trained.train(automatic=True) == trained.active


@pytest.mark.parametrize("meanwhile", ["newer", "chosen by hand"])
def test_a_slow_training_does_not_displace_what_became_active_meanwhile(trained, meanwhile):
    first = trained.active
    trained.train()

    def interfere(step, fraction):
        if step == "Storing the model":
            trained.train() if meanwhile == "newer" else activate(model=first, user=None)

    slow = trained.train(progress=interfere)
    assert trained.active.number == (3 if meanwhile == "newer" else 1)
    assert meanwhile in slow.decisions.get().reason


def test_an_outdated_model_is_replaced_and_cannot_be_restored(trained, monkeypatch):
    first = trained.active
    monkeypatch.setattr("parsing.learning.archive.fingerprint", lambda: "after an upgrade")
    assert trained.work()[:2] == ["train", "preannotate"]
    assert trained.active != first
    with pytest.raises(InvalidInput, match="other features"):
        activate(model=first, user=None)
