from typing import Any

from rest_framework import pagination, serializers
from rest_framework.request import Request

from treebank.api.input import Id, validated


class _Choice(serializers.Serializer[Any]):
    page = Id(required=False)
    page_size = serializers.IntegerField(min_value=1, max_value=1000, required=False)


class Pages(pagination.PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"

    def get_page_size(self, request: Request) -> int:
        """Refuse a bad number, which DRF would replace without a word."""
        return int(validated(_Choice, request.query_params).get("page_size", self.page_size))
