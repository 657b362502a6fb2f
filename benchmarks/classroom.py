"""The server by itself under a class of thirty: `python -m benchmarks.classroom`. Linux only.

Each student trains the digits to the end with a seed of their own, and uploads a photo of their
own. They are light clients, so no browser takes the server's cores.
"""

import asyncio
import io
import itertools
import os
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.light_client import LightClient
from benchmarks.server import DASHBOARD, serving
from efslp.plates.building.render.pictures import as_photo, draw_car, draw_plate, draw_street, put

STUDENTS, LONE_TRIES, WANTED = 30, 6, 8
PLAYER = "efslp_player"

type Waits = dict[str, float]  # in seconds, by what was waited for
type Task = Callable[[LightClient, int], Awaitable[Waits]]

_seeds = itertools.count(1)


def photo_of(text: str, width: int) -> bytes:
    """A rendered car as a JPEG. 4,000 wide is 12 megapixels."""
    scene, file = draw_street((width, width * 3 // 4)), io.BytesIO()
    put(scene, draw_car(draw_plate(text)), (width / 2, 0.42 * width), 0.0003 * width, 3, 15)
    as_photo(scene).save(file, "JPEG", quality=92)
    return file.getvalue()


async def train(client: LightClient, seed: int) -> Waits:
    start = time.monotonic()
    await client.open("", f"seed={seed}")
    await client.until(lambda: client.data(PLAYER).get("moments"))
    first = time.monotonic() - start
    while True:
        await client.finished()
        reply = client.data(PLAYER)
        have = reply["first"] + len(reply["moments"])
        if not reply["training"] and have == reply["length"]:
            return {"first frames": first, "whole run": time.monotonic() - start}
        await client.tell(PLAYER, request={"run": reply["run"], "have": have, "ticket": have})


async def read(client: LightClient, text: str, photo: bytes) -> Waits:
    """Raises unless the page shows this student's plate."""
    if client.page != "read_a_plate":
        await client.open("read_a_plate")
        await client.finished()
    start, client.html = time.monotonic(), ""
    await client.upload(f"{text}.jpg", photo)
    await client.until(lambda: text in re.sub("</?span.*?>", "", client.html))
    seconds = time.monotonic() - start
    await client.finished()
    return {"text": seconds}


def tasks() -> dict[str, Task]:
    """What the class is asked to do. Every third photo has 12 megapixels, and the others one."""
    texts = [f"KA{100 + student}RW" for student in range(STUDENTS)]
    photos = [photo_of(text, 1280 if n % 3 else 4000) for n, text in enumerate(texts)]

    async def own_seed(client: LightClient, student: int) -> Waits:
        return await train(client, next(_seeds))

    async def own_photo(client: LightClient, student: int) -> Waits:
        return await read(client, texts[student], photos[student])

    async def both(client: LightClient, student: int) -> Waits:
        first, second = (own_seed, own_photo) if student % 2 else (own_photo, own_seed)
        return await first(client, student) | await second(client, student)

    return {
        "one link": lambda client, student: train(client, 0),
        "own seeds": own_seed,
        "own photos": own_photo,
        "both, half in each order": both,
    }


async def at_once(address: str, task: Task, students: Sequence[int]) -> list[Waits]:
    clients = [await LightClient.arrive(address) for _ in students]
    for client in clients:
        await client.open("read_a_plate")
        await client.finished()
    waits = await asyncio.gather(*map(task, clients, students, strict=True))
    await asyncio.gather(*(client.socket.close() for client in clients))
    return waits


async def measure(address: str, pid: int) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(STUDENTS))
    *_, both = (asked := tasks()).values()
    await at_once(address, both, [0])  # in case the server is still compiling
    lone = [(await at_once(address, both, [n]))[0] for n in range(LONE_TRIES)]
    alone = {what: median(each[what] for each in lone) for what in lone[0]}
    print("classroom, alone: " + ", ".join(f"{what} {s:.2f} s" for what, s in alone.items()))
    for name, task in asked.items():
        before = _cpu_seconds(pid)
        waits = await at_once(address, task, range(STUDENTS))
        print(f"classroom, {name}: {_cpu_seconds(pid) - before:.1f} s of the server's CPU")
        for what in waits[0]:
            seconds = [each[what] for each in waits]
            wanted = f" (wanted: {WANTED} at most)" * (what != "whole run")
            print(
                f"  {what}: median {median(seconds):.2f} s, longest {max(seconds):.2f} s, "
                f"{median(seconds) / alone[what]:.1f} times alone{wanted}",
                flush=True,
            )
    peak = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024
    print(f"classroom, the server's peak: {peak} MB")


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    with TemporaryDirectory() as folder, serving(DASHBOARD, Path(folder)) as (process, port):
        asyncio.run(measure(f"127.0.0.1:{port}", process.pid))


if __name__ == "__main__":
    main()
