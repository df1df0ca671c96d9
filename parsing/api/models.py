"""Training, pre-annotation, model versions and the learning loop in the REST API."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from parsing import activation, loop, transfer
from parsing.models import Decision, ModelVersion
from treebank.api.base import AnyAccept, Collection, InProject, ProjectEndpoint
from treebank.api.input import StrictSerializer, validated
from treebank.api.jobs import JobSerializer, start
from treebank.download import attachment
from treebank.models import Project


class DecisionSerializer(serializers.ModelSerializer[Decision]):
    author = serializers.CharField(allow_null=True)

    class Meta:
        model = Decision
        fields = ["activated", "reason", "rival", "comparison", "author", "created_at"]


class ModelSerializer(serializers.ModelSerializer[ModelVersion]):
    project = serializers.CharField()
    author = serializers.CharField(allow_null=True)
    active = serializers.SerializerMethodField()
    origin = serializers.CharField(help_text=f"One of: {', '.join(ModelVersion.Origin.values)}.")
    outdated = serializers.BooleanField(
        source="is_outdated", help_text="Trained by a Bosquet with other features, so unusable."
    )
    decisions = DecisionSerializer(many=True, help_text="Why it became active, or did not.")

    class Meta:
        model = ModelVersion
        fields = [
            *("id", "project", "number", "active", "outdated", "origin", "grammar"),
            *("sentences", "words", "scores", "decisions", "author", "created_at"),
        ]

    def get_active(self, model: ModelVersion) -> bool:
        return hasattr(model, "activation")


class LoopSettingsSerializer(StrictSerializer):
    enabled = serializers.BooleanField(required=False, allow_null=True)
    least_trees = serializers.IntegerField(required=False, help_text="Gold trees to wait for.")
    growth = serializers.IntegerField(
        required=False, help_text="Or this percentage of the team's own, if that is more."
    )


class LoopSerializer(serializers.Serializer[loop.Status]):
    enabled = serializers.BooleanField(source="settings.enabled")
    least_trees = serializers.IntegerField(source="settings.least_trees")
    growth = serializers.IntegerField(source="settings.growth")
    changed = serializers.IntegerField(help_text="Gold trees changed since the last training.")
    trigger = serializers.IntegerField(help_text="How many it takes to train again.")
    setback = serializers.IntegerField(
        source="setback.pk", allow_null=True, help_text="The last job, if it did not finish."
    )


class ModelFileSerializer(StrictSerializer):
    file = serializers.FileField(max_length=255)


class CopySerializer(StrictSerializer):
    project = serializers.CharField(max_length=100, help_text="The project that gets the copy.")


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

    @extend_schema(request=ModelFileSerializer, responses={202: JobSerializer})
    @action(
        detail=True, methods=["post"], url_path="import-model", parser_classes=[MultiPartParser]
    )
    def import_model(self, request: Request, name: str) -> Response:
        """Add a model from its file. It becomes active if none is. For curators."""
        project, file = self.get_object(), validated(ModelFileSerializer, request.data)["file"]
        return start(project, "import_model", self.user, files=[(file.name, file)])

    @extend_schema(responses=LoopSerializer)
    @action(detail=True, url_path="loop", url_name="loop")
    def read_loop(self, request: Request, name: str) -> Response:
        """The settings of the learning loop, and how near its next training is."""
        return Response(LoopSerializer(loop.status(self.get_object())).data)

    @extend_schema(request=LoopSettingsSerializer, responses=LoopSerializer)
    @read_loop.mapping.patch
    def change_loop(self, request: Request, name: str) -> Response:
        """Change some settings of the learning loop. For curators."""
        project = self.get_object()
        values = validated(LoopSettingsSerializer, request.data)
        loop.configure(project=project, user=self.user, **values)
        return Response(LoopSerializer(loop.status(project)).data)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def curve(self, request: Request, name: str) -> Response:
        """The latest `history` of the stored models and `experiment` with trial ones, or null."""
        return Response(loop.measured(self.get_object()))

    @extend_schema(request=None, responses={202: JobSerializer})
    @curve.mapping.post
    def measure_curve(self, request: Request, name: str) -> Response:
        """Measure the learning curve. For curators."""
        return start(self.get_object(), "curve", self.user)


class Models(Collection[ModelVersion]):
    """Model versions with their held-out scores, newest first."""

    queryset = ModelVersion.objects.none()
    serializer_class = ModelSerializer
    filterset_class = InProject

    def visible(self) -> QuerySet[ModelVersion]:
        rows = ModelVersion.objects.filter(project__in=Project.objects.visible_to(self.user))
        decisions: Any = Prefetch("decisions", Decision.objects.select_related("author"))
        return rows.select_related("project", "author", "activation").prefetch_related(decisions)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def activate(self, request: Request, pk: str) -> Response:
        """Parse with this model from now on. For curators."""
        activation.activate(model=self.get_object(), user=self.user)
        return Response(ModelSerializer(self.get_object()).data)

    @extend_schema(responses={(200, transfer.MEDIA_TYPE): OpenApiTypes.BINARY})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def export(self, request: Request, pk: str) -> HttpResponse:
        """The model as one file."""
        name, data = transfer.export_model(model=self.get_object(), user=self.user)
        return HttpResponse(
            data, transfer.MEDIA_TYPE, headers={"Content-Disposition": attachment(name)}
        )

    @extend_schema(request=CopySerializer, responses={201: ModelSerializer})
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, pk: str) -> Response:
        """Copy this model to a project where you are a curator. It becomes active if none is."""
        model, name = self.get_object(), validated(CopySerializer, request.data)["project"]
        project = get_object_or_404(Project.objects.visible_to(self.user), name=name)
        result = transfer.copy_model(model=model, project=project, user=self.user)
        return Response(ModelSerializer(self.visible().get(pk=result["model"])).data, 201)
