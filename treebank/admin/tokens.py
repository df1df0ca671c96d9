from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from knox.models import AuthToken

from treebank.admin.pages import Page


class Tokens(Page):
    title = _("API tokens")
    template_name = "treebank/tokens.html"

    def tokens(self) -> Any:
        return AuthToken.objects.filter(user=self.user).order_by("-created")

    def post(self, request: HttpRequest) -> HttpResponse:
        if "revoke" in request.POST:
            self.tokens().filter(token_key=self.posted(forms.CharField(), "revoke")).delete()
            return redirect("tokens")
        # No redirect: carrying the token to another request would mean storing it.
        _row, token = AuthToken.objects.create(self.user)
        address = request.build_absolute_uri("/api/projects/")
        return self.render_to_response(self.get_context_data(token=token, address=address))
