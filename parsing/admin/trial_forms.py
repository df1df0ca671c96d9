"""The state of the page that tries a sentence. It is all in the address, which can be shared."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.utils.translation import gettext_lazy as _

from parsing import inquiry
from parsing.grammar_versions import versions_of
from parsing.models import GrammarVersion
from treebank.errors import InvalidInput
from treebank.models import Project

_PARTS = {"head": _("head {}"), "label": _("label {}"), "word_class": _("class {}")}


class TrialForm(forms.Form):
    text = forms.CharField(
        label=_("Sentence"),
        max_length=inquiry.MOST_CHARACTERS,
        widget=forms.TextInput({"dir": "auto"}),
    )
    grammar: "forms.ModelChoiceField[GrammarVersion]" = forms.ModelChoiceField(
        None, label=_("Written grammar"), required=False, empty_label=_("as the project is set")
    )
    strict = forms.NullBooleanField(
        label=_("Mode"),
        required=False,
        widget=forms.Select(
            choices=[
                ("", _("as the project is set")),
                ("true", _("strict")),
                ("false", _("with back-off")),
            ]
        ),
    )
    best = forms.IntegerField(
        label=_("Trees"),
        min_value=1,
        max_value=inquiry.MOST_TREES,
        required=False,
        widget=forms.NumberInput({"placeholder": 3}),
    )

    def __init__(self, project: Project, data: Any, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)
        self.fields["grammar"].queryset = versions_of(project)  # type: ignore[attr-defined]


class PinForm(forms.Form):
    forbid = forms.BooleanField(required=False)
    word = forms.IntegerField(min_value=1)
    head = forms.IntegerField(min_value=0, required=False)
    label = forms.CharField(max_length=200, required=False, empty_value=None)
    word_class = forms.CharField(max_length=200, required=False, empty_value=None)

    def pin(self) -> dict[str, Any]:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise InvalidInput(_("A pin’s {field}: {error}").format(field=name, error=errors[0]))
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


def encoded(pin: Mapping[str, Any]) -> str:
    return urlencode(sorted(pin.items()))


def decoded(value: str) -> dict[str, Any]:
    return PinForm(dict(parse_qsl(value))).pin()


def spelled(pin: Mapping[str, Any]) -> str:
    what = ", ".join(part.format(pin[name]) for name, part in _PARTS.items() if name in pin)
    phrase = _("word {word}: forbid {what}") if pin["forbid"] else _("word {word}: require {what}")
    return phrase.format(word=pin["word"], what=what)


def query_for(text: str, words: Sequence[str], pins: Sequence[Mapping[str, Any]]) -> str:
    """`cut` is the text that `word` and the pins belong to. They go when another one is typed."""
    query = {"text": text, "cut": text, "word": words, "pin": list(map(encoded, pins))}
    return urlencode(query, doseq=True)
