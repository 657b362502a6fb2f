"""`efslp read`, as a whole process."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys

import numpy as np
import openpyxl
import pytest
from PIL import Image

from efslp import FuzzyPerceptron, read_plates
from efslp.plates.samples import SAMPLES
from efslp.plates.somas import shipped

EFSLP = [sys.executable, "-c", "from efslp.cli import app; app()"]
CROP = SAMPLES / "us_crop.jpg"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX names and signals")


def run(*arguments, **variables):
    command, environment = [*EFSLP, *map(str, arguments)], os.environ | variables
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


def rows_of(table):
    with table.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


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
    (tmp_path / "notes.txt").touch()
    Image.new("RGB", (200, 100)).save(tmp_path / "d.png")
    done = run("read", tmp_path, tmp_path / "missing.jpg", tmp_path / "empty", "--json", "--jobs=2")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    names = ["a.jpg", "b.jpg", "c.png", "d.png", "번호판 é.JPG", "missing.jpg", "empty"]
    assert [record["file"] for record in records] == [str(tmp_path / name) for name in names]
    assert [len(record["plates"]) for record in records] == [1, 0, 0, 0, 1, 0, 0]
    assert ["error" in record for record in records] == [0, 1, 1, 0, 0, 1, 1]
    assert records[0]["plates"] == records[4]["plates"]
    assert {"text", "confidence", "box"} <= set(records[0]["plates"][0])
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 5)
    assert done.stderr.startswith("note: Passed over 1 file without")


@posix_only
def test_names_and_hangul_stay_text_in_any_encoding(tmp_path):
    for name in ("\x1b[31m\n\t[bold].jpg", "번호.jpg"):
        shutil.copy(SAMPLES / "korean_crop.jpg", tmp_path / name)
    done = run("read", tmp_path, PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    names = [line.split("\t")[0].rpartition("/")[2] for line in done.stdout.splitlines()]
    assert names == [r"\x1b[31m\n\t[bold].jpg", r"\ubc88\ud638.jpg"]


@posix_only
@pytest.mark.parametrize("ending", ["Ctrl-C", "terminate", "closed pipe"])
def test_an_interrupted_batch_leaves_no_traceback_and_no_worker(ending, tmp_path):
    table = tmp_path / "plates.csv"
    command = [*EFSLP, "read", "--jobs=2", "--csv", table, *[str(CROP)] * 5000]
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
    assert {(row["text"], row["error"]) for row in rows_of(table)} == {("HGD5829", "")}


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


def test_a_network_of_ones_own_reads_and_any_other_is_refused_once(tmp_path):
    contours = np.random.default_rng(0).integers(0, 2, (4, 1024))
    for name, inputs in (("contours", contours), ("table", contours[:, :3])):
        FuzzyPerceptron(max_epochs=3).fit(inputs, list("7887")).save(tmp_path / name)
    done = run("read", SAMPLES / "green_two_row_crop.bmp", "--model", tmp_path / "contours")
    assert {"7", "8"} & set(text := done.stdout.split("\t")[1]) and set(text) <= set("78?")
    assert "fell back on our finder" in run("read", CROP, "--method=contour").stderr
    done = run("read", CROP, CROP, "--model", tmp_path / "table")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)


def test_tables_and_pictures_keep_two_photos_of_one_name_apart(tmp_path):
    for name, sample in (("a/car.jpg", "us_crop.jpg"), ("b/car.jpg", "two_cars.jpg")):
        (tmp_path / name).parent.mkdir()
        shutil.copy(SAMPLES / sample, tmp_path / name)
    (tmp_path / "b/car.png").write_text("no image")
    out, table = tmp_path / "out", tmp_path / "t.csv"
    outputs = ["--csv", table, "--xlsx", tmp_path / "t.xlsx", "--crops", out, "--annotated", out]
    for _ in range(2):  # The second run must not read the first one's pictures.
        assert run("read", tmp_path, *outputs).returncode == 1
    rows = rows_of(table)
    assert [row["file"][-9:] for row in rows] == ["a/car.jpg", *["b/car.jpg"] * 2, "b/car.png"]
    assert rows[0]["text"] == "HGD5829" and "not an image" in rows[3]["error"]
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert [cell.value or "" for cell in sheet["B"][1:]] == [row["text"] for row in rows]
    saved = sorted(file.relative_to(out).as_posix() for file in out.rglob("*.jpg"))
    names = ["a/car-boxes", "a/car-plate1", "b/car-boxes", "b/car-plate1", "b/car-plate2"]
    assert saved == [f"{name}.jpg" for name in names]
    assert Image.open(out / "b/car-boxes.jpg").size == Image.open(SAMPLES / "two_cars.jpg").size
    assert read_plates(out / "b/car-plate2.jpg")[0].text == rows[2]["text"]

    run("read", tmp_path / "mistyped", "--csv", table)
    assert rows_of(table) == rows
    assert "Choose a new name" in run("read", tmp_path, "--csv", tmp_path / "a/car.jpg").stderr
