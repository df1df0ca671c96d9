from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from treebank.api.base import Collection, InProject
from treebank.documents import describe
from treebank.models import Document


class DocumentSerializer(serializers.ModelSerializer[Document]):
    project = serializers.CharField(read_only=True)

    class Meta:
        model = Document
        fields = ["id", "project", "name", "format", "split", "licence", "reference"]
        read_only_fields = ["name", "format"]


class DocumentFilter(InProject):
    class Meta:
        model = Document
        fields = ["name", "split"]


class Documents(Collection[Document]):
    """The imported files."""

    queryset = Document.objects.none()
    serializer_class = DocumentSerializer
    filterset_class = DocumentFilter

    def visible(self) -> QuerySet[Document]:
        return Document.objects.visible_to(self.user).select_related("project").order_by("pk")

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change a document's split, licence or reference mark. For curators."""
        document = self.get_object()
        marks = DocumentSerializer(document, request.data, partial=True)
        marks.is_valid(raise_exception=True)
        describe(document=document, **marks.validated_data, user=self.user)
        return Response(DocumentSerializer(document).data)
