"""The list of sentences."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Page as Slice
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from annotation import overview, validation
from annotation.filters import SentenceFilter
from treebank.admin.pages import IdField, ProjectPage
from treebank.errors import InvalidInput
from treebank.models import Document, Sentence


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        return [IdField().clean(item) for item in value or ()]


class FilteredPage(ProjectPage):
    """The filter in the address holds from the list to a sentence, and on to its neighbours."""

    @cached_property
    def filter(self) -> SentenceFilter:
        sentences = overview.sentences(self.user).filter(document__project=self.project)
        return SentenceFilter(self.request.GET, sentences, request=self.request)


class Sentences(FilteredPage):
    title = _("Sentences")
    template_name = "annotation/sentences.html"

    @cached_property
    def page(self) -> "Slice[Sentence]":
        return self.paged(self.filter.qs if self.filter.is_valid() else Sentence.objects.none())

    def documents(self) -> list[str]:
        documents = Document.objects.visible_to(self.user).filter(project=self.project)
        return list(documents.order_by("name").values_list("name", flat=True))

    def post(self, request: HttpRequest, name: str) -> HttpResponse:
        # The form lists trees rather than sentences, so what came since it was drawn is not taken.
        ids = self.posted(IdsField(required=False), "shown" if "all" in request.POST else "ticked")
        if not ids:
            raise InvalidInput(_("Tick the sentences whose trees you accept."))
        outcome = validation.accept_many(project=self.project, tree_ids=ids, user=self.user)
        if count := len(outcome.accepted):
            message = ngettext("Accepted {} tree as gold.", "Accepted {} trees as gold.", count)
            messages.success(request, message.format(count))
        by_reason = defaultdict(list)
        for tree, reason in outcome.skipped:
            by_reason[reason].append(str(tree.sentence))
        for reason, names in by_reason.items():
            message = _("Left {sentences}: {reason}").format(
                sentences=", ".join(names), reason=reason
            )
            messages.warning(request, message)
        return redirect(request.get_full_path())
