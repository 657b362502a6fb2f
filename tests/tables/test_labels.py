import pytest

from efslp import InputError
from efslp.tables.labels import Label, read_labels


def labels_of(folder, text, encoding="utf-8"):
    (folder / "labels.csv").write_bytes(text.encode(encoding))
    return read_labels(folder)


def test_text_stays_text(tmp_path):
    labels = labels_of(tmp_path, "file,text\n1.jpg,0012\n2.jpg,NA\n3.jpg,1E5\n4.jpg,ab-12 c\n")
    assert [label.text for label in labels] == ["0012", "NA", "1E5", "AB12C"]
    assert labels[0] == Label("1.jpg", tmp_path / "1.jpg", "0012", row=2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_every_column_as_korean_excel_saves_it(tmp_path, encoding):
    text = "Plates\r\n Text ;FILE;Kind;region;x;y;W;h\r\n58더8365;차\\a.jpg;Crop;KR;1;2;30;10,0\r\n"
    first, second = labels_of(tmp_path, text + "7;b.jpg;;;;;;\r\n", encoding)
    assert first.path == tmp_path / "차" / "a.jpg"
    assert (first.text, first.kind, first.region) == ("58더8365", "crop", "kr")
    assert (first.box, second.box) == ((1, 2, 30, 10), None)


def test_a_name_that_macos_stored_with_its_accents_apart_is_found(tmp_path):
    (tmp_path / "e\u0301.jpg").touch()
    assert labels_of(tmp_path, "file,text\né.jpg,A1\n")[0].path.exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,plate\na.jpg,A1\n", 'no column "text"'),
        ("file,text\na.jpg,A1\nb.jpg,\n", "Row 3 has no text"),
        ("file,text\na.jpg,1.2E+35\n", "Row 2: the text"),
        ("file,text,kind\na.jpg,A1,photo\n", 'Row 2: the kind "photo"'),
        ("file,text,x,y,w,h\na.jpg,A1,1,2,,4\n", "Row 2: a box needs"),
    ],
)
def test_a_fault_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=f"labels.csv: .*{message}"):
        labels_of(tmp_path, text)


def test_a_folder_without_labels(tmp_path):
    with pytest.raises(InputError, match=r"no labels\.csv"):
        read_labels(tmp_path / "absent")
