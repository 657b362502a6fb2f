"""Teaching the reader a typeface that it never saw."""

import json

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from efslp import InputError, load_image, read_plates
from efslp.cli import app
from efslp.plates.alphabet import LETTERS, SHAPES
from efslp.plates.building.render.pictures import as_photo, draw_plate
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.samples import SAMPLES
from efslp.plates.somas import Somas, shipped
from efslp.plates.teaching import Accuracy, Compared, Corrected, held_out_texts, teach
from efslp.plates.teaching.aligning import Unteachable, align, clean_text
from efslp.plates.teaching.practice import practice_plates


def accuracy(plates, model=None):
    return Accuracy.of(
        [Compared.of(text, read_plates(image, model=model)) for image, text in plates]
    )


@pytest.fixture(scope="module")
def taught():
    return teach([Corrected(*plate) for plate in practice_plates(20)], held_out=0)


def test_twenty_plates_halve_the_errors_on_new_ones(taught):
    new = practice_plates(40, seed=1)
    before, after = accuracy(new), accuracy(new, Somas.load(taught.model.to_bytes()))
    shown = "".join(text for _, text in practice_plates(20))
    assert set(taught.unseen) - set("OI") == set(LETTERS) - set(shown + "OI")
    assert before.right <= 30, "the shipped reader no longer reads this typeface badly"
    assert 40 - after.right <= (40 - before.right) / 2
    assert after.character_errors <= before.character_errors / 2


def test_ordinary_plates_lose_under_one_point(taught):
    faces = [StrokeFace(0.45 + i / 70, 0.1 + i % 3 / 40, variant=i + 1) for i in range(12)]
    plates = [
        (cv2.resize(image, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA), text)
        for seed, face in enumerate(faces)
        for image, text in practice_plates(10, seed + 100, face.draw)
    ]
    before, after = accuracy(plates), accuracy(plates, taught.model)
    assert before.right > 90
    assert (before.right - after.right) / len(plates) < 0.01


def test_the_shipped_somas_are_all_still_there(taught):
    def somas(model):
        return {(row.tobytes(), bias) for row, bias in zip(model.steps, model.bias, strict=True)}

    assert somas(shipped("oriented")) < somas(taught.model)


@pytest.mark.parametrize("plates", [None, []], ids=["read", "only located"])
def test_a_text_is_laid_on_characters_that_the_reader_misreads(plates):
    """The mirrored 3, 7 and K mean nothing to the somas. The E is not in the text."""

    def pen(character, height):
        return (
            StrokeFace(0.56).draw(character, height)[:, :: -1 if character in "37K" else 1].copy()
        )

    (row,) = align(np.array(draw_plate("3KAE 5X7", pen=pen)), "3KA5X7", plates)
    assert row.shapes == list("3KA5X7")
    assert (row.centres - row.centres[0]) / 16 == pytest.approx([0, 1, 2, 4.5, 5.5, 6.5], abs=0.2)


@pytest.mark.parametrize("plates", [None, []], ids=["read", "only located"])
def test_two_rows_are_told_apart(plates):
    rows = align(load_image(SAMPLES / "square_crop.jpg"), "LS58PZE", plates)
    assert [row.shapes for row in rows] == [list("LS58"), list("PZE")]


def test_a_text_that_is_not_there_is_refused():
    rng = np.random.default_rng(0)
    for image in (np.zeros((1, 1, 3), "u1"), rng.integers(0, 256, (90, 300, 3), "u1")):
        with pytest.raises(Unteachable):
            align(image, "ABC1234")
    with pytest.raises(Unteachable):
        align(np.array(draw_plate("AB 12")), "ABCD12345")
    with pytest.raises(InputError, match="No plate can be trained on"):
        teach([Corrected(b"no image", "ABC123")])


def test_texts_are_cleaned_or_refused():
    assert clean_text(" ab-１２·3 가") == "AB123가"
    for text, cause in (
        ("MЖ123", "character Ж"),
        ("AB?12", r"character \?"),
        ("A1", "3 to"),
        ("A" * 40, "3 to"),
    ):
        with pytest.raises(Unteachable, match=cause):
            clean_text(text)


def test_errors_and_the_split_worked_by_hand():
    texts = {"AB0123": 0, "ABOI23": 0, "AB0128": 1, "B0123": 1, "AB01234X": 2, "": 6}
    assert {text: Compared("AB0123", text).errors for text in texts} == texts
    assert len(held_out_texts(list("ABCDEFGHIJ") * 3, 0.3)) == 3
    assert held_out_texts("ABCD", 0.2) == set()
    with pytest.raises(InputError):
        held_out_texts("ABCD", float("nan"))


def test_the_command_trains_from_scratch_and_skips_a_bad_file(tmp_path):
    lines = ["file,text", "missing.png,ABC123"]
    for index in range(15):  # Every character of a held-out plate is also on a training one.
        text = ("AKR2345678" * 3)[index % 10 :][: 6 + index // 10]
        as_photo(draw_plate(text), index).reduce(2).save(tmp_path / f"{index}.png")
        lines.append(f"{index}.png,{text}")
    (tmp_path / "labels.csv").write_text("\n".join(lines))
    file = tmp_path / "mine.safetensors"
    options = ["--from-scratch", "--json", "--jobs=1", f"--save={file}"]
    done = CliRunner().invoke(app, ["teach", str(tmp_path), *options])
    report, model = json.loads(done.stdout), Somas.load(file)
    assert (done.exit_code, [each["file"] for each in report["skipped"]]) == (1, ["missing.png"])
    assert (report["trained_on"], report["after"]["plates"]) == (12, 3)
    assert report["after"]["right"] >= 2
    assert model.method == "contour"
    assert all(SHAPES[shape].isascii() for shape in model.soma_shape)
