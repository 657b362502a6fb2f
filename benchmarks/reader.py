"""Read labelled plates beside RapidOCR: the two take turns, on one thread each."""

import json
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

import cv2
from rich.progress import track
from threadpoolctl import threadpool_limits

from benchmarks.reading_interfaces import READ, wall_seconds
from benchmarks.table import Row, show
from efslp import load_image, read_plates
from efslp.plates.alphabet import fold
from efslp.plates.samples import SAMPLES
from efslp.tables.labels import read_labels

PEER = Path(__file__).with_name("rapidocr_peer.py")
_WANTED = {("crop", "RapidOCR's recogniser"): 3.5, ("scene", "RapidOCR"): 20}
_PEER_PROCESS = (
    "import os, sys; os.environ['ORT_DISABLE_TELEMETRY'] = '1'; from rapidocr import RapidOCR;"
    "print(RapidOCR(params={'Global.log_level': 'critical'})(sys.argv[1], use_det=False).txts)"
)


def measure(
    folder: Path, python: Path, step: int, turn: int
) -> dict[tuple[str, str], tuple[float, float]]:
    """For each kind of image and each reader: the share right, and the median CPU seconds."""
    labels = read_labels(folder)
    chosen = [
        label
        for kind in ("crop", "scene")
        for label in [x for x in labels if x.kind == kind][::step]
    ]
    results = defaultdict(list)
    cv2.setNumThreads(1)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with threadpool_limits(1), subprocess.Popen([python, PEER], **pipes) as peer:
        for start in track(
            range(0, len(chosen), turn), "Reading", auto_refresh=False, transient=True
        ):
            block = chosen[start : start + turn]
            for label in block:
                print(json.dumps([label.kind, str(label.path)]), file=peer.stdin, flush=True)
            answers = [json.loads(peer.stdout.readline()) for _ in block]
            for label, answer in zip(block, answers, strict=True):
                for reader, (text, seconds) in (answer | {"efslp": _ours(label.path)}).items():
                    results[label.kind, reader].append((fold(text) == fold(label.text), seconds))
    return {
        key: (mean(right for right, _ in found), median(seconds for _, seconds in found))
        for key, found in results.items()
    }


def _ours(path: Path) -> tuple[str, float]:
    image, start = load_image(path), time.process_time()
    plates = read_plates(image)
    return plates[0].text if plates else "", time.process_time() - start


def whole_process(python: Path) -> Row:
    crop = SAMPLES / "us_crop.jpg"
    commands = [*READ, crop], [python, "-c", _PEER_PROCESS, crop]
    turns = [[wall_seconds(command) for command in commands] for _ in range(3)]
    ours, theirs = map(min, zip(*turns, strict=True))
    return Row("efslp read, one crop, whole process", ours, "RapidOCR's whole process", theirs, 1)


def main(folder: Path, python: Path, step: int, turn: int) -> None:
    measured = measure(folder, python, step, turn)
    rows = [
        Row(
            f"read_plates, median {kind}",
            measured[kind, "efslp"][1],
            peer,
            seconds,
            _WANTED.get((kind, peer)),
        )
        for (kind, peer), (_, seconds) in measured.items()
        if peer != "efslp"
    ]
    show([*rows, whole_process(python)])
    for (kind, name), (share, _) in measured.items():
        print(f"{kind}s read right by {name}: {share:.1%}")
