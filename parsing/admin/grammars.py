"""The pages of grammar versions."""

from functools import cached_property

from django.core.paginator import Page as Slice
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from parsing.models import GrammarVersion
from treebank.admin.pages import ProjectPage


class Grammars(ProjectPage):
    title = _("Grammars")
    template_name = "parsing/grammars.html"

    @cached_property
    def page(self) -> "Slice[GrammarVersion]":
        rows = GrammarVersion.objects.filter(project=self.project)
        return self.paged(rows.select_related("author").defer("text"))


class GrammarPage(ProjectPage):
    template_name = "parsing/grammar.html"

    def admit(self) -> None:
        self.grammar = get_object_or_404(GrammarVersion, project=self.project, pk=self.kwargs["pk"])
        self.title = _("Grammar {number}").format(number=self.grammar.number)
