from django.db import models

from treebank.models import Tree


class Verdict(models.Model):
    """Whether a grammar version licenses a tree. Immutable, as both of them are."""

    grammar = models.ForeignKey(
        "parsing.GrammarVersion", models.CASCADE, related_name="+", db_index=False
    )
    tree = models.ForeignKey(Tree, models.CASCADE, related_name="+")
    # Null where the chart could not decide.
    licensed = models.BooleanField(null=True)
    reason = models.TextField(blank=True)
    # " 17:2 3:1" says that word 2 has the grammar's 17th type, and word 1 its third.
    uses = models.TextField(blank=True)

    immutable = True

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_verdict_a_tree", fields=["grammar", "tree"])
        ]

    def __str__(self) -> str:
        return f"verdict of {self.grammar} on {self.tree}"


class Coverage(models.Model):
    """Publishes a grammar's verdicts up to an id.

    Later ones come from a check that is running or was stopped. Only the next check reads them.
    """

    grammar = models.OneToOneField(
        "parsing.GrammarVersion", models.CASCADE, related_name="coverage"
    )
    last_verdict = models.BigIntegerField()
    checked_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"coverage of {self.grammar}"
