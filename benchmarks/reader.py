"""Read labelled plates beside RapidOCR: each image by both in turn, on one thread each.

python benchmarks/reader.py FOLDER PYTHON_WITH_RAPIDOCR [EVERY_NTH_IMAGE]
"""

import json
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

import cv2
from rich.progress import track
from threadpoolctl import threadpool_limits

from efslp import load_image, read_plates
from efslp.plates.alphabet import fold
from efslp.tables.labels import read_labels

PEER = Path(__file__).with_name("rapidocr_peer.py")


def measure(folder: str, python: str, step: int = 1) -> dict[tuple[str, str], tuple[float, float]]:
    """For each kind of image and each reader: the share right, and the median CPU seconds."""
    labels = read_labels(folder)
    chosen = [
        label for kind in ("crop", "scene") for label in [x for x in labels if x.kind == kind][::step]
    ]
    results = defaultdict(list)
    cv2.setNumThreads(1)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with threadpool_limits(1), subprocess.Popen([python, PEER], **pipes) as peer:
        for label in track(chosen, "Reading", auto_refresh=False):
            print(json.dumps([label.kind, str(label.path)]), file=peer.stdin, flush=True)
            answers = json.loads(peer.stdout.readline())
            image, start = load_image(label.path), time.process_time()
            plates = read_plates(image)
            answers["efslp"] = plates[0].text if plates else "", time.process_time() - start
            for reader, (text, seconds) in answers.items():
                results[label.kind, reader].append((fold(text) == fold(label.text), seconds))
    return {
        key: (mean(right for right, _ in found), median(seconds for _, seconds in found))
        for key, found in results.items()
    }


if __name__ == "__main__":
    measured = measure(*sys.argv[1:3], *map(int, sys.argv[3:]))
    for (kind, reader), (share, seconds) in measured.items():
        ratio = seconds / measured[kind, "efslp"][1]
        print(f"{kind}, {reader}: {share:.1%} right, {seconds * 1000:.1f} ms ({ratio:.1f} times ours)")
