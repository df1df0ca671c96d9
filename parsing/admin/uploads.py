"""The pages of outside lexicons and of tag tables."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Page as Slice
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from parsing import tagsets
from parsing.configuration import configure
from parsing.downloads import download
from parsing.models import LexiconVersion, TagTableVersion, Uploaded
from parsing.outside_lexicon import add_lexicon
from parsing.setups import settings_of
from parsing.tag_tables import add_built_in, add_table
from treebank.admin.documents import UploadForm
from treebank.admin.pages import FormPage, IdField, ProjectPage
from treebank.models import Role
from treebank.projects import require_role


class Versions(FormPage, ProjectPage):
    """A list of versions to choose from, above the form that uploads another."""

    model: type[Uploaded]

    @cached_property
    def page(self) -> "Slice[Uploaded]":
        return self.paged(self.model.listed(self.project))

    @cached_property
    def in_use(self) -> Any:
        return getattr(settings_of(self.project), self.model.setting)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require_role(self.user, self.project, Role.CURATOR)
        if "use" not in request.POST:
            return super().post(request, *args, **kwargs)
        pk = self.posted(IdField(required=False), "use")
        version = pk and get_object_or_404(self.model.listed(self.project), pk=pk)
        configure(project=self.project, user=self.user, **{self.model.setting: version})
        return redirect(request.get_full_path())

    def added(self, version: Uploaded, notices: list[str]) -> HttpResponse:
        for notice in notices[:-1]:
            messages.warning(self.request, notice)
        messages.success(self.request, notices[-1])
        return redirect(self.request.path)


class Download(ProjectPage):
    model: type[Uploaded] = LexiconVersion

    def admit(self) -> None:
        self.version = get_object_or_404(self.model.listed(self.project), pk=self.kwargs["pk"])

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return download(self.version)


class LexiconForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        max_length=255,
        help_text=_("A tab-separated table, or CoNLL (.conllu, .conllx, .conll)."),
    )
    form_column = forms.CharField(
        label=_("Column of forms"),
        required=False,
        help_text=_("Its number or heading, such as ortho for Lexique. If blank: 1, or FORM."),
    )
    class_column = forms.CharField(
        label=_("Column of classes"),
        required=False,
        help_text=_("Such as cgram for Lexique. If blank: 2, as in Lefff's .mlex, or UPOS."),
    )
    encoding = UploadForm.base_fields["encoding"]


class Lexicons(Versions):
    title = _("Outside lexicon")
    template_name = "parsing/lexicons.html"
    form_class = LexiconForm
    model = LexiconVersion

    def submit(self, values: dict[str, Any]) -> HttpResponse:
        file = values.pop("file")
        return self.added(
            *add_lexicon(
                project=self.project, name=file.name, stream=file, user=self.user, **values
            )
        )


class TableForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        max_length=255,
        help_text=_("Tab-separated, with headings among class, xpos, upos, label and note."),
    )
    encoding = UploadForm.base_fields["encoding"]


class TagTables(Versions):
    title = _("Tag table")
    template_name = "parsing/tag_tables.html"
    form_class = TableForm
    model = TagTableVersion

    def built_in(self) -> list[str]:
        return tagsets.names()

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if name := request.POST.get("built_in"):
            return self.added(*add_built_in(project=self.project, name=name, user=self.user))
        return super().post(request, *args, **kwargs)

    def submit(self, values: dict[str, Any]) -> HttpResponse:
        file = values.pop("file")
        return self.added(
            *add_table(project=self.project, name=file.name, stream=file, user=self.user, **values)
        )
