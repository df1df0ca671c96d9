from parsing.learning.words import Words

class Pairs:
    def __init__(self, words: Words, classes: int) -> None: ...
