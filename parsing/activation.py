"""Moves the pointer to the model that a project parses with, and records why."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from parsing.models import ActiveModel, Decision, ModelVersion
from treebank.changes import take_turn
from treebank.errors import InvalidInput
from treebank.models import Project, Role
from treebank.projects import require_role
from treebank.wording import counted

if TYPE_CHECKING:
    from parsing.paired import Comparison


@dataclass(frozen=True)
class Trial:
    """How a new model did against the `rival` that was active when its training began."""

    rival: ModelVersion
    comparison: "Comparison"
    # Whether the rival had seen these trees, and was trained again without them.
    stand_in: bool = False

    def __str__(self) -> str:
        own = self.comparison
        rival = f"a copy of {self.rival} trained without them" if self.stand_in else self.rival
        p = "p < 0.001" if own.p < 0.001 else f"p = {own.p:.3f}"
        return (
            f"on {counted(own.sentences, 'unseen tree')} its LAS is {own.las:.1f}, against"
            f" {own.rival_las:.1f} for {rival} ({p})"
        )


def activate(*, model: ModelVersion, user: User | None) -> None:
    """A person's choice. Unless it is the newest that the project trained, the loop respects it."""
    require_role(user, model.project, Role.CURATOR)
    if model.is_outdated:
        raise InvalidInput(
            f"Model {model.number} was trained by a version of Bosquet that has other features."
            " Choose a later one, or train again."
        )
    with transaction.atomic():
        pointer = _locked_pointer(model.project)
        chosen = model != newest_trained(model.project)
        if pointer and (pointer.model, pointer.chosen) == (model, chosen):
            return
        reason = "It was chosen by hand."
        if chosen:
            reason += " The learning loop replaces it only with a model that is clearly better."
        _record(model, pointer, user, activated=True, reason=reason, chosen=chosen)


@transaction.atomic
def consider(*, model: ModelVersion, trial: Trial | None = None, user: User | None) -> Decision:
    """Make a model that has just been stored active, unless there is a reason not to."""
    pointer = _locked_pointer(model.project)
    activated, reason = _judge(model, pointer, trial)
    comparison = asdict(trial.comparison) if trial else {}
    return _record(model, pointer, user, activated, reason, model.is_borrowed, comparison)


def newest_trained(project: Project) -> ModelVersion | None:
    own = ModelVersion.objects.filter(project=project).exclude(origin__in=ModelVersion.BORROWED)
    return own.order_by("gold_at").last()


def describe(decision: Decision) -> str:
    model = decision.model
    if decision.activated:
        return f"Model {model.number} is now active. {decision.reason}"
    return (
        f"Model {model.number} is not active. {decision.reason} To use it all the same, make it"
        f" active on the Models page, or run `bosquet model activate {model.project}"
        f" {model.number}`."
    )


def _judge(
    model: ModelVersion, pointer: ActiveModel | None, trial: Trial | None
) -> tuple[bool, str]:
    if not pointer:
        return True, "No model was active."
    rival = pointer.model
    if rival.is_outdated:
        return True, f"This version of Bosquet cannot use {rival}."
    if model.is_borrowed:
        return False, f"A model from elsewhere does not replace {rival} unasked."
    if rival.gold_at > model.gold_at:
        return False, f"While it was being trained, the newer {rival} became active."
    if pointer.chosen and pointer.moved_at > model.gold_at:
        return False, f"While it was being trained, {rival} was chosen by hand."
    # Whoever asks for a training wants its model, whatever was chosen before.
    must_win = pointer.chosen and model.origin == ModelVersion.Origin.LOOP
    if trial and trial.rival == rival:
        return _by_trial(trial, must_win)
    untried = "The team has too few gold trees that neither model saw for a comparison"
    if must_win:
        return False, f"{untried}, and {rival} was chosen by hand."
    if rival.is_borrowed and 2 * model.words < rival.words:
        return False, f"{untried}, and {rival} learnt from more than twice as many words."
    return True, f"{untried} with {rival}."


def _by_trial(trial: Trial, must_win: bool) -> tuple[bool, str]:
    if trial.comparison.clearly_worse:
        return False, f"It is clearly worse: {trial}."
    if trial.comparison.clearly_better:
        return True, f"It is clearly better: {trial}."
    if must_win:
        return False, f"It is not clearly better than the model chosen by hand: {trial}."
    return True, f"It is not clearly worse: {trial}."


def _locked_pointer(project: Project) -> ActiveModel | None:
    take_turn(project)
    return ActiveModel.objects.filter(project=project).first()


def _record(
    model: ModelVersion,
    pointer: ActiveModel | None,
    user: User | None,
    activated: bool,
    reason: str,
    chosen: bool,
    comparison: dict[str, float] | None = None,
) -> Decision:
    if activated:
        moved = {"model": model, "moved_by": user, "moved_at": timezone.now(), "chosen": chosen}
        ActiveModel.objects.update_or_create(project=model.project, defaults=moved)
    return Decision.objects.create(
        model=model,
        rival_id=pointer.model_id if pointer else None,
        activated=activated,
        reason=reason,
        comparison=comparison or {},
        author=user,
    )
