"""Settling a change in a file that could not become gold by itself."""

from django.contrib.auth.models import User

from treebank.changes import change, move
from treebank.errors import InvalidInput, StaleRevision
from treebank.models import Conflict, Layer, Role
from treebank.projects import layer_of, require_role

SIDES = {"ours": "Bosquet's tree", "theirs": "the file's tree"}


def settle(*, conflict: Conflict, keep: str, user: User | None) -> None:
    """Keep the gold tree ("ours") or take the file's ("theirs").

    Taking a tree that is not well formed leaves the sentence without a gold tree.
    """
    project = conflict.change_set.project
    require_role(user, project, Role.CURATOR)
    if keep not in SIDES:
        raise InvalidInput(f"{keep!r} is no side of a conflict. Keep ours or theirs.")
    summary = f"Kept {SIDES[keep]} for sentence {conflict.sentence}"
    with change(project=project, kind="settle", author=user, summary=summary) as cs:
        if not Conflict.objects.filter(pk=conflict.pk, settled_by=None).update(settled_by=cs):
            raise StaleRevision(f"The {conflict} is already settled.")
        if keep == "theirs":
            theirs = None if conflict.theirs.fault else conflict.theirs_id
            step = conflict.sentence_id, conflict.ours_id, theirs
            try:
                move(cs, layer_of(project, Layer.Kind.GOLD), [step])
            except StaleRevision:
                raise StaleRevision(
                    f"The gold tree has changed since the {conflict} arose. Keep ours, or import"
                    " the file again to compare it with the new gold tree."
                ) from None
    conflict.settled_by = cs
