"""Checking what a request holds."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers


class Id(serializers.IntegerField):
    """A positive number that either database can hold."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=2**63 - 1, **kwargs)


class StrictSerializer(serializers.Serializer[Any]):
    """Refuses unknown fields: a misspelt `deprel` or `gold` must not pass for a success."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := sorted(set(data) - set(self.fields))):
            known = ", ".join(self.fields)
            message = f"Unknown field {unknown[0]!a}. The fields are: {known}."
            raise serializers.ValidationError({"non_field_errors": [message]})
        return super().to_internal_value(data)


def validated(serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    checked = serializer(data=data)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)
