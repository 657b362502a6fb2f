"""Print the speed table: `python -m benchmarks`. Run it on an idle machine."""

from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import reader

PARTS = (
    "training",
    "users_tables",
    "smoothing",
    "reading_interfaces",
    "many_photos",
    "dashboard",
    "classroom",
)


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"reader, or any of {PARTS}.")] = None,
    plates: Annotated[Path | None, typer.Option(help="A folder with a labels.csv.")] = None,
    rapidocr: Annotated[Path | None, typer.Option(help="A Python that has RapidOCR.")] = None,
    every: Annotated[int, typer.Option(min=1, help="Take only every nth plate.")] = 1,
    turn: Annotated[
        int, typer.Option(min=1, max=100, help="Plates that each reads in a row.")
    ] = 20,
) -> None:
    print(f"{'what':62} {'ours':>11} | {'peer':24} {'theirs':>11} | peer/ours | wanted")
    for part in parts or ("reader", *PARTS):
        if part != "reader":
            import_module(f"benchmarks.{part}").main()
        elif plates and rapidocr:
            reader.main(plates, rapidocr, every, turn)
        else:
            print("The reader is not compared with RapidOCR: that needs --plates and --rapidocr.")


typer.run(main)
