"""What the model had in mind for a tree's words."""

from parsing import candidates
from parsing.models import LabelCandidates
from treebank.models import Tree


def candidates_for(tree: Tree) -> tuple[int | None, list[list[candidates.Candidate]]]:
    """A model's id and each word's labels under it: the model that `tree` cites, else the newest.

    There are none for words that no model has seen, such as those of a new segmentation.
    """
    rows = LabelCandidates.objects.filter(
        version=tree.version_id, change_set__published_at__isnull=False
    )
    row = rows.filter(model__in=[tree.model_id]).first() or rows.order_by("model_id").last()
    return (row.model_id, candidates.read(row)) if row else (None, [])
