"""What the REST API says of a grammar version and the gold trees."""

from typing import Any

from rest_framework import serializers

from parsing import coverage
from parsing.models import Verdict
from treebank.api.input import Id


class CoverageSerializer(serializers.Serializer[Any]):
    gold = serializers.IntegerField()
    unchecked = serializers.IntegerField(help_text="They became gold after the last check.")
    licensed = serializers.IntegerField()
    refused = serializers.IntegerField()
    undecided = serializers.IntegerField(help_text="Too large for the chart.")
    gained = serializers.IntegerField(help_text="Licensed, and refused by the parent.")
    lost = serializers.IntegerField(help_text="Refused, and licensed by the parent.")


class SelectionSerializer(serializers.Serializer[Any]):
    outcome = serializers.ChoiceField(list(coverage.OUTCOMES), required=False)
    type = Id(required=False, help_text="Only the trees that use the type of this number.")


class VerdictSerializer(serializers.Serializer[Verdict]):
    sentence = serializers.IntegerField(source="tree.sentence_id")
    sent_id = serializers.CharField(source="tree.sentence.sent_id")
    text = serializers.CharField(source="tree.version.text")
    tree = serializers.IntegerField(source="tree_id")
    licensed = serializers.BooleanField(allow_null=True, help_text="Null if undecided.")
    reason = serializers.CharField()
    by_parent = serializers.BooleanField(allow_null=True)
    parent_reason = serializers.CharField(allow_null=True)
    words = serializers.SerializerMethodField(help_text="Those that have the type asked for.")

    def get_words(self, verdict: Verdict) -> list[int]:
        return coverage.words_using(verdict, self.context["type"])


class TypeSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    entry = serializers.CharField(help_text="Its word or its class.")
    type = serializers.CharField()
    tier = serializers.IntegerField()
    sentences = serializers.IntegerField()
