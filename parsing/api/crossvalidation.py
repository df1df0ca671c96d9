"""Cross-validation in the REST API."""

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from parsing.crossvalidation import KIND, runs
from parsing.experiments import tables
from parsing.experiments.folds import FEWEST_FOLDS, FOLDS, MOST_FOLDS
from treebank.api.base import AnyAccept, Collection, InProject, ProjectEndpoint
from treebank.api.input import StrictSerializer, validated
from treebank.api.jobs import JobSerializer, start
from treebank.download import attachment
from treebank.models import Job


class FoldsSerializer(StrictSerializer):
    folds = serializers.IntegerField(default=FOLDS, min_value=FEWEST_FOLDS, max_value=MOST_FOLDS)


class ProjectCrossvalidation(ProjectEndpoint):
    @extend_schema(request=FoldsSerializer, responses={202: JobSerializer})
    @action(detail=True, methods=["post"])
    def crossvalidate(self, request: Request, name: str) -> Response:
        """Score the gold trees, each fold with a model of the others. For curators."""
        return start(self.get_object(), KIND, self.user, validated(FoldsSerializer, request.data))


class CrossvalidationSerializer(serializers.ModelSerializer[Job]):
    project = serializers.CharField()
    author = serializers.CharField(allow_null=True)
    summary = serializers.CharField(source="result.summary")
    notices = serializers.ListField(source="result.notices", child=serializers.CharField())
    report = serializers.DictField(source="result.report")

    class Meta:
        model = Job
        fields = ["id", "project", "author", "finished_at", "summary", "notices", "report"]


class Crossvalidations(Collection[Job]):
    """Finished cross-validations, newest first. Each has the id of its job."""

    queryset = Job.objects.none()
    serializer_class = CrossvalidationSerializer
    filterset_class = InProject

    def visible(self) -> QuerySet[Job]:
        return runs(self.user).filter(state=Job.State.DONE).select_related("project", "author")

    @extend_schema(responses={(200, "image/svg+xml"): str})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def svg(self, request: Request, pk: str) -> HttpResponse:
        """Recall against labels per word, as a picture."""
        job = self.get_object()
        name = f"{job.project.name}.crossvalidation-{job.pk}.svg"
        return HttpResponse(
            tables.plot(job.result["report"], standalone=True),
            content_type="image/svg+xml; charset=utf-8",
            headers={"Content-Disposition": attachment(name)},
        )
