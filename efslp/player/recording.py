"""The frames of one run, or of racers in step, made only when the browser asks for more.

No thread trains in the background, so a tab that is closed costs nothing more.
"""

import json
import threading
import time
from collections.abc import Sequence
from copy import copy, deepcopy

from efslp.network.frames import Frame, Recorder
from efslp.player.packing import Json
from efslp.player.run import Run
from efslp.player.run_view import RunView

SLICE_SECONDS = 0.1
THINNING_BYTES = 6_000_000  # each time a recording grows by this, it keeps half as many frames
REPLY_BYTES = 600_000


class _Lane:
    def __init__(self, run: Run) -> None:
        self.recorder, self.view = Recorder(run.trainer), RunView(run)
        self.frame: Frame  # the latest
        self.ready = False  # it has reached the next moment
        self.ended = False  # its last frame is in the recording

    def step(self) -> None:
        if not self.ready and (frames := self.recorder.take(1, SLICE_SECONDS / 4)):
            self.frame, self.ready = frames[0], True
        self.ready |= self.recorder.done

    def describe_frame(self) -> Json | None:
        if self.ended:
            return None
        self.ended = self.recorder.done
        return self.view.frame(self.frame, last=self.ended)


class Recording:
    """Several visitors may watch one recording, each at their own place in it."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs
        self.moments: list[str] = []  # each a JSON list with a frame for each lane
        self.size = 0
        self.ended = False
        self._lanes = [_Lane(run) for run in runs]
        views = [lane.view for lane in self._lanes]
        self.scene = views[0].scene() | {"lanes": [view.lane() for view in views]}
        self._endings: set[int] = set()  # the moments that hold a lane's last frame
        self._passed = 0
        self._lock = threading.Lock()

    def finish(self) -> None:
        """Train to the end."""
        while not self.ended:
            self.extend(len(self.moments))

    def stop(self) -> None:
        """End the runs where they are."""
        with self._lock:
            for run in self.runs:
                run.trainer.stop()
        self.finish()

    def copy(self) -> Recording:
        with self._lock:
            twin = copy(self)
            twin.runs, twin._lanes = deepcopy((self.runs, self._lanes))
            twin.moments, twin._endings = list(self.moments), set(self._endings)
        twin._lock = threading.Lock()
        return twin

    def extend(self, have: int, seconds: float = SLICE_SECONDS) -> None:
        """Train for a moment, unless there is something new for one who has so many moments."""
        with self._lock:
            if have < len(self.moments):
                return
            start = time.monotonic()
            while not self.ended:
                self._step()
                if time.monotonic() - start > seconds:
                    break

    def thinned(self, most_bytes: int) -> list[str]:
        """Evenly spaced moments of about this size in all, with the first and each lane's last."""
        kept, size, allowed, share = [], 0, 0.0, most_bytes / self.size
        for number, moment in enumerate(self.moments):
            if size <= allowed or number in self._endings:
                kept.append(moment)
                size += len(moment)
            allowed += share * len(moment)
        return kept

    def reply(self, first: int) -> Json:
        """The moments from number `first` on, as many as make one message."""
        ended, length = self.ended, len(self.moments)  # in this order, as training may go on
        moments, size = [], 0
        for moment in self.moments[first:length]:
            moments.append(moment)
            if (size := size + len(moment)) > REPLY_BYTES:
                break
        return {
            "scene": None if first else self.scene,
            "first": first,
            "moments": moments,
            "length": length,
            "training": not ended,
            "epoch": max(run.trainer.epochs for run in self.runs),
        }

    def _step(self) -> None:
        lanes = [lane for lane in self._lanes if not lane.ended]
        for lane in lanes:
            lane.step()
        if not all(lane.ready for lane in lanes):
            return
        kept = self._passed % 2 ** (self.size // THINNING_BYTES) == 0
        if any(lane.recorder.done for lane in lanes):
            self._endings.add(len(self.moments))
        if kept or len(self.moments) in self._endings:
            frames = [lane.describe_frame() for lane in self._lanes]
            self.moments.append(json.dumps(frames, separators=(",", ":"), allow_nan=False))
            self.size += len(self.moments[-1])
        self._passed += 1
        self.ended = all(lane.ended for lane in self._lanes)
        for lane in lanes:
            lane.ready = False
