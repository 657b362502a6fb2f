"""`efslp rebuild`: render the training data and train the shipped models again."""

from pathlib import Path
from typing import Annotated

import typer


def rebuild(
    fonts: Annotated[list[Path], typer.Argument(help="Folders that hold the fonts.")],
    seed: Annotated[int, typer.Option(min=0, help="Seeds the bands and the training.")] = 0,
) -> None:
    """Rebuild the models, digit contours and sample images in a checkout (docs/rebuilding.md)."""
    from functools import partial

    from rich.progress import Progress

    from efslp.datasets.plate_digits import SHEET
    from efslp.plates.building import RECIPES, build
    from efslp.plates.render.digits import digit_sheet
    from efslp.plates.render.fonts import find_fonts
    from efslp.plates.render.samples import write_samples
    from efslp.plates.samples import SAMPLES
    from efslp.plates.somas import MODELS

    files = find_fonts(fonts)
    digit_sheet(files).save(SHEET)
    write_samples(SAMPLES)
    with Progress() as progress:
        for method, recipe in RECIPES.items():
            advance = partial(progress.advance, progress.add_task(method, total=recipe.batches))
            build(method, recipe, files, seed, advance).save(MODELS / f"{method}.safetensors")
