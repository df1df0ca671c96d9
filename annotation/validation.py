"""What people do to trees: correct them, accept them as gold, and take that back."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from annotation.pinning import checked, inherited
from treebank.changes import change, move
from treebank.conll import sentence as conll
from treebank.conll.anchors import drop_stale_anchors
from treebank.conll.reader import read_sentence
from treebank.errors import InvalidInput, NotFound, StaleTree
from treebank.models import ChangeSet, Layer, Pointer, Project, Role, Tree
from treebank.projects import layer_of, require_role
from treebank.trees import new_tree, save_trees, version_for

MAX_ACCEPTED_AT_ONCE = 1000


def correct(
    *,
    parent: Tree,
    conllu: str,
    pins: Sequence[Mapping[str, Any]] | None = None,
    replaces: int | None = None,
    user: User,
) -> Tree:
    """Save a revision of `parent`, whole or not, as the user's own tree for its sentence.

    If the user already has a tree there, it must be `parent` or the one that `replaces` names.
    Otherwise they have not seen it, and `StaleTree` is raised.
    Without `pins`, it keeps those of `parent` that it does not go against.
    """
    project = _project_of(parent, user, Role.ANNOTATOR)
    sentence = read_sentence(conllu, name=_("the corrected tree"))
    before = conll.Sentence.from_block(parent.conllu)
    sent_id = before.metadata("sent_id")
    if sent_id is not None and sentence.metadata("sent_id") != sent_id:
        message = _("Keep the line “# sent_id = {id}”: it ties the sentence to its file.")
        raise InvalidInput(message.format(id=sent_id))
    drop_stale_anchors(sentence, before)
    own_pins = inherited(parent.pins, before, sentence) if pins is None else checked(pins, sentence)

    layer = layer_of(project, Layer.Kind.ANNOTATOR, user)
    own = _current_id(layer, parent.sentence_id)
    if own == parent.pk and (sentence.block(), own_pins) == (parent.conllu, parent.pins):
        return parent
    seen = own if own in (None, parent.pk) else replaces
    with change(project=project, kind="correct", author=user) as change_set:
        tree = new_tree(
            change_set,
            version_id=version_for(
                change_set,
                sentence_id=parent.sentence_id,
                current=parent.version,
                sentence=sentence,
            ).pk,
            sentence_id=parent.sentence_id,
            sentence=sentence,
            origin=Tree.Origin.PERSON,
            parent_id=parent.pk,
            author=user,
            model_id=parent.model_id,
            grammar_id=parent.grammar_id,
            pins=own_pins,
        )
        save_trees([tree])
        stale = _("You have saved another tree for this sentence since you opened this one.")
        _swap(change_set, layer, parent.sentence_id, seen, tree.pk, stale)
    return tree


def with_changes(tree: Tree, changes: Mapping[int, Mapping[str, str]]) -> str:
    """The CoNLL-U of `tree` with `{word: {column: value}}` set, and every other byte kept."""
    sentence = conll.Sentence.from_block(tree.conllu)
    words = sentence.words
    heads = {conll.UNSET, *map(str, range(len(words) + 1))}
    for word, columns in changes.items():
        if not 1 <= word <= len(words):
            message = _("There is no word {word}: this sentence has words 1 to {last}.")
            raise InvalidInput(message.format(word=word, last=len(words)))
        row = words[word - 1]
        for column, value in columns.items():
            if any(separator in value for separator in "\t\n\r"):
                message = _("Word {word}: its {column} cannot hold a tab or a line break.")
                raise InvalidInput(message.format(word=word, column=column.upper()))
            index = conll.COLUMNS.index(column)
            if value != row[index]:
                row[index] = value.strip() or conll.UNSET
        if row[conll.HEAD] not in heads:
            message = _(
                "Word {word}: “{head}” cannot be its head. Give a word from 1 to {last}, 0 for the"
                " root or _ for none."
            )
            raise InvalidInput(message.format(word=word, head=row[conll.HEAD], last=len(words)))
    return sentence.block()


def accept(*, tree: Tree, replaces: int | None = None, user: User) -> None:
    """Make `tree` gold in place of the one that the user saw. An old tree is thus restored."""
    project = _project_of(tree, user, Role.CURATOR)
    if tree.fault:
        message = _("This tree cannot be gold, because {fault}. Correct it first.")
        raise InvalidInput(message.format(fault=tree.fault))
    gold = layer_of(project, Layer.Kind.GOLD)
    if _current_id(gold, tree.sentence_id) == tree.pk:
        return
    with change(project=project, kind="accept", author=user) as change_set:
        _swap(change_set, gold, tree.sentence_id, replaces, tree.pk, _gold_has_changed())


def revoke(*, tree: Tree, user: User) -> None:
    """Leave the sentence without gold, if `tree` is still its gold tree. History keeps the tree."""
    project = _project_of(tree, user, Role.CURATOR)
    gold = layer_of(project, Layer.Kind.GOLD)
    with change(project=project, kind="revoke", author=user) as change_set:
        _swap(change_set, gold, tree.sentence_id, tree.pk, None, _gold_has_changed())


@dataclass(frozen=True)
class Acceptance:
    accepted: list[Tree]
    skipped: list[tuple[Tree, str]]  # each with the reason


def accept_many(*, project: Project, tree_ids: Collection[int], user: User) -> Acceptance:
    """Make these very trees gold in one change, except where that needs a closer look."""
    require_role(user, project, Role.CURATOR)
    if len(tree_ids) > MAX_ACCEPTED_AT_ONCE:
        message = _("Accept at most {limit} trees at once.")
        raise InvalidInput(message.format(limit=MAX_ACCEPTED_AT_ONCE))
    visible = Tree.objects.visible_to(user).filter(sentence__document__project=project)
    trees = list(visible.filter(pk__in=tree_ids).select_related("sentence").order_by("sentence"))
    if unknown := set(tree_ids) - {tree.pk for tree in trees}:
        raise NotFound(_("This project has no tree {id}.").format(id=min(unknown)))
    sentence_ids = {tree.sentence_id for tree in trees}
    if len(sentence_ids) < len(trees):
        raise InvalidInput(_("Two of these trees belong to one sentence. Choose one of them."))

    current = defaultdict(list)
    pointers = Pointer.objects.published().filter(sentence__in=sentence_ids)
    for pointer in pointers.select_related("layer", "tree"):
        current[pointer.sentence_id].append(pointer)
    outcome = Acceptance([], [])
    for tree in trees:
        if reason := _objection(tree, current[tree.sentence_id]):
            outcome.skipped.append((tree, reason))
        else:
            outcome.accepted.append(tree)

    if outcome.accepted:
        gold = layer_of(project, Layer.Kind.GOLD)
        with change(project=project, kind="accept", author=user) as change_set:
            move(change_set, gold, [(tree.sentence_id, None, tree.pk) for tree in outcome.accepted])
    return outcome


def _objection(tree: Tree, pointers: list[Pointer]) -> str:
    if any(pointer.layer.kind == Layer.Kind.GOLD for pointer in pointers):
        return _("It already has a gold tree.")
    if tree.fault:
        return _("It is no well-formed tree: {fault}.").format(fault=tree.fault)
    if any(p.layer.kind == Layer.Kind.ANNOTATOR and p.tree.conllu != tree.conllu for p in pointers):
        return _("Someone's correction differs from this tree. Open the sentence and choose.")
    return ""


def _project_of(tree: Tree, user: User, role: Role) -> Project:
    if not Tree.objects.visible_to(user).filter(pk=tree.pk).exists():
        raise NotFound(_("There is no tree {id}.").format(id=tree.pk))
    project = Project.objects.get(documents__sentences=tree.sentence_id)
    require_role(user, project, role)
    return project


def _current_id(layer: Layer, sentence_id: int) -> int | None:
    pointers = Pointer.objects.published().filter(layer=layer, sentence=sentence_id)
    return pointers.values_list("tree", flat=True).first()


def _swap(
    change_set: ChangeSet,
    layer: Layer,
    sentence_id: int,
    old: int | None,
    new: int | None,
    stale: str,
) -> None:
    """Move one pointer, or say which tree got there first. A change excludes other writers."""
    if (current := _current_id(layer, sentence_id)) != old:
        raise StaleTree(stale, current)
    move(change_set, layer, [(sentence_id, old, new)])


def _gold_has_changed() -> str:
    return _("The gold tree of this sentence is not the one that you saw. Look at it first.")
