from parsing.learning.words import Array, Words

class Templates:
    size: int
    atoms: dict[str, list[tuple[int, str, str, int]]]
    def __init__(self, text: str, over_arcs: bool = False) -> None: ...
    def keys(self, words: Words, role: str = "") -> Array: ...

class Features:
    size: int
    def __init__(self, templates: Templates, words: Words) -> None: ...
