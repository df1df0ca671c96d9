from parsing.learning.words import Array

BEST: int
LEAST_CLASS: float

class Selection:
    probabilities: Array
    def __init__(
        self,
        probabilities: Array,
        kept: Array,
        at_root: Array,
        below_root: Array,
        permitted: Array | None = None,
    ) -> None: ...

def prune(
    probabilities: Array, class_chances: Array, labels_of_class: Array, alpha: Array
) -> tuple[Array, Array]: ...
