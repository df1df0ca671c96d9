"""A project with a trained model, and its commands as a user runs them."""

import io

from django.core.management import call_command

from parsing import grammar_versions
from parsing.learning.archive import Schooling
from parsing.preannotation import preannotate
from parsing.versions import store_model
from tests.parsing import held_out
from treebank.conll.sentence import COLUMNS, Sentence
from treebank.importing import import_files
from treebank.models import Pointer
from treebank.progress import silent
from treebank.projects import create_project


def command(*args):
    """Standard output and standard error."""
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, args), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def sentences_in(text):
    return [Sentence.from_block(f"{block}\n") for block in text.split("\n\n")[:-1]]


def typed(text, **columns):
    sentence = Sentence.from_forms(text.split())
    for name, cells in columns.items():
        for word, cell in zip(sentence.rows, cells.split(), strict=True):
            word[COLUMNS.index(name)] = cell
    return sentence


def column(sentence, number):
    return [word[number] for word in sentence.words]


class Trained:
    """The project "grove", and a file of `sentences` that it holds as drafts."""

    def __init__(self, folder, sentences):
        self.project = create_project(name="grove", language="fr", user=None)
        store_model(
            project=self.project,
            model=held_out.model(),
            schooling=Schooling(),
            user=None,
            progress=silent,
            trained_on=[],
        )
        self.file = folder / "drafts.conllu"
        self.file.write_text(held_out.file_of(sentences))
        files = [(self.file.name, io.BytesIO(self.file.read_bytes()))]
        import_files(project=self.project, files=files, gold=False, user=None)

    def use_grammar(self, text):
        version = grammar_versions.save(project=self.project, text=text, user=None)
        grammar_versions.use(version=version, user=None)

    def parse(self, *options):
        return sentences_in(command("parse", "grove", self.file, *options)[0])

    def preannotate(self):
        """Its result, and the trees that are then proposed."""
        result = preannotate(project=self.project, user=None)
        pointers = Pointer.objects.filter(layer__kind="model").order_by("sentence")
        return result, [pointer.tree for pointer in pointers]
