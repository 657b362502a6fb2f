"""The one file format for every model: safetensors with versioned JSON metadata.

Loading runs no code. docs/model-files.md describes the format.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from efslp.errors import InputError
from efslp.files import Source, read_bytes, write_file

VERSION = 2
MAX_BYTES = 200 * 2**20

Metadata = dict[str, Any]
Arrays = dict[str, np.ndarray]


def model_bytes(kind: str, metadata: Metadata, arrays: Mapping[str, np.ndarray]) -> bytes:
    """The same model always gives the same bytes."""
    packed = {name: np.require(array, requirements="C") for name, array in arrays.items()}
    content = json.dumps(metadata, allow_nan=False)
    record = {
        "version": VERSION,
        "kind": kind,
        "metadata": json.loads(content),
        "sha256": _digest(json.loads(content), packed),
    }
    # One entry, because safetensors writes several in no fixed order.
    return safetensors.numpy.save(packed, {"efslp": json.dumps(record)})


def write_model(
    path: str | os.PathLike, kind: str, metadata: Metadata, arrays: Mapping[str, np.ndarray]
) -> None:
    write_file(path, model_bytes(kind, metadata, arrays))


def read_model(source: Source, kind: str) -> tuple[Metadata, Arrays]:
    """The metadata and arrays of a model of this kind, or InputError."""
    data = read_bytes(source, MAX_BYTES)
    try:
        # safetensors hands over the metadata of a path, but not that of bytes.
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
        record = json.loads(header["__metadata__"]["efslp"])
        version = record["version"]
        newer = version > VERSION
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError("this is not an efslp model file, or it is damaged") from error
    if newer:
        raise InputError(f"the model file has format {version}, from a newer efslp: upgrade efslp")
    try:
        arrays = safetensors.numpy.load(data)
        whole = version >= 1 and record["sha256"] == _digest(record["metadata"], arrays)
        found = record["kind"]
    except SafetensorError, ValueError, KeyError, TypeError:
        whole = False
    if not whole:
        raise InputError("the model file is damaged or cut short")
    if found != kind:
        raise InputError(f"the model file holds a {found!r} model, not a {kind!r} one")
    return record["metadata"], arrays


def _digest(metadata: Metadata, arrays: Arrays) -> str:
    """safetensors has no checksum, and one changed byte would be a silently different model."""
    digest = hashlib.sha256(json.dumps(metadata).encode())
    for name, array in sorted(arrays.items()):
        digest.update(json.dumps([name, array.dtype.name, array.shape]).encode())
        digest.update(array.tobytes())
    return digest.hexdigest()
