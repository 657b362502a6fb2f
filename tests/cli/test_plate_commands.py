"""`efslp read` and `efslp evaluate`, as whole processes."""

import csv
import io
import json
import os
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from efslp.experiments.contact_sheet import write
from efslp.experiments.plate_scores import Answer, scores
from efslp.plates.alphabet import REGION_SYLLABLES, SYLLABLES
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.files.batch import FileReading, find_images
from efslp.plates.files.export import as_csv, marked, percent
from efslp.plates.results import Character, Plate
from efslp.plates.samples import SAMPLES
from efslp.plates.somas import shipped
from efslp.tables.labels import Label

EFSLP = [sys.executable, "-c", "from efslp.cli import app; app()"]
CROP = SAMPLES / "us_crop.jpg"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX names and signals")


def run(*arguments, **variables):
    command, environment = [*EFSLP, *map(str, arguments)], os.environ | variables
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


def test_one_crop_is_read_without_the_slow_libraries():
    done = run("read", CROP, PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0
    assert done.stdout.rstrip().split("\t")[:2] == [str(CROP), "HGD5829"]
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "cv2" in imported
    assert not imported & {"streamlit", "sklearn", "pandas", "numba", "joblib", "rich.progress"}


def test_bad_files_cost_only_their_own_lines(tmp_path):
    (tmp_path / "empty").mkdir()
    for name in ("a.jpg", "번호판 é.JPG"):
        shutil.copy(CROP, tmp_path / name)
    (tmp_path / "b.jpg").write_bytes(CROP.read_bytes()[:2000])
    (tmp_path / "c.png").write_text("no image")
    Image.new("RGB", (200, 100)).save(tmp_path / "d.png")
    done = run("read", tmp_path, tmp_path / "missing.jpg", tmp_path / "empty", "--json", "--jobs=2")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    names = ["a.jpg", "b.jpg", "c.png", "d.png", "번호판 é.JPG", "missing.jpg", "empty"]
    assert [record["file"] for record in records] == [str(tmp_path / name) for name in names]
    assert [len(record["plates"]) for record in records] == [1, 0, 0, 0, 1, 0, 0]
    assert ["error" in record for record in records] == [0, 1, 1, 0, 0, 1, 1]
    assert records[0]["plates"] == records[4]["plates"]
    assert {"text", "confidence", "box"} <= set(records[0]["plates"][0])
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 4)


@posix_only
def test_names_and_hangul_stay_text_in_any_encoding(tmp_path):
    for name in ("\x1b[31m\n\t[bold].jpg", "번호.jpg"):
        shutil.copy(SAMPLES / "korean_crop.jpg", tmp_path / name)
    done = run("read", tmp_path, PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    names = [line.split("\t")[0].rpartition("/")[2] for line in done.stdout.splitlines()]
    assert names == [r"\x1b[31m\n\t[bold].jpg", r"\ubc88\ud638.jpg"]


def test_folders_are_searched_in_depth_but_not_for_hidden_files(tmp_path):
    for name in ("b.JPG", "._b.JPG", "notes.txt", "day/a.png", ".cache/c.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = find_images([str(tmp_path), str(tmp_path / "notes.txt")])
    assert found == [str(tmp_path / name) for name in ("b.JPG", "day/a.png", "notes.txt")]


@posix_only
@pytest.mark.parametrize("ending", ["Ctrl-C", "terminate", "closed pipe"])
def test_an_interrupted_batch_leaves_no_traceback_and_no_worker(ending):
    command = [*EFSLP, "read", "--jobs=2", *[str(CROP)] * 5000]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        process.stdout.readline()
        if ending == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
        elif ending == "terminate":
            process.terminate()
        else:
            process.stdout.close()
        assert process.stderr.read() == b""  # It ends only when every worker has.
    assert process.returncode == {"Ctrl-C": 130, "terminate": -15, "closed pipe": 1}[ending]


def test_a_model_brings_its_method_and_bad_options_get_one_line(tmp_path):
    model = tmp_path / "model.safetensors"
    shipped("contour").save(model)
    by_model, by_method, default = (
        run("read", CROP, "--json", *options).stdout
        for options in (["--model", model], ["--method=contour"], [])
    )
    assert by_model == by_method != default
    for bad in (["--model", model, "--method=oriented"], ["--model", CROP], ["--layout=mars"]):
        done = run("read", CROP, *bad)
        assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)


def test_doubts_are_marked_and_names_stay_text_in_a_spreadsheet():
    box = (1, 2, 3, 4)
    characters = (Character("A", 0.9, (), box), Character("8", 0.899, (), box))
    plate = Plate("A8", 0.81, box, characters, "free", ())
    assert (marked(plate), percent(0.899)) == ("A[8]", "89%")
    readings = [FileReading("=1+1.jpg", (plate,)), FileReading("b"), FileReading("c", error="Bad.")]
    rows = list(csv.reader(io.StringIO(as_csv(readings).decode("utf-8-sig"))))
    assert rows[1] == ["'=1+1.jpg", "A8", "0.81", "A[8]", "1", "2", "3", "4", "free", ""]
    assert [row[-1] for row in rows[2:]] == ["No plate found", "Bad."]


def test_scores_worked_by_hand():
    def answer(kind, region, label, text, confidence, seconds=0.001):
        return Answer(Label("", None, label, kind, region), text, confidence, seconds)

    answers = [
        answer("crop", "eu", "AO1", "A0I", 0.9, 0.002),
        answer("crop", "kr", "12가3456", "12나3456", 0.5, 0.004),
        answer("crop", "kr", "12가3456", "12가3456", 0.95, 0.009),
        answer("glyph", "kr", "가", "나", 0.95),
        answer("glyph", "kr", "7", "7", 0.2),
        answer("glyph", "us", "O", "0", 1),
    ]
    assert [tuple(vars(score).values()) for score in scores(answers)] == [
        ("crop", "all", 3, 1, 3, 2, 1, 2, 4),
        ("crop", "eu", 1, 0, 1, 1, 0, 1, 2),
        ("crop", "kr", 2, 1, 2, 1, 1, 1, 6.5),
        ("glyph", "A-Z, 0-9", 2, 1, 2, 1, 0, 1, 1),
        ("glyph", "digits", 1, 1, 1, 0, 0, 0, 1),
        ("glyph", "Hangul", 1, 0, 0, 1, 0, 0, 1),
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
    table = run("evaluate", tmp_path).stdout
    assert "33.3%" in table and "[red]" in table
    assert "Choose a new name" in run("evaluate", tmp_path, "--sheet", tmp_path / "7.png").stderr


def test_the_sheet_tells_every_syllable_apart_without_fonts():
    drawn = set()
    for syllable in SYLLABLES + REGION_SYLLABLES:
        picture = Image.new("RGB", (120, 24), "white")
        write(picture, (0, 0), syllable, "black")
        drawn.add(picture.tobytes())
    assert len(drawn) == len(SYLLABLES + REGION_SYLLABLES)
