"""The pages that say where the work stands, and what comes next."""

from functools import cached_property

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotation.overview import Counts, counts
from treebank.admin.pages import Page, ProjectPage
from treebank.models import Conflict, Job, Project

STEPS = {
    "upload": _("Upload"),
    "train": _("Train"),
    "preannotate": _("Pre-annotate"),
    "validate": _("Validate"),
    "download": _("Download"),
}


def can_parse(project: Project) -> bool:
    settings = getattr(project, "parser_settings", None)
    return hasattr(project, "active_model") or bool(settings and settings.grammar_id)


def next_step(project: Project, work: Counts) -> str:
    trained = hasattr(project, "active_model")
    if not work.sentences:
        return "upload"
    if work.gold and not trained:
        return "train"
    if work.imported and can_parse(project):
        return "preannotate"
    return "download" if work.gold == work.sentences else "validate"


class Home(Page):
    title = _("Projects")
    template_name = "annotation/home.html"

    @cached_property
    def projects(self) -> list[tuple[Project, Counts, object]]:
        projects = Project.objects.visible_to(self.user).select_related(
            "active_model", "parser_settings"
        )
        work = counts(projects, self.user)
        return [(p, work[p.pk], STEPS[next_step(p, work[p.pk])]) for p in projects]


class Overview(ProjectPage):
    template_name = "annotation/project.html"

    def admit(self) -> None:
        self.title = _("Project {name}").format(name=self.project)
        self.work = counts([self.project], self.user)[self.project.pk]
        self.step = next_step(self.project, self.work)
        self.can_parse = can_parse(self.project)

    def jobs(self) -> QuerySet[Job]:
        return Job.objects.visible_to(self.user).filter(project=self.project).unfinished()

    def conflicts(self) -> int:
        conflicts = Conflict.objects.visible_to(self.user).unsettled()
        return conflicts.filter(change_set__project=self.project).count()
