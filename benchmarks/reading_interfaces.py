"""Time `efslp read` as a whole process, on one crop, and a 12-megapixel photo.

The times of processes are by the wall clock, so run this on an idle machine.
"""

import io
import os
import subprocess
import sys
import tempfile
import time

import cv2
from PIL import Image

from benchmarks.table import Row, cpu_seconds, show
from efslp import load_image, read_plates
from efslp.plates.building.render.pictures import as_photo, draw_car, draw_plate, draw_street, put
from efslp.plates.samples import SAMPLES

READ = [sys.executable, "-c", "from efslp.cli import app; app()", "read"]


def rows() -> list[Row]:
    return [one_crop(), large_photo()]


def one_crop() -> Row:
    commands = [*READ, SAMPLES / "us_crop.jpg"], [sys.executable, "-c", "import cv2, PIL.Image"]
    # The first turn compiles the bytecode, as installing does.
    with tempfile.TemporaryDirectory() as cache:
        compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        turns = [[wall_seconds(command, compiled) for command in commands] for _ in range(8)]
    ours, bare = map(min, zip(*turns, strict=True))
    return Row("efslp read, one crop, whole process", ours, "import cv2, PIL.Image", bare, 1 / 3)


def large_scene() -> bytes:
    scene, file = draw_street((4000, 3000)), io.BytesIO()
    put(scene, draw_car(draw_plate("KT-482-RW")), (2000, 1700), 1.2, tilt=3, turn=15)
    as_photo(scene).save(file, "JPEG", quality=90)
    return file.getvalue()


def large_photo() -> Row:
    """CPU seconds on one thread, the best of three runs."""
    data = large_scene()
    assert read_plates(load_image(data))[0].text == "KT482RW"
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    ours = cpu_seconds(lambda: read_plates(load_image(data)))
    bare = cpu_seconds(lambda: Image.open(io.BytesIO(data)).load())
    cv2.setNumThreads(threads)
    return Row("12-megapixel photo, file to text", ours, "Pillow's bare decode", bare, 1 / 5)


def wall_seconds(command: list, variables: dict[str, str] | None = None) -> float:
    start = time.perf_counter()
    environment = os.environ | (variables or {})
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=True)
    return time.perf_counter() - start


def main() -> None:
    show(rows())
