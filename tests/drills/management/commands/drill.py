from treebank.management.base import JobCommand
from treebank.models import Project
from treebank.projects import create_project


class Command(JobCommand):
    def add_arguments(self, parser):
        parser.add_argument("names", nargs="+")
        parser.add_argument("--project", default="first")

    def handle(self, *, names, project, **options):
        found = Project.objects.filter(name=project).first()
        found = found or create_project(name=project, user=None)
        for name in names:
            self.run_job(project=found, kind="drill", parameters={"name": name})
