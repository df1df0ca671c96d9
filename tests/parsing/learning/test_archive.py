import copy
import io
import json
import random
import zipfile

import numpy as np
import pytest

from parsing.filling import fill
from parsing.grammar.writing import write
from parsing.learning import archive, checking, templates
from parsing.learning.features import Templates
from parsing.learning.training import Training
from parsing.parser import Parser
from tests.parsing.loop.grove import TREES
from treebank.conll.sentence import Sentence
from treebank.errors import BosquetError, InvalidInput

WORDS = [[word[1] for word in Sentence.from_block(tree).words] for tree in TREES[10:14]]


@pytest.fixture(scope="module")
def data():
    return archive.dump(Training(list(map(Sentence.from_block, TREES[:12]))).run())


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        found = {name: packed.read(name) for name in packed.namelist()}
    return json.loads(found.pop("manifest.json")), found


def repacked(manifest, arrays, method=zipfile.ZIP_STORED):
    """With right checksums, as a program that edits models would leave it."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as packed:
        for name, content in {"manifest.json": json.dumps(manifest), **arrays}.items():
            packed.writestr(name, content)
    return buffer.getvalue()


def parsed(model):
    sentences = list(map(Sentence.from_forms, WORDS))
    list(fill(Parser(model), sentences, confidence=True).derivations)
    return [sentence.block() for sentence in sentences]


def places(value, path=()):
    """The path of every part of a manifest, with the first and last items of each collection."""
    yield path
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys if len(keys) < 20 and len(path) < 3 else {*keys[:1], *keys[-1:]}:
            yield from places(value[key], (*path, key))


def owner(manifest, path):
    for key in path[:-1]:
        manifest = manifest[key]
    return manifest


def arrays_in(manifest):
    for path in list(places(manifest))[1:]:
        value = owner(manifest, path)[path[-1]]
        if isinstance(value, list) and len(value) == 3 and str(value[0]).startswith("array"):
            yield path, value


def test_a_model_comes_back_as_it_was_even_from_a_recompressed_file(data):
    assert archive.dump(archive.load(data)) == data
    assert archive.dump(archive.load(repacked(*members(data), zipfile.ZIP_DEFLATED))) == data


def test_a_cut_or_a_flipped_bit_is_refused_or_changes_nothing(data):
    chance, refused = random.Random(0), 0
    for size in (0, 3, 100, len(data) // 2, len(data) - 1):
        with pytest.raises(InvalidInput, match="damaged or cut short"):
            archive.load(data[:size])
    # The archive's directory is at its end.
    for place in [*chance.sample(range(len(data)), 40), *range(len(data) - 300, len(data))]:
        damaged = bytearray(data)
        damaged[place] ^= 1 << chance.randrange(8)
        try:
            assert archive.dump(archive.load(bytes(damaged))) == data
        except InvalidInput:
            refused += 1
    assert refused > 40


def test_a_file_is_refused_if_it_is_too_large_or_would_be_unpacked(data, monkeypatch):
    manifest, arrays = members(data)
    packed = repacked(manifest, arrays | {"array0": bytes(2**26)}, zipfile.ZIP_DEFLATED)
    with pytest.raises(InvalidInput, match="too large"):
        archive.load(packed)
    monkeypatch.setattr(archive, "MOST_BYTES", len(data) - 1)
    with pytest.raises(InvalidInput, match="too large"):
        archive.load(archive.read(io.BytesIO(data)))


def test_a_model_of_another_format_or_of_other_templates_is_refused(data, monkeypatch):
    manifest, arrays = members(data)
    with pytest.raises(InvalidInput, match="has format 0"):
        archive.load(repacked(manifest | {"format": 0}, arrays))

    monkeypatch.setattr(archive, "fingerprint", archive.fingerprint.__wrapped__)
    prints = set()
    for text in ("tier, label", "tier,\n label", "tier, side", "tier, label d.tag"):
        monkeypatch.setattr(templates, "TIERS", Templates(text, over_arcs=True))
        prints.add(archive.fingerprint())
    assert len(prints) == 3
    with pytest.raises(InvalidInput, match="other features"):
        archive.load(data)


def test_every_array_is_refused_with_another_type_or_shape_or_a_wild_value(data):
    manifest, arrays = members(data)
    found = list(arrays_in(manifest))
    assert len(found) == len(arrays)
    for path, (name, kind, shape) in found:
        array = np.frombuffer(arrays[name], kind).reshape(shape)
        wrong = [array.astype(np.float64), array[..., None]]
        # These two are sets, of any size.
        if path[-1] not in ("inner_spaces", "possible_ends"):
            wrong += [np.pad(array, [(0, axis == n) for n in range(array.ndim)]) for axis in (0, 1)]
        if array.dtype.kind == "f" and array.size:
            wrong += [np.full_like(array, value) for value in (np.nan, -np.inf, 60_000)]
        for own in wrong:
            if (own.dtype, own.shape, own.tobytes()) != (array.dtype, array.shape, arrays[name]):
                edited = copy.deepcopy(manifest)
                owner(edited, path)[path[-1]] = name, own.dtype.str, own.shape
                with pytest.raises(InvalidInput, match="inconsistent"):
                    archive.load(repacked(edited, arrays | {name: own.tobytes()}))


def use(file):
    """Whether the file was accepted. One that was must parse, segment and show its grammar."""
    try:
        model = archive.load(file)
        write(model.grammar)
        parsed(model)
        Parser(model).parse(WORDS[0])
        list(model.segmenter.segment("Va au marché, M. Roy. Viendra-t-il ?"))
    except BosquetError:
        return False
    return True


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_most_extreme_weights_that_pass_still_parse(data):
    manifest, arrays = members(data)
    chance = np.random.default_rng(0)
    for path, (name, kind, shape) in arrays_in(manifest):
        if np.dtype(kind).kind == "f":
            most = {"transitions": checking.LARGEST_TRANSITION}.get(
                path[-1], checking.LARGEST_WEIGHT
            )
            ends = [0, 1] if path[-1] == "displacement" else [-most, most]
            for values in (ends, ends[:1], ends[1:]):
                content = chance.choice(values, shape).astype(kind).tobytes()
                assert use(repacked(manifest, arrays | {name: content})), path


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "value",
    [
        *([], "", -1),
        *(
            pytest.param(value, marks=pytest.mark.long)
            for value in (None, {}, [[]], [""], "x", "a\tb", "\ud800", 0, 999, 2**70, 1e999, True)
        ),
    ],
    ids=ascii,
)
def test_no_edit_of_the_manifest_gets_past_the_checks_and_then_breaks(data, value):
    manifest, arrays = members(data)
    outcomes = []
    for path in list(places(manifest))[1:]:
        own = owner(manifest, path)
        right, own[path[-1]] = own[path[-1]], value
        outcomes.append(use(repacked(manifest, arrays)))
        own[path[-1]] = right
    assert outcomes.count(False) > len(outcomes) / 2
