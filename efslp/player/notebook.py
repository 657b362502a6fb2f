"""`watch`: train a network, and play the run in a notebook or from a file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from efslp.errors import InputError
from efslp.estimator import FuzzyPerceptron
from efslp.imaging.contours import PATTERN_SIZE
from efslp.player.estimators import start_run
from efslp.player.packing import is_crisp
from efslp.player.page import Page, run_page
from efslp.player.recording import Recording
from efslp.player.run import Run
from efslp.player.wording import titles
lazy from efslp.player.plate import CutPlate, plate_in, sample_plate

_DIGITS = list("0123456789")


def watch(
    net: FuzzyPerceptron | Sequence[FuzzyPerceptron],
    X: ArrayLike,
    y: ArrayLike,
    *,
    held_out: tuple[ArrayLike, ArrayLike] | None = None,
    plate: Any = None,
    input_names: Sequence[str] = (),
    image_shape: tuple[int, int] | None = None,
) -> Page:
    """Fit `net` as `fit` does, and return the run. A list of two networks is a race.

    As the last line of a notebook's cell, the result plays there. Its `save("run.html")` writes
    one file that plays in any browser.

    held_out : patterns and labels to test on in every frame
    plate : a photo, as for `read_plates`, whose characters are classified in every frame. X must
        hold 32x32 contours. Contours of the ten digits get a sample plate unless you give one.
    input_names : the names of X's columns; a DataFrame's own by default
    image_shape : rows and columns, if a pattern is a picture; 32x32 for 1,024 columns by default
    """
    nets = list(net) if isinstance(net, Sequence) else [net]
    if len(nets) not in (1, 2) or not all(isinstance(each, FuzzyPerceptron) for each in nets):
        raise InputError("watch takes a FuzzyPerceptron, or a list of two to race")
    if len(nets) == 2 and nets[0] is nets[1]:
        raise InputError("a race needs two networks, not the same one twice")
    names = list(input_names) or list(getattr(X, "columns", ()))
    runs = [start_run(each, X, y, held_out, input_names=names) for each in nets]

    if image_shape is None and runs[0].trainer.network.n_inputs == PATTERN_SIZE**2:
        image_shape = PATTERN_SIZE, PATTERN_SIZE
    shown = _plate_for(runs, plate)
    runs = [
        replace(run, title=title, image_shape=image_shape, plate=shown)
        for run, title in zip(runs, titles([run.trainer.settings for run in runs]), strict=True)
    ]
    page = run_page(Recording(runs))
    for each, run in zip(nets, runs, strict=True):
        each.finish(run.trainer)
    return page


def _plate_for(runs: Sequence[Run], photo: Any) -> CutPlate | None:
    patterns = [run.trainer.memberships for run in runs]
    on_contours = all(each.shape[1] == PATTERN_SIZE**2 and is_crisp(each) for each in patterns)
    if photo is None:
        on_digits = on_contours and list(map(str, runs[0].class_names)) == _DIGITS
        return sample_plate() if on_digits else None
    if not on_contours:
        raise InputError("to read a plate, X must hold 32x32 contours: 1,024 columns of 0 and 1")
    return plate_in(photo)
