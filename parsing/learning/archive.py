"""A model as one file: a NumPy archive of plain arrays and one JSON manifest. Never a pickle."""

import dataclasses
import io
import json
import zipfile
from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from parsing.learning.model import Model
from parsing.learning.words import Array
from treebank.errors import InvalidInput

FORMAT = 1
_MANIFEST = "manifest"


def dump(model: Model) -> bytes:
    arrays: dict[str, Any] = {}

    def encode(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            arrays[name := f"array{len(arrays)}"] = value
            return name
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}

    manifest = json.dumps({"format": FORMAT, "model": model}, default=encode, separators=(",", ":"))
    arrays[_MANIFEST] = np.frombuffer(manifest.encode(), np.uint8)
    np.savez(buffer := io.BytesIO(), **arrays)
    return buffer.getvalue()


def load(data: bytes) -> Model:
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            manifest = json.loads(arrays[_MANIFEST].tobytes())
            if manifest["format"] != FORMAT:
                raise InvalidInput(
                    f"This model has format {manifest['format']}, and this Bosquet reads format"
                    f" {FORMAT}. Upgrade Bosquet, or train again."
                )
            model: Model = _decoder(Model)(manifest["model"], arrays)
    except (zipfile.BadZipFile, ValueError, KeyError, TypeError, EOFError, OSError):
        raise InvalidInput("This is not a Bosquet model, or it is damaged.") from None
    return model


_Decoder = Callable[[Any, Any], Any]


def _as_it_is(value: Any, arrays: Any) -> Any:
    return value


@cache
def _decoder(kind: Any) -> _Decoder:
    """What rebuilds a value of the annotated type `kind` from its JSON."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind == Array:
        return lambda name, arrays: arrays[name]
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        named = {name: _decoder(own) for name, own in get_type_hints(kind).items()}
        return lambda value, arrays: kind(**{n: d(value[n], arrays) for n, d in named.items()})
    if hasattr(kind, "_fields"):
        parts = [_decoder(own) for own in get_type_hints(kind).values()]
        return lambda value, arrays: kind._make(
            [decode(part, arrays) for decode, part in zip(parts, value, strict=True)]
        )
    if origin not in (list, tuple, dict):
        return _as_it_is
    item = _decoder(arguments[-1] if origin is dict else arguments[0])
    if item is _as_it_is:
        return (lambda value, arrays: tuple(value)) if origin is tuple else _as_it_is
    if origin is dict:
        return lambda value, arrays: {key: item(own, arrays) for key, own in value.items()}
    return lambda value, arrays: origin([item(own, arrays) for own in value])
