from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Page as Slice
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from treebank.admin.pages import IdField, ProjectPage
from treebank.conflicts import settle
from treebank.conll.differences import differing_lines, differing_words
from treebank.models import Conflict, Tree
from treebank.models.conflict import ConflictQuerySet

SIDES = {"ours": _("In Bosquet"), "theirs": _("In the file")}


class Conflicts(ProjectPage):
    title = _("Conflicts")
    template_name = "treebank/conflicts.html"
    per_page = 10

    def conflicts(self) -> ConflictQuerySet:
        return Conflict.objects.visible_to(self.user).filter(change_set__project=self.project)

    @cached_property
    def page(self) -> "Slice[Conflict]":
        rows = self.conflicts().unsettled().order_by("pk")
        return self.paged(rows.select_related("sentence__document", "ours", "theirs"))

    def comparisons(self) -> Iterator[tuple[Conflict, list[dict[str, Any]]]]:
        for conflict in self.page:
            ours, theirs = conflict.ours, conflict.theirs
            yield conflict, [_side("ours", ours, theirs), _side("theirs", theirs, ours)]

    def post(self, request: HttpRequest, name: str) -> HttpResponse:
        conflict = get_object_or_404(self.conflicts(), pk=self.posted(IdField(), "conflict"))
        keep = self.posted(forms.ChoiceField(choices=SIDES), "keep")
        settle(conflict=conflict, keep=keep, user=self.user)
        messages.success(request, _("Settled {sentence}.").format(sentence=conflict.sentence))
        return redirect(request.get_full_path())


def _side(key: str, tree: Tree, other: Tree) -> dict[str, Any]:
    return {
        "key": key,
        "name": SIDES[key],
        "tree": tree,
        "words": differing_words(tree.conllu, other.conllu),
        "lines": differing_lines(tree.conllu, other.conllu),
    }
