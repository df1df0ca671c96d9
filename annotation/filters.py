"""How sentences are chosen, in the admin and the API alike."""

import re

import django_filters
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from annotation.overview import State, leading
from treebank.models import Pointer, Sentence

OPEN = "open"


class SentenceFilter(django_filters.FilterSet):  # type: ignore[misc]
    search = django_filters.CharFilter(
        method="filter_search", label=_("Text or sent_id"), max_length=200
    )
    document = django_filters.CharFilter("document__name", label=_("Document"))
    state = django_filters.ChoiceFilter(
        method="filter_state",
        label=_("State"),
        empty_label=_("any state"),
        choices=[(OPEN, _("not yet gold")), *((s.name.lower(), s.label) for s in State)],
    )
    shape = django_filters.ChoiceFilter(
        method="filter_shape",
        label=_("Shape of the tree"),
        empty_label=_("any tree"),
        choices=[("nonprojective", _("non-projective")), ("faulty", _("incomplete or faulty"))],
    )

    def filter_search(self, rows: QuerySet[Sentence], name: str, text: str) -> QuerySet[Sentence]:
        # SQLite's LIKE is quick but knows the case of ASCII letters only.
        match = (
            Q(tree__version__text__icontains=text)
            if text.isascii()
            else Q(tree__version__text__iregex=re.escape(text))
        )
        pointers = Pointer.objects.visible_to(self.request.user).filter(sentence=OuterRef("pk"))
        return rows.filter(Q(sent_id=text) | Exists(pointers.filter(match)))

    def filter_state(self, rows: QuerySet[Sentence], name: str, state: str) -> QuerySet[Sentence]:
        ranked = rows.alias(state=leading("layer__kind", self.request.user))
        if state == OPEN:
            return ranked.filter(state__in=[s for s in State if s != State.GOLD])
        return ranked.filter(state=State[state.upper()])

    def filter_shape(self, rows: QuerySet[Sentence], name: str, shape: str) -> QuerySet[Sentence]:
        user = self.request.user
        if shape == "faulty":
            return rows.alias(fault=leading("tree__fault", user)).filter(fault__gt="")
        return rows.alias(arcs=leading("tree__nonprojective", user)).filter(arcs__gt=0)
