"""RapidOCR as a plate reader, for reader.py. It runs in an environment of its own.

Each line of input is a JSON pair [kind, path]; each line of output is {way: [text, CPU seconds]}.
"""

import json
import os
import re
import sys
import time

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import cv2
import numpy as np
from rapidocr import RapidOCR

ONE_THREAD = {
    "Global.use_cls": False,
    "Global.log_level": "critical",
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    "EngineConfig.onnxruntime.inter_op_num_threads": 1,
}


def lines(engine: RapidOCR, image: np.ndarray) -> list[tuple[float, float, str]]:
    """The height, left end and text of each line that the detector finds."""
    found = engine(image, use_det=True)
    if not getattr(found, "txts", None):
        return []
    return [
        (float(np.hypot(*(box[3] - box[0]))), box[0, 0], re.sub("[^A-Z0-9]", "", text.upper()))
        for box, text in zip(found.boxes, found.txts, strict=True)
    ]


def tallest_lines_joined(image: np.ndarray) -> str:
    found = lines(for_crops, image)
    tallest = max((height for height, _, _ in found), default=0)
    return "".join(t for _, t in sorted((x, t) for height, x, t in found if height > 0.7 * tallest))


def recogniser_alone(image: np.ndarray) -> str:
    return "".join(for_crops(image, use_det=False).txts or ())


def tallest_plate_like_line(image: np.ndarray) -> str:
    found = lines(for_photos, image)
    like_plates = [line for line in found if 4 <= len(line[2]) <= 9 and re.search(r"\d", line[2])]
    return max(like_plates)[2] if like_plates else ""


WAYS = {
    "crop": {"RapidOCR": tallest_lines_joined, "RapidOCR's recogniser": recogniser_alone},
    "scene": {"RapidOCR": tallest_plate_like_line},
}

if __name__ == "__main__":
    cv2.setNumThreads(1)
    for_photos = RapidOCR(params=ONE_THREAD)
    for_crops = RapidOCR(params=ONE_THREAD | {"Det.limit_side_len": 96})
    for request in sys.stdin:
        kind, path = json.loads(request)
        image, answers = cv2.imread(path), {}
        for name, read in WAYS[kind].items():
            start = time.process_time()
            answers[name] = read(image), time.process_time() - start
        print(json.dumps(answers), flush=True)
