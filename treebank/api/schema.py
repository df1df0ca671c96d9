"""What spectacular cannot find out from the views."""

from typing import Any

from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction


class TokenScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "treebank.api.authentication.TokenAuthentication"
    name = "token"


class Schema(AutoSchema):
    def _get_response_bodies(self, direction: Direction = "response") -> Any:
        # DRF loads this class while it defines the views that the errors module imports.
        from treebank.api.errors import ErrorSerializer

        error = self.resolve_serializer(ErrorSerializer, direction).ref
        failure = {"description": "A failure.", "content": {"application/json": {"schema": error}}}
        return super()._get_response_bodies(direction) | {"4XX": failure}
