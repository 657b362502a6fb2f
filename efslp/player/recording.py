"""The frames of one run, or of racers in step, made only when the browser asks for more.

No thread trains in the background, so a tab that is closed costs nothing more.
"""

import json
import secrets
import threading
import time
from collections.abc import Sequence

from efslp.network.frames import Frame, Recorder
from efslp.player.packing import Json
from efslp.player.run import Run
from efslp.player.run_view import RunView

SLICE_SECONDS = 0.1
LONG_RUN_SECONDS = 3.0
THINNING_BYTES = 6_000_000  # each time a recording grows by this, it keeps half as many frames
REPLY_BYTES = 600_000

# Long runs take turns on one core, which leaves the others to everyone else.
_long_runs_turn = threading.Lock()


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
    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs
        self.id = secrets.token_hex(8)
        self.moments: list[str] = []  # each a JSON list with a frame for each lane
        self.size = 0
        self._lanes = [_Lane(run) for run in runs]
        self._passed = 0
        self._seconds = 0.0
        self._lock = threading.Lock()  # A page's old script run can overlap its new one.

    @property
    def ended(self) -> bool:
        return all(lane.ended for lane in self._lanes)

    def stop(self) -> None:
        with self._lock:
            for run in self.runs:
                run.trainer.stop()
            while not self.ended:
                self._step()

    def extend(self) -> None:
        """Train for a moment."""
        if self.ended:
            return
        if self._seconds < LONG_RUN_SECONDS:
            self._train()
        elif _long_runs_turn.acquire(timeout=3 * SLICE_SECONDS):
            try:
                self._train()
            finally:
                _long_runs_turn.release()

    def reply(self, first: int) -> Json:
        """The moments from number `first` on, as many as make one message."""
        with self._lock:
            moments, size = [], 0
            for moment in self.moments[first:]:
                moments.append(moment)
                if (size := size + len(moment)) > REPLY_BYTES:
                    break
            return {
                "run": self.id,
                "scene": None if first else self._scene(),
                "first": first,
                "moments": moments,
                "length": len(self.moments),
                "training": not self.ended,
                "epoch": max(run.trainer.epochs for run in self.runs),
            }

    def _scene(self) -> Json:
        views = [lane.view for lane in self._lanes]
        return views[0].scene() | {"lanes": [view.lane() for view in views]}

    def _train(self) -> None:
        with self._lock:
            start, work = time.monotonic(), time.thread_time()
            while not self.ended:
                self._step()
                if time.monotonic() - start > SLICE_SECONDS:
                    break
            self._seconds += time.thread_time() - work

    def _step(self) -> None:
        lanes = [lane for lane in self._lanes if not lane.ended]
        for lane in lanes:
            lane.step()
        if not all(lane.ready for lane in lanes):
            return
        kept = self._passed % 2 ** (self.size // THINNING_BYTES) == 0
        if kept or any(lane.recorder.done for lane in lanes):
            frames = [lane.describe_frame() for lane in self._lanes]
            self.moments.append(json.dumps(frames, separators=(",", ":"), allow_nan=False))
            self.size += len(self.moments[-1])
        self._passed += 1
        for lane in lanes:
            lane.ready = False
