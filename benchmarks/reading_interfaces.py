"""Time `efslp read` as a whole process, on one crop and on folders, and a 12-megapixel photo.

The times of processes are by the wall clock, so run this on an idle machine. Unix only.
"""

import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
from PIL import Image

from benchmarks.table import Row, cpu_seconds, show
from efslp import load_image, read_plates
from efslp.plates.building.render.pictures import as_photo, draw_car, draw_plate, draw_street, put
from efslp.plates.samples import SAMPLES

READ = [sys.executable, "-c", "from efslp.cli import app; app()", "read"]
# On Linux a child's peak starts from its parent's size, so a small parent does the measuring.
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}


def rows() -> list[Row]:
    return [one_crop(), large_photo(), folder(100), folder(600)]


def one_crop() -> Row:
    commands = [*READ, SAMPLES / "us_crop.jpg"], [sys.executable, "-c", "import cv2, PIL.Image"]
    # The first turn compiles the bytecode, as installing does.
    with tempfile.TemporaryDirectory() as cache:
        compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        turns = [[wall_seconds(command, compiled) for command in commands] for _ in range(8)]
    ours, bare = map(min, zip(*turns, strict=True))
    return Row("efslp read, one crop, whole process", ours, "import cv2, PIL.Image", bare, 1 / 3)


def large_photo() -> Row:
    """CPU seconds on one thread, the best of three runs."""
    scene, file = draw_street((4000, 3000)), io.BytesIO()
    put(scene, draw_car(draw_plate("KT-482-RW")), (2000, 1700), 1.2, tilt=3, turn=15)
    as_photo(scene).save(file, "JPEG", quality=90)
    data = file.getvalue()
    assert read_plates(load_image(data))[0].text == "KT482RW"
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    ours = cpu_seconds(lambda: read_plates(load_image(data)))
    bare = cpu_seconds(lambda: Image.open(io.BytesIO(data)).load())
    cv2.setNumThreads(threads)
    return Row("12-megapixel photo, file to text", ours, "Pillow's bare decode", bare, 1 / 5)


def folder(count: int) -> Row:
    with tempfile.TemporaryDirectory() as name:
        _fill(Path(name), count)
        two = wall_seconds([*READ, name, "--jobs", "2"])
        one = wall_seconds([*READ, name, "--jobs", "1"], _ONE_THREAD)
    return Row(f"efslp read, {count} photos, two cores", two, "one core", one, 1.6)


def peak_megabytes(counts: tuple[int, ...] = (100, 1000)) -> dict[int, float]:
    """The largest process's peak memory while `efslp read` reads folders of so many photos."""
    peaks = {}
    for count in counts:
        with tempfile.TemporaryDirectory() as name:
            _fill(Path(name), count)
            peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *READ, name]))
        peaks[count] = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return peaks


def _fill(folder: Path, count: int) -> None:
    photos = sorted(SAMPLES.glob("*_car*.jpg"))
    for index in range(count):
        (folder / f"{index}.jpg").symlink_to(photos[index % len(photos)])


def wall_seconds(command: list, variables: dict[str, str] | None = None) -> float:
    start = time.perf_counter()
    environment = os.environ | (variables or {})
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=True)
    return time.perf_counter() - start


def main() -> None:
    show(rows())
    for count, megabytes in peak_megabytes().items():
        print(f"efslp read, {count:,} photos: at most {megabytes:.0f} MB in one process")
