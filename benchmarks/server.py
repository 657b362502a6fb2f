"""Start a dashboard on loopback, for the benchmarks and the browser tests."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DASHBOARD = [sys.executable, "-c", "from efslp.cli import app; app()", "--port"]
# Generous, because the first run compiles the kernel, perhaps on a busy machine.
PATIENCE_SECONDS = int(os.environ.get("EFSLP_PATIENCE", 120))


@contextmanager
def serving(
    command: list[str], folder: Path, port: int = 0
) -> Iterator[tuple[subprocess.Popen, int]]:
    """Run `command` in `folder` with a free port as its last word; yield the process and port."""
    port = port or free_port()
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen([*command, str(port)], cwd=folder, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _answers(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield process, port
    finally:
        process.send_signal(signal.SIGINT)
        try:
            process.wait(30)
        finally:
            process.kill()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
