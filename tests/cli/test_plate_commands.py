"""`efslp evaluate`, as a whole process."""

import json
import os
import shutil
import subprocess
import sys

import numpy as np
from PIL import Image

from efslp.experiments.contact_sheet import write
from efslp.experiments.plate_scores import Answer, scores
from efslp.plates.alphabet import REGION_SYLLABLES, SYLLABLES
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.samples import SAMPLES
from efslp.tables.labels import Label

EFSLP = [sys.executable, "-c", "from efslp.cli import app; app()"]
CROP = SAMPLES / "us_crop.jpg"


def run(*arguments, **variables):
    command, environment = [*EFSLP, *map(str, arguments)], os.environ | variables
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


def test_scores_worked_by_hand():
    def answer(kind, region, label, text, confidence, seconds=0.001):
        return Answer(Label("", None, label, kind, region), text, confidence, seconds)

    answers = [
        answer("crop", "eu", "AO1", "A0I", 0.9, 0.002),
        answer("crop", "cn", "皖A0", "皖AO", 0.9, 0.003),
        answer("crop", "kr", "12가3456", "12나3456", 0.5, 0.004),
        answer("crop", "kr", "12가3456", "12가3456", 0.95, 0.009),
        answer("glyph", "kr", "가", "나", 0.95),
        answer("glyph", "kr", "7", "7", 0.2),
        answer("glyph", "us", "O", "0", 1),
    ]
    assert [tuple(vars(score).values()) for score in scores(answers)] == [
        ("crop", "all", 4, 2, 1, 4, 3, 2, 1, 3, 3.5),
        ("crop", "cn", 1, 0, 0, 1, 1, 0, 0, 1, 3),
        ("crop", "eu", 1, 1, 0, 1, 1, 1, 0, 1, 2),
        ("crop", "kr", 2, 1, 1, 2, 1, 1, 1, 1, 6.5),
        ("crop", "not cn", 3, 2, 1, 3, 2, 2, 1, 2, 4),
        ("glyph", "A-Z, 0-9", 2, 2, 1, 2, 1, 1, 0, 1, 1),
        ("glyph", "digits", 1, 1, 1, 1, 0, 0, 0, 0, 1),
        ("glyph", "Hangul", 1, 0, 0, 0, 1, 0, 0, 0, 1),
    ]


def test_evaluate_counts_a_missing_file_as_wrong_and_draws_the_failures(tmp_path):
    shutil.copy(CROP, tmp_path / "a.jpg")
    Image.fromarray(np.pad(StrokeFace().draw("7", 60), 8)).save(tmp_path / "7.png")
    rows = [
        "a.jpg,crop,[red],hgd-5829",
        "a.jpg,crop,,52가3108",
        "gone.jpg,crop,,A1",
        "7.png,glyph,,7",
    ]
    (tmp_path / "labels.csv").write_text("\n".join(["file,kind,region,text", *rows]), "utf-8")
    done = run("evaluate", tmp_path, "--json", "--sheet", tmp_path / "sheet.png")
    report = json.loads(done.stdout)
    assert [(s["images"], s["strict"]) for s in report["scores"]] == [(3, 1), *[(1, 1)] * 3]
    assert [failure["text"] for failure in report["failures"]] == ["HGD5829", ""]
    assert done.returncode == 1 and "gone.jpg: The file cannot be opened" in done.stderr
    assert np.ptp(Image.open(tmp_path / "sheet.png")) == 255
    table = run("evaluate", tmp_path, "--damage").stdout
    assert "33.3%" in table and "[red]" in table and "cut through: 0 of 1 sure and wrong" in table
    assert "Choose a new name" in run("evaluate", tmp_path, "--sheet", tmp_path / "7.png").stderr


def test_the_sheet_tells_every_syllable_apart_without_fonts():
    drawn = set()
    for syllable in SYLLABLES + REGION_SYLLABLES:
        picture = Image.new("RGB", (120, 24), "white")
        write(picture, (0, 0), syllable, "black")
        drawn.add(picture.tobytes())
    assert len(drawn) == len(SYLLABLES + REGION_SYLLABLES)
