"""Makes a model version and a grammar version from a project's gold trees."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from parsing.activation import activate
from parsing.evaluation import evaluate
from parsing.gold import gold_trees
from parsing.grammar.writing import write
from parsing.learning import archive
from parsing.learning.training import Training
from parsing.models import GrammarVersion, ModelVersion
from parsing.outside_lexicon import outside_entries
from parsing.parser import Parser
from treebank.conll.sentence import Sentence
from treebank.errors import InvalidInput
from treebank.models import Project, Resource, Role, Split
from treebank.progress import Progress, silent
from treebank.projects import require_role
from treebank.wording import counted

# Past these, the columns of a file are surely not what they claim to be.
MOST_LABELS = 500
MOST_CLASSES = 300
FEW_SENTENCES = 50


def train(*, project: Project, user: User | None, progress: Progress = silent) -> dict[str, Any]:
    """Learn from the train documents, score on the dev ones, and make the model active."""
    require_role(user, project, Role.CURATOR)
    gold = gold_trees(project)
    trees = gold[Split.TRAIN]
    if not trees:
        held_out = sum(map(len, gold.values()))
        raise InvalidInput(
            f"The gold trees of {project} are all in dev or test documents, which are held out."
            " Put a document in the train split."
            if held_out
            else f"{project} has no gold tree to learn from. Import trees as gold, or accept some."
        )
    sentences = list(map(Sentence.from_block, trees.values()))
    training = Training(sentences, progress, outside_entries(project), project.language)
    _check_size(training)
    model = training.run()
    words = int(training.words.is_word.sum())
    if dev := gold[Split.DEV]:
        scores = evaluate(Parser(model), map(Sentence.from_block, dev.values()))
        basis = f"on {counted(len(dev), 'dev sentence')}"
    else:
        scores, basis = dict(training.estimate()), "in cross-validation, which is on the low side"
    text, weights = write(model.grammar), archive.dump(model)
    progress("Storing the model", 0.99)

    with transaction.atomic():
        grammar = GrammarVersion.objects.create(
            **_next_version(project, Resource.Kind.GRAMMAR, user),
            parent=GrammarVersion.objects.filter(project=project, induced=True).first(),
            induced=True,
            text=text,
        )
        version = ModelVersion.objects.create(
            **_next_version(project, Resource.Kind.MODEL, user),
            grammar=grammar,
            weights=weights,
            labels=model.labels,
            trained_on=list(trees),
            sentences=len(trees),
            words=words,
            scores=scores,
        )
        activate(model=version, user=user)

    summary = f"Trained {version} and {grammar} on {counted(len(trees), 'gold tree')}."
    if scores:
        summary += f" LAS {scores['las']:.1f} {basis}."
    notices = []
    if len(trees) < FEW_SENTENCES:
        notices.append(
            "So few trees give rough pre-annotations. Train again as you accept more, or import a"
            " public treebank as gold and mark it as a reference."
        )
    return {"summary": summary, "notices": notices, "model": version.pk, "grammar": grammar.pk}


def _check_size(training: Training) -> None:
    for column, count, most in (
        ("DEPREL", len(training.label_names), MOST_LABELS),
        ("UPOS", len(training.tagset.classes), MOST_CLASSES),
    ):
        if count > most:
            raise InvalidInput(
                f"The gold trees have {count:,} values in {column}, and a model can learn {most}."
                " Are the columns of a file out of order?"
            )


def _next_version(project: Project, kind: str, author: User | None) -> dict[str, Any]:
    number = Resource.objects.filter(project=project, kind=kind).count() + 1
    return {"project": project, "kind": kind, "number": number, "author": author}
