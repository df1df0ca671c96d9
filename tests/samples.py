"""Small treebanks written for the tests, and short ways to store, correct and export them."""

import io

from django.apps import apps
from django.contrib.auth.models import User

from treebank import changes, trees
from treebank.conll.sentence import Sentence
from treebank.exporting import export
from treebank.importing import import_files
from treebank.models import Pointer, Tree
from treebank.projects import layer_of


def conll(text):
    """A sentence and its blank line, from rows whose cells are separated by spaces."""
    lines = [line.strip() for line in text.strip().split("\n")]
    return "".join(f"{x if x[0] == '#' else chr(9).join(x.split())}\n" for x in lines) + "\n"


def chain(text, sent_id=None):
    """A sentence in which each word hangs from the one before."""
    rows = [f"{n} {form} _ X _ _ {n - 1} dep _ _" for n, form in enumerate(text.split(), 1)]
    return conll("\n".join([f"# sent_id = {sent_id}"] * bool(sent_id) + rows))


CAT = conll("""
    # sent_id = cat
    # text = Le chat dort déjà.
    1 Le le DET _ _ 2 det _ _
    2 chat chat NOUN _ Gender=Masc 3 nsubj _ _
    3 dort dormir VERB _ _ 0 root _ _
    4 déjà déjà ADV _ _ 3 advmod _ SpaceAfter=No
    5 . . PUNCT _ _ 3 punct _ _
""")
# With a multi-word token.
WIND = conll("""
    # sent_id = wind
    # text = On parle du vent.
    1 On on PRON _ _ 2 nsubj _ _
    2 parle parler VERB _ _ 0 root _ _
    3-4 du _ _ _ _ _ _ _ _
    3 de de ADP _ _ 5 case _ _
    4 le le DET _ _ 5 det _ _
    5 vent vent NOUN _ _ 2 obl _ SpaceAfter=No
    6 . . PUNCT _ _ 2 punct _ _
""")
# With one non-projective arc.
END = conll("""
    # sent_id = end
    # text = Tu en connais la fin
    1 Tu tu PRON _ _ 3 nsubj _ _
    2 en en PRON _ _ 5 nmod _ _
    3 connais connaître VERB _ _ 0 root _ _
    4 la le DET _ _ 5 det _ _
    5 fin fin NOUN _ _ 3 obj _ _
""")
# With an empty node and enhanced dependencies.
GAPPING = conll("""
    # newpar
    #no space = x = y
    # sent_id = gapping
    # text = Lui rit, elle aussi
    1 Lui lui PRON _ _ 2 nsubj 2:nsubj _
    2 rit rire VERB _ _ 0 root 0:root SpaceAfter=No
    3 , , PUNCT _ _ 4 punct 4.1:punct _
    4 elle elle PRON _ _ 2 conj 4.1:nsubj _
    4.1 rit rire VERB _ _ _ _ 2:conj CopyOf=2
    5 aussi aussi ADV _ _ 4 orphan 4.1:advmod _
""")
UNPARSED = conll("""
    # sent_id = unparsed
    # text = Il neige
    1 Il _ _ _ _ _ _ _ _
    2 neige _ _ _ _ _ _ _ _
""")
CONLLX = conll("""
    # a remark
    1 Wat wat Pron Pron vrag|neut 3 obj1 2 obj1|up
    2 wil wil V V hulp 0 ROOT 0 ROOT
    3 zien zie V V inf 2 vc 2 vc
""")
CORPUS = CAT + WIND + END


def store(project, content=CORPUS, name="a.conllu", user=None, **options):
    data = content.encode() if isinstance(content, str) else content
    return import_files(project=project, files=[(name, io.BytesIO(data))], user=user, **options)


def exported(project, layer="gold", user=None, **options):
    return "".join(export(project=project, layer=layer, user=user, **options).chunks())


def correct(project, old, new, kind="gold", annotator=None):
    """As a curator, replace the one occurrence of `old` in the project's current trees."""
    layer = layer_of(project, kind, annotator)
    holding = Pointer.objects.filter(tree__conllu__contains=old)
    own = holding.filter(layer=layer).first()
    tree = (own or holding.get(layer=layer_of(project, "source"))).tree
    sentence = Sentence.from_block(tree.conllu.replace(old, new))
    author = annotator or User.objects.get_or_create(username="curator")[0]
    with changes.change(project=project, kind="edit", author=author) as cs:
        keys = {"sentence_id": tree.sentence_id, "sentence": sentence}
        version = trees.version_for(cs, current=tree.version, **keys)
        revision = trees.new_tree(
            cs, version_id=version.pk, origin="person", parent_id=tree.pk, author=author, **keys
        )
        trees.save_trees([revision])
        changes.move(cs, layer, [(tree.sentence_id, own and own.tree_id, revision.pk)])
    return Tree.objects.get(pk=revision.pk)


def everything():
    """Every row that an import could write."""
    models = [*apps.get_app_config("treebank").get_models(), User]
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}
