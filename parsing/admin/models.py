"""The page of model versions."""

from functools import cached_property

from django.contrib import messages
from django.core.paginator import Page as Slice
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from parsing.activation import activate
from parsing.models import ModelVersion
from treebank.admin.pages import IdField, ProjectPage


class Models(ProjectPage):
    title = _("Models")
    template_name = "parsing/models.html"

    def models(self) -> QuerySet[ModelVersion]:
        return ModelVersion.objects.filter(project=self.project)

    @cached_property
    def page(self) -> "Slice[ModelVersion]":
        rows = self.models().select_related("author", "activation", "grammar")
        return self.paged(rows.defer("grammar__text"))

    def post(self, request: HttpRequest, name: str) -> HttpResponse:
        model = get_object_or_404(self.models(), pk=self.posted(IdField(), "activate"))
        activate(model=model, user=self.user)
        message = _("Pre-annotation now uses model {number}.")
        messages.success(request, message.format(number=model.number))
        return redirect(request.get_full_path())
