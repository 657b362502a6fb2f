import csv
import io

import pytest

from efslp.tables.export import to_csv


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=1+1", "'=1+1"),
        ("\t @SUM(A1)", "'@SUM(A1)"),
        ("-1+A1", "'-1+A1"),
        ("+A1", "'+A1"),
        ("a;=1+1", "a;'=1+1"),
        ("a,-A1", "a,'-A1"),
        ("\x1b[31mred", "\\x1b[31mred"),
        ("-1.5", "-1.5"),
        (-2, "-2"),
        (None, ""),
        ('58더, "a"\nb', '58더, "a"\nb'),
    ],
)
def test_no_formula_comes_alive_and_nothing_else_changes(cell, written):
    data = to_csv([cell, "b"], [[cell, 0.5]])
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert rows == [[written, "b"], [written, "0.5"]]
