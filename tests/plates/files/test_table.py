"""Many files as a table: in pandas, as files, and from a cluster."""

import csv
import io
import json
import os
import shutil
from datetime import datetime

import joblib
import openpyxl
import pandas as pd
import pytest
from distributed import Client
from PIL import ExifTags, Image

from efslp import InputError
from efslp.plates.files import batch
from efslp.plates.files.export import as_csv, as_json, as_xlsx, bracketed, percent
from efslp.plates.files.rows import FileReading, Row
from efslp.plates.files.table import read_files
from efslp.plates.results import Character, Plate
from efslp.plates.samples import SAMPLES

CROP = SAMPLES / "us_crop.jpg"
BOX = (1, 2, 3, 4)
TAKEN = datetime(2026, 5, 4, 3, 2, 1)
CHARACTERS = (Character("A", 0.9, (), BOX), Character("8", 0.899, (), BOX))
DOUBTFUL = Plate("A8", 0.81, BOX, CHARACTERS, "free", (), (("AB", 0.1),), ("covered",))
READINGS = [
    FileReading("=1+1.jpg", (Row(DOUBTFUL), Row(DOUBTFUL, typed="A8")), taken=TAKEN),
    FileReading("b\udcff", (Row(DOUBTFUL, typed="0012"), Row(drawn=BOX, typed="1E10"))),
    FileReading("c"),
    FileReading("d", error="Bad."),
]


def test_a_row_says_what_became_of_it_in_every_format():
    assert (bracketed(DOUBTFUL), percent(0.899)) == ("A[8]", "89%")
    lines = as_csv(READINGS).decode("utf-8-sig").splitlines()
    assert lines == [
        "file,text,confidence,doubtful,why,status,read_as,taken,x,y,w,h,layout,error",
        "'=1+1.jpg,A8,0.81,True,covered,read,A8,2026-05-04 03:02:01,1,2,3,4,free,",
        "'=1+1.jpg,A8,0.81,False,covered,confirmed,A8,2026-05-04 03:02:01,1,2,3,4,free,",
        r"b\udcff,0012,0.81,False,covered,corrected,A8,,1,2,3,4,free,",
        r"b\udcff,1E10,,False,No plate found,corrected,,,1,2,3,4,,",
        "c,,,True,No plate found,read,,,,,,,,",
        "d,,,True,,read,,,,,,,,Bad.",
    ]
    first, second, *empty = json.loads(as_json(READINGS))
    assert first["taken"] == "2026-05-04T03:02:01"
    assert [each["doubtful"] for each in first["plates"][0]["characters"]] == [False, True]
    assert [(p["text"], p["status"]) for p in second["plates"]] == [
        ("0012", "corrected"),
        ("1E10", "corrected"),
    ]
    assert [record["plates"] for record in empty] == [[], []]

    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx(READINGS))).active
    assert [cell.value for cell in sheet[1]] == next(csv.reader(lines))
    kinds = [(sheet[at].value, sheet[at].data_type) for at in ("A2", "B4", "B5", "C2", "H2")]
    assert kinds == [("=1+1.jpg", "s"), ("0012", "s"), ("1E10", "s"), (0.81, "n"), (TAKEN, "d")]


def test_every_file_keeps_a_row(tmp_path):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "2026:05:04 03:02:01"
    Image.open(CROP).save(tmp_path / "a.jpg", exif=exif, quality=95)
    Image.new("RGB", (200, 100)).save(tmp_path / "b.png")
    (tmp_path / "c.jpg").write_text("no image")
    table = read_files(tmp_path)
    assert list(table.file) == [str(tmp_path / name) for name in ("a.jpg", "b.png", "c.jpg")]
    assert list(table.text) == ["HGD5829", "", ""]
    assert list(table.doubtful) == [False, True, True]
    assert list(table.error != "") == [False, False, True]
    assert table.taken[0] == TAKEN and table.taken[1:].isna().all()
    assert read_files([]).dtypes.equals(table.dtypes)
    for bad in ({"paths": b"pixels"}, {"paths": tmp_path, "layout": "mars"}):
        with pytest.raises(InputError):
            read_files(**bad)


def test_folders_are_searched_in_depth_but_not_for_hidden_files(tmp_path):
    for name in ("b.JPG", "._b.JPG", "notes.txt", "day/a.png", "day/a.mov", ".cache/c.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found, note = batch.find_images([str(tmp_path), str(tmp_path / "notes.txt")])
    assert found == [str(tmp_path / name) for name in ("b.JPG", "day/a.png", "notes.txt")]
    assert note == "Passed over 2 files without an image's suffix."


@pytest.mark.skipif(os.name != "posix", reason="needs a FIFO")
def test_no_kind_of_bad_file_ends_a_batch(tmp_path, monkeypatch):
    def scandir(path, real=os.scandir):
        if str(path).endswith("locked"):  # A mode would not stop the administrator.
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    def read(reader, image, real=batch.Reader.read):
        if image.shape[0] == 99:
            raise MemoryError
        return real(reader, image)

    Image.new("RGB", (99, 99)).save(tmp_path / "a.png")
    os.mkfifo(tmp_path / "b.jpg")
    shutil.copy(CROP, tmp_path / "c.jpg")
    (tmp_path / "locked").mkdir()
    monkeypatch.setattr("efslp.files.PIPE_WAIT_SECONDS", 0)
    monkeypatch.setattr(os, "scandir", scandir)
    monkeypatch.setattr(batch.Reader, "read", read)
    memory, pipe, good, locked = read_files(tmp_path, workers=1).error
    assert "not enough memory" in memory and "pipe" in pipe and not good
    assert locked == "The folder cannot be opened: Permission denied."


def test_a_dask_cluster_gives_the_same_table(monkeypatch):
    files = ["us_crop.jpg", "korean_crop.jpg", "two_cars.jpg", "missing.jpg"]
    cluster = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with Client(**cluster, dashboard_address=None) as client, joblib.parallel_config("dask"):
        monkeypatch.chdir(SAMPLES)  # The workers stay where they started.
        table = read_files(files)
        read_there = client.run(lambda: "efslp.plates.reader" in __import__("sys").modules)
    assert any(read_there.values())
    assert table.text[0] == "HGD5829"
    pd.testing.assert_frame_equal(table, read_files(files, workers=1))
