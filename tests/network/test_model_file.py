import subprocess
import sys

import numpy as np
import pytest
import safetensors.numpy

from efslp import InputError
from efslp.network import model_file
from efslp.network.model_file import model_bytes, read_model, write_model

METADATA = {"letters": "가A", "sizes": [1, 2]}
ARRAYS = {"w": np.arange(6, dtype=np.int8).reshape(2, 3).T, "scale": np.float16([0.5])}
MODEL = model_bytes("test", METADATA, ARRAYS)


def test_a_model_comes_back_as_it_went(tmp_path):
    write_model(tmp_path / "모델", "test", METADATA, dict(reversed(ARRAYS.items())))
    assert (tmp_path / "모델").read_bytes() == MODEL
    metadata, arrays = read_model(tmp_path / "모델", "test")
    assert metadata == METADATA
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(arrays[name], array, strict=True)


def test_every_truncation_and_flipped_bit_is_refused():
    for at in range(len(MODEL)):
        for damaged in MODEL[:at], MODEL[:at] + bytes([MODEL[at] ^ 1]) + MODEL[at + 1 :]:
            with pytest.raises(InputError):
                read_model(damaged, "test")


def test_each_refusal_names_its_cause(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(model_file, "VERSION", model_file.VERSION + 1)
        newer = model_bytes("test", {}, {})
    for source, cause in [
        (newer, "newer efslp"),
        (safetensors.numpy.save({"w": np.zeros(2)}), "not an efslp model"),
        (model_bytes("other", {}, {}), "'other' model"),
        (MODEL[:-1], "cut short"),
        (tmp_path / "absent", "cannot be opened"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_model(source, "test")


def test_model_files_need_no_slow_imports():
    code = "import sys, efslp.network.model_file; print({'numba', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
