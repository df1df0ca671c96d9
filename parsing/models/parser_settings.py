import json

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from parsing.alpha import DEFAULT
from treebank.models import Project


class ParserSettings(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, related_name="parser_settings")
    grammar = models.ForeignKey(
        "parsing.GrammarVersion",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("written grammar"),
    )
    lexicon = models.ForeignKey(
        "parsing.LexiconVersion",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("outside lexicon"),
    )
    tag_table = models.ForeignKey(
        "parsing.TagTableVersion",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("tag table"),
    )
    combine = models.BooleanField(
        _("use the induced grammar too"),
        default=True,
        help_text=_("The written grammar outranks it."),
    )
    strict = models.BooleanField(
        _("strict mode"),
        default=False,
        help_text=_("No back-off: a sentence that the grammar refuses is left in fragments."),
    )
    alpha = models.FloatField(
        "α",
        default=DEFAULT.short,
        help_text=_("A word keeps the labels that have this share of its best one's probability."),
    )
    alpha_long = models.FloatField(
        _("α past 50 words"),
        null=True,
        blank=True,
        default=DEFAULT.long,
        help_text=_("If given, α rises in steps from under 10 words to this. If not, it is fixed."),
    )
    keep = models.JSONField(
        _("columns to keep"),
        default=list,
        blank=True,
        help_text=_("Where an imported sentence has them, they are not predicted."),
    )
    classes_in_conllu = models.BooleanField(
        _("write classes to XPOS and anchors to MISC"),
        default=False,
        help_text=_("The grammar's class then takes the place of the tagger's XPOS."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("parser settings")
        constraints = [
            models.CheckConstraint(
                name="alpha_is_a_share",
                condition=Q(alpha__range=(0, 1))
                & (Q(alpha_long=None) | Q(alpha_long__gte=F("alpha"), alpha_long__lte=1)),
            )
        ]

    def __str__(self) -> str:
        return f"parser settings of {self.project}"

    def signature(self) -> str:
        """What a pre-annotation depends on, beside its model and its grammar."""
        values = self.combine, self.strict, self.alpha, self.alpha_long, self.classes_in_conllu
        return " ".join([*map(json.dumps, [*values, self.tag_table_id]), *sorted(self.keep)])
