"""The page where a sentence is parsed again and again, as labels are chosen and arcs pinned."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from parsing import inquiry
from parsing.admin.trial_forms import PinForm, TrialForm, decoded, encoded, spelled
from parsing.parse import Parse
from treebank.admin.pages import ProjectPage
from treebank.conll.sentence import UNSET, UPOS, Sentence
from treebank.drawing import draw
from treebank.errors import InvalidInput

TREES = 3
ALTERNATIVES = 3


class Trial(ProjectPage):
    title = _("Try a sentence")
    template_name = "parsing/trial.html"
    answer: inquiry.Answer | None = None
    error = ""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        query = request.GET
        self.words: list[str] = []
        self.pins: list[dict[str, Any]] = []
        self.labels: list[list[str] | None] = []
        self.form = TrialForm(
            self.project, query if "text" in query else None, initial=query.dict()
        )
        try:
            if self.form.is_valid():
                self._ask(self.form.cleaned_data)
            elif not self.form.is_bound and not query:
                inquiry.setup_for(self.project)  # raises if there is nothing to parse with
        except InvalidInput as error:
            self.error = str(error)
        return super().get(request, *args, **kwargs)

    def _ask(self, given: dict[str, Any]) -> None:
        query = self.request.GET
        setup = inquiry.setup_for(self.project, given["grammar"], given["strict"])
        if query.get("cut", "").strip() == given["text"] and "word" in query:
            self._restore()
        else:
            self.words = inquiry.split(setup, given["text"])
        self.answer = inquiry.ask(
            setup=setup,
            sentence=Sentence.from_forms(self.words),
            pins=self.pins,
            labels=self.labels,
            best=given["best"] or TREES,
            count="count" in query,
            user=self.user,
        )

    def _restore(self) -> None:
        query = self.request.GET
        self.words = query.getlist("word")
        if "free" not in query:
            # A tree's button gives a label to every word at once.
            whole = query.get("like", "").split()
            numbers = range(1, len(self.words) + 1)
            ticked = [query.getlist(f"labels-{word}") or None for word in numbers]
            self.labels = [[label] for label in whole] or ticked
        values = dict.fromkeys(own for own in query.getlist("pin") if own != query.get("unpin"))
        self.pins = [decoded(value) for value in list(values)[: inquiry.MOST_PINS]]
        if any(query.get(f"new-{name}") for name in ("head", "label", "word_class")):
            self.pins.append(PinForm(query, prefix="new").pin())

    # What is shown

    def shown_pins(self) -> list[tuple[str, str]]:
        return list({encoded(pin): spelled(pin) for pin in self.pins}.items())

    def has_labels(self) -> bool:
        return any(self.labels)

    def parses(self) -> list[Parse]:
        if not self.answer:
            return []
        return [self.answer.refusal.fragments] if self.answer.refusal else self.answer.trees

    def rows(self) -> Iterator[dict[str, Any]]:
        """The words of the best tree. After an error there is none, and the ticks still stay."""
        blank = [UNSET] * len(self.words)
        parse = next(iter(self.parses()), Parse(self.words, [None] * len(blank), blank, blank))
        forms = [_("root"), *self.words]
        chosen = dict(enumerate(self.labels, 1))
        for word in inquiry.described(parse):
            number, head = word["id"], word["head"]
            ticked = chosen.get(number) or []
            choices = dict(self.answer.choices[number - 1] if self.answer else ())
            arc = {"word": number, "head": head, "label": word["deprel"]}
            yield word | {
                "governor": "" if head is None else forms[head],
                "require": encoded(arc | {"forbid": False}),
                "forbid": encoded(arc | {"forbid": True}),
                "choices": [
                    (x, choices.get(x), x in ticked) for x in {**choices, **dict.fromkeys(ticked)}
                ],
                "alternatives": [
                    (own, encoded(arc | {"head": own.head, "label": own.label, "forbid": False}))
                    for own in word["alternatives"][:ALTERNATIVES]
                ],
            }

    def drawings(self) -> Iterator[dict[str, Any]]:
        parses = self.parses()
        for parse in parses:
            sentence = Sentence.from_forms(parse.words)
            parse.write(sentence.rows)
            for row, word_class in zip(sentence.rows, parse.classes, strict=True):
                row[UPOS] = word_class
            arcs = zip(parse.heads, parse.labels, parses[0].heads, parses[0].labels, strict=True)
            differing = [word for word, both in enumerate(arcs, 1) if both[:2] != both[2:]]
            anchors = [(word, anchor.host) for word, anchor in parse.anchors.items()]
            yield {
                "parse": parse,
                "svg": draw(sentence, anchors=anchors, marked=differing or parse.backoff),
                "differing": len(differing),
                "backoff": [parse.words[word - 1] for word in parse.backoff],
            }
