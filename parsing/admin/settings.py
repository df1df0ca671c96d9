"""The page of parser settings."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from parsing.configuration import configure
from parsing.keeping import KEEPABLE
from parsing.models import ParserSettings
from parsing.setups import settings_of
from treebank.admin.pages import FormPage, ProjectPage


def _field(name: str, **more: Any) -> Any:
    """Not a ModelForm, which would cite a constraint where the service gives a remedy."""
    return ParserSettings._meta.get_field(name).formfield(**more)  # type: ignore[union-attr]


class SettingsForm(forms.Form):
    combine = _field("combine")
    strict = _field("strict")
    alpha = _field("alpha", label="α", min_value=0, max_value=1)
    alpha_long = _field("alpha_long", label=_("α past 50 words"), min_value=0, max_value=1)
    keep = forms.MultipleChoiceField(
        label=_("Columns to keep"),
        choices=[(name, name.upper()) for name in KEEPABLE],
        required=False,
        widget=forms.CheckboxSelectMultiple(),
        help_text=ParserSettings._meta.get_field("keep").help_text,
    )
    classes_in_conllu = _field("classes_in_conllu")


class Settings(FormPage, ProjectPage):
    title = _("Parser settings")
    template_name = "parsing/settings.html"
    form_class = SettingsForm

    @cached_property
    def settings(self) -> ParserSettings:
        return settings_of(self.project)

    def get_initial(self) -> dict[str, Any]:
        return {name: getattr(self.settings, name) for name in SettingsForm.base_fields}

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        for field in form.fields.values():
            field.disabled = not self.is_at_least["curator"]
        return form

    def submit(self, values: dict[str, Any]) -> HttpResponse:
        configure(project=self.project, **values, user=self.user)
        messages.success(self.request, _("Saved. Pre-annotate again to apply these settings."))
        return redirect(self.url("settings"))
