from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from treebank import members
from treebank.admin.pages import FormPage, IdField, ProjectPage
from treebank.models import Membership, Project, Role
from treebank.projects import create_project, describe_project


class ProjectForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Project
        fields = ["name", "language", "description"]
        widgets = {"description": forms.Textarea({"rows": 3})}
        help_texts = {
            "name": _("Letters, digits, hyphens and underscores. Commands and addresses use it."),
            "language": _("A code such as fr, la or ar."),
        }


class NewProject(FormPage):
    title = _("New project")
    button = _("Make the project")
    form_class = ProjectForm

    def submit(self, values: dict[str, Any]) -> HttpResponse:
        return redirect("project", create_project(**values, user=self.user).name)


class DetailsForm(ProjectForm):
    class Meta(ProjectForm.Meta):
        fields = ["language", "description"]


class ProjectDetails(FormPage, ProjectPage):
    title = _("Language and description")
    button = _("Save")
    needs = Role.MANAGER
    form_class = DetailsForm

    def get_initial(self) -> dict[str, str]:
        return {"language": self.project.language, "description": self.project.description}

    def submit(self, values: dict[str, Any]) -> HttpResponse:
        describe_project(project=self.project, **values, user=self.user)
        return redirect(self.url("project"))


class MemberForm(forms.Form):
    username = forms.CharField(label=_("Account"), max_length=150)
    role = forms.TypedChoiceField(
        label=_("Role"), choices=Role.choices, coerce=lambda n: Role(int(n)), initial=Role.ANNOTATOR
    )


class Members(FormPage, ProjectPage):
    title = _("Members")
    template_name = "treebank/members.html"
    form_class = MemberForm

    @cached_property
    def memberships(self) -> QuerySet[Membership]:
        return self.project.memberships.select_related("user").order_by("-role", "user__username")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "remove" not in request.POST:
            return super().post(request, *args, **kwargs)
        membership = get_object_or_404(self.memberships, pk=self.posted(IdField(), "remove"))
        members.remove(membership=membership, user=self.user)
        message = _("{name} is no longer a member. Their trees stay.")
        messages.success(request, message.format(name=membership.user))
        return redirect("admin:index" if membership.user == self.user else self.url("members"))

    def submit(self, values: dict[str, Any]) -> HttpResponse:
        members.set_role(project=self.project, **values, user=self.user)
        return redirect(self.url("members"))
