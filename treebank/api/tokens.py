from typing import Any

from django.contrib.auth import authenticate, user_logged_in
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from knox.models import AuthToken
from rest_framework import mixins, serializers, views
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from treebank.api.base import Endpoint
from treebank.api.input import validated


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class TokenSerializer(serializers.Serializer[Any]):
    token_key = serializers.CharField(help_text="The token's first characters, which name it.")
    expiry = serializers.DateTimeField(allow_null=True)


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Send it as `Authorization: Token …`. Shown only now.")


class Login(views.APIView):
    authentication_classes = ()
    permission_classes = ()

    def get_authenticate_header(self, request: Request) -> str:
        return "Token"

    @extend_schema(request=CredentialsSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Get a token for a name and password. Failures count with those of the login page."""
        # Axes counts failures, and marks a lock-out, on Django's request rather than on DRF's.
        plain = request._request
        user = authenticate(plain, **validated(CredentialsSerializer, request.data))
        if getattr(plain, "axes_locked_out", False):
            raise Throttled(detail=_("Too many failed logins. Try again later."))
        if user is None:
            raise AuthenticationFailed(_("Wrong name or password."))
        user_logged_in.send(type(user), request=plain, user=user)
        row, token = AuthToken.objects.create(user)
        return Response({**TokenSerializer(row).data, "token": token}, 201)


class Tokens(mixins.ListModelMixin, mixins.DestroyModelMixin, Endpoint[AuthToken]):
    """Your own tokens. Deleting one revokes it."""

    queryset = AuthToken.objects.none()
    serializer_class = TokenSerializer
    lookup_field = "token_key"
    lookup_value_regex = "[0-9a-f]+"

    def visible(self) -> Any:
        return AuthToken.objects.filter(user=self.user).order_by("-created")
