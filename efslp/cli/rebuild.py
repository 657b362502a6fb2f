"""`efslp rebuild`: render the training data and train the shipped models again."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.progress import Progress

lazy from efslp.datasets.plate_digits import SHEET
lazy from efslp.plates.building.render.digits import digit_sheet
lazy from efslp.plates.building.render.fonts import find_fonts
lazy from efslp.plates.building.render.samples import write_samples
lazy from efslp.plates.building.training import RECIPES, build
lazy from efslp.plates.samples import SAMPLES
lazy from efslp.plates.somas import MODELS


def rebuild(
    fonts: Annotated[list[Path], typer.Argument(help="Folders that hold the fonts.")],
    seed: Annotated[int, typer.Option(min=0, help="Seeds the bands and the training.")] = 0,
) -> None:
    """Rebuild the models, digit contours and sample images in a checkout (docs/rebuilding.md)."""

    files = find_fonts(fonts)
    digit_sheet(files).save(SHEET)
    write_samples(SAMPLES)
    with Progress() as progress:
        for method, recipe in RECIPES.items():
            advance = partial(progress.advance, progress.add_task(method, total=recipe.batches))
            build(method, recipe, files, seed, advance).save(MODELS / f"{method}.safetensors")
