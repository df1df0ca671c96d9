"""Parser settings in the REST API."""

from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from parsing.configuration import configure
from parsing.keeping import KEEPABLE
from parsing.models import LexiconVersion, ParserSettings, TagTableVersion
from parsing.setups import settings_of
from treebank.api.base import ProjectEndpoint
from treebank.api.input import Id, StrictSerializer
from treebank.errors import InvalidInput, NotFound


class SettingsSerializer(StrictSerializer, serializers.ModelSerializer[ParserSettings]):
    keep = serializers.ListField(child=serializers.CharField(), help_text=", ".join(KEEPABLE))
    lexicon = Id(source="lexicon_id", allow_null=True)
    tag_table = Id(source="tag_table_id", allow_null=True)

    class Meta:
        model = ParserSettings
        fields = [
            *("grammar", "lexicon", "tag_table", "combine", "strict"),
            *("alpha", "alpha_long", "keep", "classes_in_conllu"),
        ]
        read_only_fields = ["grammar"]


class ProjectSettings(ProjectEndpoint):
    serializer_class = SettingsSerializer

    # A view's `settings` are the framework's.
    @action(detail=True, url_path="settings")
    def parser_settings(self, request: Request, name: str) -> Response:
        """What the project parses with."""
        return Response(SettingsSerializer(settings_of(self.get_object())).data)

    @parser_settings.mapping.patch
    def configure(self, request: Request, name: str) -> Response:
        """Change the settings that are given. The grammar is chosen elsewhere. For curators."""
        project = self.get_object()
        given = SettingsSerializer(data=request.data, partial=True)
        given.is_valid(raise_exception=True)
        in_use = settings_of(project).grammar_id
        if given.initial_data.get("grammar", in_use) != in_use:
            raise InvalidInput("The grammar is not chosen here, but under /api/grammars/.")
        changes = dict(given.validated_data)
        for model in (LexiconVersion, TagTableVersion):
            if (key := f"{model.setting}_id") in changes:
                pk = changes.pop(key)
                changes[model.setting] = version = model.listed(project).filter(pk=pk).first()
                if pk is not None and not version:
                    raise NotFound(f"{project} has no {model._meta.verbose_name} with the id {pk}.")
        configure(project=project, user=self.user, **changes)
        return self.parser_settings(request, name)
