"""The pages that start a cross-validation, list the past ones and show one."""

from functools import cached_property
from typing import Any

from django import forms
from django.core.paginator import Page as Slice
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from parsing.crossvalidation import KIND, runs
from parsing.experiments import tables
from parsing.experiments.folds import FEWEST_FOLDS, FOLDS, MOST_FOLDS
from treebank import jobs
from treebank.admin.jobs import JobPage
from treebank.admin.pages import FormPage, ProjectPage
from treebank.download import attachment
from treebank.models import Job


class FoldsForm(forms.Form):
    folds = forms.IntegerField(
        label=_("Folds"), initial=FOLDS, min_value=FEWEST_FOLDS, max_value=MOST_FOLDS
    )


class Crossvalidations(FormPage, ProjectPage):
    title = _("Cross-validation")
    template_name = "parsing/crossvalidations.html"
    form_class = FoldsForm

    @cached_property
    def page(self) -> "Slice[Job]":
        return self.paged(runs(self.user).filter(project=self.project).select_related("author"))

    def submit(self, values: dict[str, Any]) -> HttpResponse:
        job = jobs.enqueue(project=self.project, kind=KIND, parameters=values, user=self.user)
        return redirect(self.url("crossvalidation", job.pk))


class Crossvalidation(JobPage):
    """The job's own card until it is done, and then its report."""

    template_name = "parsing/crossvalidation.html"

    def admit(self) -> None:
        super().admit()
        if self.job.kind != KIND:
            raise Http404
        self.next_page = "crossvalidations"
        self.title = _("Cross-validation {id}").format(id=self.job.pk)
        self.report = self.job.result.get("report")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        suffix = request.GET.get("download")
        response: HttpResponse
        if self.report and suffix == "json":
            response = JsonResponse(self.report, json_dumps_params={"indent": 2})
        elif self.report and suffix == "svg":
            drawn = tables.plot(self.report, gettext, standalone=True)
            response = HttpResponse(drawn, content_type="image/svg+xml; charset=utf-8")
        else:
            return super().get(request, *args, **kwargs)
        name = f"{self.project.name}.crossvalidation-{self.job.pk}.{suffix}"
        response["Content-Disposition"] = attachment(name)
        return response

    @cached_property
    def shown(self) -> dict[str, tables.Table]:
        return {table.__name__: table(self.report, gettext) for table in tables.TABLES}

    def plot(self) -> str:
        return mark_safe(tables.plot(self.report, gettext))
