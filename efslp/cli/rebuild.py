"""`efslp rebuild`: render the training data and train the shipped models again."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.progress import Progress

lazy from efslp.datasets.plate_digits import SHEET
lazy from efslp.plates.building.calibration import calibrate, render_scenes, scene_count
lazy from efslp.plates.building.render.digits import digit_sheet
lazy from efslp.plates.building.render.fonts import find_fonts
lazy from efslp.plates.building.render.glyphs import Glyphs
lazy from efslp.plates.building.render.samples import write_samples
lazy from efslp.plates.building.training import RECIPES, build
lazy from efslp.plates.reading.doubts import DOUBT_WEIGHTS
lazy from efslp.plates.samples import SAMPLES
lazy from efslp.plates.somas import MODELS, Somas


def rebuild(
    fonts: Annotated[list[Path], typer.Argument(help="Folders that hold the fonts.")],
    seed: Annotated[int, typer.Option(min=0, help="Seeds the bands and the training.")] = 0,
    doubts_only: Annotated[
        bool, typer.Option("--doubts-only", help="Keep the somas, and only fit the doubts again.")
    ] = False,
) -> None:
    """Rebuild the models, digit contours and sample images in a checkout (docs/rebuilding.md)."""

    files = find_fonts(fonts)
    if not doubts_only:
        digit_sheet(files).save(SHEET)
        write_samples(SAMPLES)
    scenes, weights = render_scenes(Glyphs(files), seed, max(map(scene_count, RECIPES))), {}
    with Progress() as progress:

        def counter(title: str, total: int) -> Callable[[], None]:
            return partial(progress.advance, progress.add_task(title, total=total))

        for method, recipe in RECIPES.items():
            file, own = MODELS / f"{method}.safetensors", scenes[: scene_count(method)]
            if not doubts_only:
                build(method, recipe, files, seed, counter(method, recipe.batches)).save(file)
            advance = counter(f"{method}: doubts", len(own))
            weights[method] = calibrate(Somas.load(file), own, advance)
    DOUBT_WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
