"""Training, pre-annotation and model versions in the REST API."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from parsing import activation
from parsing.models import ModelVersion
from treebank.api.base import Collection, InProject, ProjectEndpoint
from treebank.api.jobs import JobSerializer, start
from treebank.models import Project


class ProjectJobs(ProjectEndpoint):
    @extend_schema(request=None, responses={202: JobSerializer})
    @action(detail=True, methods=["post"])
    def train(self, request: Request, name: str) -> Response:
        """Make a model and a grammar from the gold trees. For curators."""
        return start(self.get_object(), "train", self.user)

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(detail=True, methods=["post"])
    def preannotate(self, request: Request, name: str) -> Response:
        """Store label candidates and a tree for each sentence without gold. For curators."""
        return start(self.get_object(), "preannotate", self.user)


class ModelSerializer(serializers.ModelSerializer[ModelVersion]):
    project = serializers.CharField()
    author = serializers.CharField(allow_null=True)
    active = serializers.SerializerMethodField()

    class Meta:
        model = ModelVersion
        fields = [
            *("id", "project", "number", "active", "grammar"),
            *("sentences", "words", "scores", "author", "created_at"),
        ]

    def get_active(self, model: ModelVersion) -> bool:
        return hasattr(model, "activation")


class Models(Collection[ModelVersion]):
    """Model versions with their held-out scores, newest first."""

    queryset = ModelVersion.objects.none()
    serializer_class = ModelSerializer
    filterset_class = InProject

    def visible(self) -> QuerySet[ModelVersion]:
        rows = ModelVersion.objects.filter(project__in=Project.objects.visible_to(self.user))
        return rows.select_related("project", "author", "activation")

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def activate(self, request: Request, pk: str) -> Response:
        """Parse with this model from now on. For curators."""
        activation.activate(model=self.get_object(), user=self.user)
        return Response(ModelSerializer(self.get_object()).data)
