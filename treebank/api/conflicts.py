from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from treebank import conflicts
from treebank.api.base import Collection, InProject, by_project
from treebank.api.input import validated
from treebank.api.trees import TreeSerializer
from treebank.models import Conflict


class ConflictSerializer(serializers.ModelSerializer[Conflict]):
    ours = TreeSerializer(help_text="The gold tree in Bosquet.")
    theirs = TreeSerializer(help_text="The tree in the file.")

    class Meta:
        model = Conflict
        fields = ["id", "sentence", "reason", "ours", "theirs"]


class SettlementSerializer(serializers.Serializer[Any]):
    keep = serializers.ChoiceField(list(conflicts.SIDES))


class ConflictFilter(InProject):
    project = by_project("change_set__project")


class Conflicts(Collection[Conflict]):
    """Sentences that changed both in their file and in Bosquet, and are not yet settled."""

    queryset = Conflict.objects.none()
    serializer_class = ConflictSerializer
    filterset_class = ConflictFilter

    def visible(self) -> QuerySet[Conflict]:
        rows = Conflict.objects.visible_to(self.user).unsettled().order_by("pk")
        return rows.select_related(
            "ours__author", "ours__change_set", "theirs__author", "theirs__change_set"
        )

    @extend_schema(request=SettlementSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def settle(self, request: Request, pk: str) -> Response:
        """Choose which of the two trees is gold. For curators."""
        conflict = self.get_object()
        choice = validated(SettlementSerializer, request.data)
        conflicts.settle(conflict=conflict, keep=choice["keep"], user=self.user)
        return Response(status=204)
