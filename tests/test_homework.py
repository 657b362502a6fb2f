"""The homework notebook, its solution, and the checks in it."""

import re

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from efslp import homework, most_frequent
from efslp.network.soma import f
from examples import make_homework


def run(notebook):
    """Each code cell, with its outputs."""
    NotebookClient(notebook, timeout=600, allow_errors=True).execute()
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def checks(cells):
    return [cell for cell in cells if cell.source.startswith("homework.check_")]


def test_the_homework_is_the_solution_without_its_answers():
    saved = nbformat.read(make_homework.HOMEWORK, as_version=4)
    assert saved == make_homework.homework(), "run python examples/make_homework.py"
    assert not any(re.search(r"^ +return", cell.source, re.MULTILINE) for cell in saved.cells)


def test_the_solution_passes_every_check_and_reads_the_plate():
    cells = run(nbformat.read(make_homework.SOLUTION, as_version=4))
    assert [out.evalue for cell in cells for out in cell.outputs if "evalue" in out] == []
    assert [printed(cell)[:6] for cell in checks(cells)] == ["Right:"] * 5
    assert "text/html" in cells[-2].outputs[-1].data
    assert printed(cells[-1]) == "The last four digits: 3 1 0 8\n"


def test_every_check_fails_on_the_blank_homework():
    failed = checks(run(nbformat.read(make_homework.HOMEWORK, as_version=4)))
    assert len(failed) == 5
    for cell in failed:
        [error] = cell.outputs
        assert error.ename == "NotYet" and "returns nothing" in "".join(error.traceback)


def heights_for_widths(m):
    return [(height, np.flatnonzero(m >= height)) for height in np.unique(m)]


def unclipped(m, weights, bias):
    heights = np.unique([0, *m])
    nets = [bias + weights[m >= height].sum() for height in heights[1:]]
    return np.diff(heights) @ (np.array(nets) / 10 + 0.5)


def by_value(soma):
    step = soma.eta * soma.error
    return step * soma.widths * f(soma.nets), step * f(soma.bias)


@pytest.mark.parametrize(
    ("check", "attempt", "hint"),
    [
        (homework.check_cuts, heights_for_widths, "gap to the height below"),
        (homework.check_cuts, np.sort, "list of pairs"),
        (homework.check_output, unclipped, "Clip f"),
        (homework.check_step, by_value, "not f itself"),
        (homework.check_step, lambda soma: soma.widths, "two things"),
        (homework.check_most_frequent, lambda a: most_frequent(np.pad(a, 1))[1:-1, 1:-1], "pad"),
        (homework.check_contour, lambda a: a != np.roll(a, 1, axis=1), "both sides"),
        (homework.check_contour, np.ravel, "shape"),
    ],
)
def test_a_common_mistake_gets_its_hint(check, attempt, hint):
    with pytest.raises(homework.NotYet, match=hint):
        check(attempt)
