"""Importing a file as one person's work."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import DatabaseError, transaction

from treebank.changes import move
from treebank.conll.reader import Block
from treebank.errors import InvalidInput
from treebank.importing import stored
from treebank.importing.stored import Revision
from treebank.importing.target import Target, label
from treebank.models import Layer, Membership, Project, Role, Tree
from treebank.projects import layer_of, require_role


@contextmanager
def enrolled(project: Project, name: str, user: User | None) -> Iterator[Layer | None]:
    """The layer of annotator `name`, if any. What had to be made for it is undone on failure."""
    if not name:
        yield None
        return
    made: list[User | Membership | Layer] = []
    with transaction.atomic():
        account = User.objects.filter(username=User.normalize_username(name)).first()
        if account is None:
            account = _make_account(name)
            made.append(account)
        if not project.memberships.filter(user=account).exists():
            if not made:
                # This lets someone into the project, which is a manager's decision.
                require_role(user, project, Role.MANAGER)
            made.append(project.memberships.create(user=account, role=Role.ANNOTATOR))
        had_layer = project.layers.filter(annotator=account).exists()
        layer = layer_of(project, Layer.Kind.ANNOTATOR, account)
        if not had_layer:
            made.append(layer)
    try:
        yield layer
    except BaseException:
        # Whatever has come to be used meanwhile is protected, and stays.
        with suppress(DatabaseError), transaction.atomic():
            for row in reversed(made):
                row.delete()
        raise


def submit(target: Target, layer: Layer, blocks: Mapping[int, Block]) -> None:
    """Make each block the annotator's tree of the sentence under whose id it comes."""
    current = stored.current(list(blocks), layer)
    changed = [pk for pk in blocks if pk not in current or current[pk].conllu != blocks[pk].conllu]
    source, history = stored.current(changed, target.source), stored.history(changed, layer)
    revisions = []
    for pk in changed:
        if pk in current and current[pk].origin != Tree.Origin.IMPORT:
            stale = any(tree.conllu == blocks[pk].conllu for tree in history[pk])
            target.report.flag("stale" if stale else "replaced", label(blocks[pk]))
            if stale:
                continue
        revisions.append(Revision(pk, blocks[pk], current.get(pk) or source[pk]))
    with transaction.atomic():
        made = stored.save(target, revisions)
        old = {pk: tree.pk for pk, tree in current.items()}
        move(target.cs, layer, [(pk, old.get(pk), tree) for pk, (tree, _) in made.items()])
    target.report.counts.update(submitted=len(made), unchanged=len(blocks) - len(made))


def _make_account(name: str) -> User:
    account = User(username=User.normalize_username(name))
    account.set_unusable_password()
    try:
        account.clean_fields()
    except ValidationError:
        raise InvalidInput(
            f"{name!r} cannot name an annotator. Use up to 150 letters, digits and @ . + - _."
        ) from None
    account.save()
    return account
