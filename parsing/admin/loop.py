"""The settings of the learning loop, and the learning curve."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from parsing import loop
from parsing.models import LoopSettings
from treebank import jobs
from treebank.admin.pages import FormPage, ProjectPage
from treebank.models import Role


class LoopForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = LoopSettings
        fields = loop.SETTINGS


class Loop(FormPage, ProjectPage):
    title = _("Learning loop")
    button = _("Save")
    needs = Role.CURATOR
    form_class = LoopForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"instance": loop.loop_settings(self.project)}

    def submit(self, values: dict[str, Any]) -> HttpResponse:
        loop.configure(project=self.project, user=self.user, **values)
        messages.success(self.request, _("The settings of the learning loop are saved."))
        return redirect(self.url("models"))


class Curve(ProjectPage):
    title = _("Learning curve")
    template_name = "parsing/curve.html"

    @cached_property
    def measured(self) -> dict[str, Any]:
        return loop.measured(self.project)

    def history_plot(self) -> SafeString | None:
        series = {"common": gettext("on the same trees"), "later": gettext("on the next trees")}
        return _plot(self.measured["history"], series, gettext("Training trees"))

    def experiment_plot(self) -> SafeString | None:
        label = gettext("Training trees of the team's own")
        return _plot(self.measured["experiment"], {"las": "LAS"}, label)

    def post(self, request: HttpRequest, name: str) -> HttpResponse:
        job = jobs.enqueue(project=self.project, kind="curve", parameters={}, user=self.user)
        return redirect(self.url("job", job.pk))


def _plot(measured: dict[str, Any], names: dict[str, str], x_label: str) -> SafeString | None:
    from parsing.plots import Series, line_plot

    series = [
        Series(name, sorted((p["trees"], p[key]) for p in measured["points"] if p[key] is not None))
        for key, name in names.items()
    ]
    if not (series := [own for own in series if own.points]):
        return None
    title = gettext("LAS against the number of training trees")
    return mark_safe(line_plot(series, title=title, x_label=x_label, y_label="LAS"))
