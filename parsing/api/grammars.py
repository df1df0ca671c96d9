"""Grammar versions in the REST API."""

from django.db.models import QuerySet
from rest_framework import serializers

from parsing.models import GrammarVersion
from treebank.api.base import Collection, InProject
from treebank.models import Project


class GrammarSummarySerializer(serializers.ModelSerializer[GrammarVersion]):
    project = serializers.CharField()
    author = serializers.CharField(allow_null=True)

    class Meta:
        model = GrammarVersion
        fields = ["id", "project", "number", "parent", "induced", "author", "created_at"]


class GrammarSerializer(GrammarSummarySerializer):
    class Meta(GrammarSummarySerializer.Meta):
        fields = [*GrammarSummarySerializer.Meta.fields, "text"]


class Grammars(Collection[GrammarVersion]):
    """Grammar versions, newest first. The list leaves out their text."""

    queryset = GrammarVersion.objects.none()
    filterset_class = InProject

    def visible(self) -> QuerySet[GrammarVersion]:
        rows = GrammarVersion.objects.filter(project__in=Project.objects.visible_to(self.user))
        return rows.select_related("project", "author").defer("text")

    def get_serializer_class(self) -> type[GrammarSummarySerializer]:
        return GrammarSummarySerializer if self.action == "list" else GrammarSerializer
