"""Outside lexicons and tag tables in the REST API."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from parsing import tagsets
from parsing.downloads import download
from parsing.models import LexiconVersion, TagTableVersion, Uploaded
from parsing.outside_lexicon import add_lexicon
from parsing.tag_tables import add_built_in, add_table
from treebank.api.base import AnyAccept, Collection, InProject, ProjectEndpoint
from treebank.api.input import StrictSerializer, validated
from treebank.api.jobs import JobSerializer, start
from treebank.errors import InvalidInput
from treebank.models import Project


class UploadedSerializer(serializers.Serializer[Uploaded]):
    id = serializers.IntegerField()
    project = serializers.CharField()
    number = serializers.IntegerField()
    name = serializers.CharField()
    size = serializers.IntegerField(help_text="Its entries or rules.")
    author = serializers.CharField(allow_null=True)
    created_at = serializers.DateTimeField()


class AddedSerializer(UploadedSerializer):
    notices = serializers.ListField(child=serializers.CharField())


class Versions(Collection[Any]):
    serializer_class = UploadedSerializer
    filterset_class = InProject
    queryset: QuerySet[Any]

    def visible(self) -> QuerySet[Any]:
        projects = Project.objects.visible_to(self.user)
        rows: QuerySet[Any] = self.queryset.model.objects.filter(project__in=projects)
        return rows.select_related("project", "author").defer("packed").order_by("-pk")

    @extend_schema(responses={(200, "text/plain"): str})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def download(self, request: Request, pk: str) -> HttpResponse:
        """Its text, with tabs between the columns."""
        return download(self.get_object())


class Lexicons(Versions):
    """Versions of outside lexicons, newest first. The project's settings choose one."""

    queryset = LexiconVersion.objects.none()


class TagTables(Versions):
    """Versions of tag tables, newest first. The project's settings choose one."""

    queryset = TagTableVersion.objects.none()


class NewLexiconSerializer(StrictSerializer):
    file = serializers.FileField(max_length=255)
    form_column = serializers.CharField(default="", help_text="A number or a heading.")
    class_column = serializers.CharField(default="", help_text="A number or a heading.")
    encoding = serializers.CharField(default="utf-8", max_length=40)


class NewTableSerializer(StrictSerializer):
    file = serializers.FileField(max_length=255, required=False)
    built_in = serializers.ChoiceField(tagsets.names(), required=False)
    encoding = serializers.CharField(default="utf-8", max_length=40)


class ProjectUploads(ProjectEndpoint):
    @extend_schema(request=NewLexiconSerializer, responses={201: AddedSerializer})
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    def lexicon(self, request: Request, name: str) -> Response:
        """Upload an outside lexicon, and use it from the next training on. For curators."""
        project, layout = self.get_object(), validated(NewLexiconSerializer, request.data)
        file = layout.pop("file")
        return _added(
            *add_lexicon(project=project, name=file.name, stream=file, user=self.user, **layout)
        )

    @extend_schema(request=NewTableSerializer, responses={201: AddedSerializer})
    @action(detail=True, methods=["post"], url_path="tag-table")
    def tag_table(self, request: Request, name: str) -> Response:
        """Upload a tag table or name a built-in one, and use it. For curators."""
        project, given = self.get_object(), validated(NewTableSerializer, request.data)
        if ("file" in given) == ("built_in" in given):
            raise InvalidInput("Give either a file, or the name of a table as built_in.")
        if not (file := given.pop("file", None)):
            return _added(*add_built_in(project=project, name=given["built_in"], user=self.user))
        return _added(
            *add_table(project=project, name=file.name, stream=file, user=self.user, **given)
        )

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(detail=True, methods=["post"], url_path="correction-rate")
    def correction_rate(self, request: Request, name: str) -> Response:
        """Measure how often the tag table corrects the tagger on gold trees. For curators."""
        return start(self.get_object(), "correction_rate", self.user)


def _added(version: Uploaded, notices: list[str]) -> Response:
    return Response({**UploadedSerializer(version).data, "notices": notices}, 201)
