"""What the uploader and the review table ask of the server. requests.js is the other end.

They do not go through Streamlit. Its uploader holds every file of a drop in memory at once, and
its messages rerun the page, so that a click can cancel the work or overtake an edit.
"""

import io
import json
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from PIL import Image, ImageOps
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from efslp.errors import InputError
from efslp.plates.files.boxes import as_jpeg, shrunk
from efslp.plates.files.copies import KeptRow
from efslp.plates.files.export import percent
from efslp.ui.memory import reserve
from efslp.ui.plates.photo_list import AT_ONCE, PhotoList, by_token
from efslp.ui.plates.photos import Photo

MOST_UPLOAD_BYTES = 60 * 2**20
_MOST_MESSAGE_BYTES = 2**20
_MOST_TYPED, _MOST_NAME = 40, 500
_WHOLE_SIDE = 2000
_PRIVATE = {"Cache-Control": "no-store"}
_shown_rows: WeakValueDictionary[str, KeptRow] = WeakValueDictionary()


def close_up_url(row: KeptRow) -> str:
    """An address that cannot be guessed, and that shows this one picture while the row lives."""
    _shown_rows[row.id] = row
    return f"_photos/close-up/{row.id}"


def add(photos: PhotoList, message: dict, contents: memoryview) -> dict:
    """The files' bytes follow one another. The browser leaves out those that are too large."""
    received, start = [], 0
    for name, size in message["files"][:AT_ONCE]:
        name = str(name)[-_MOST_NAME:].encode(errors="replace").decode()
        if size > MOST_UPLOAD_BYTES:
            received.append(Photo(name, b"", f"The file is over {MOST_UPLOAD_BYTES // 2**20} MB."))
        else:
            received.append(Photo(name, bytes(contents[start : (start := start + size)])))
    new = photos.add(received, int(message["total"]), bool(message["choose"]))
    errors = [f"{photo.name}: {photo.error}" for photo in new if photo.error]
    return {"errors": errors, "known": len(received) - len(new)}


def changes(photos: PhotoList, message: dict, _: memoryview) -> dict:
    """The photos that have changed since the browser's version of the table."""
    unread, since = photos.read_more(), message["since"]
    version, whole = photos.version, since <= 0 or since < photos.rebuilt
    changed = [photo for photo in photos.files if whole or photo.version > since]
    ready = [_described(photos, photo) for photo in changed if not photo.awaits(photos.reader)]
    return {"version": version, "whole": whole, "photos": ready, "unread": unread}


def check(photos: PhotoList, message: dict, _: memoryview) -> dict:
    photo, typed = photos[message["photo"]], message["text"]
    photo.check(message["row"], typed and typed[:_MOST_TYPED])
    photos.touch([photo])
    return _described(photos, photo)


def box(photos: PhotoList, message: dict, _: memoryview) -> dict:
    photo = photos[message["photo"]]
    x, y, width, height = (max(round(number), 0) for number in message["box"])
    row = photo.add_box((x, y, width, height), photos.reader)
    photos.touch([photo])
    return _described(photos, photo) | {"boxed": row.id}


def whole(photos: PhotoList, message: dict, _: memoryview) -> bytes:
    with photos[message["photo"]].opened() as image:
        return as_jpeg(shrunk(image, _WHOLE_SIDE), 85)


def _described(photos: PhotoList, photo: Photo) -> dict[str, Any]:
    rows = [
        {
            "id": row.id,
            "picture": close_up_url(row) if row.close_up else None,
            "text": row.text,
            "readAs": row.read_as,
            "status": row.status,
            "doubtful": row.doubtful and not photo.error,
            "confidence": percent(row.plate.confidence) if row.plate else "",
            "why": photo.error or row.why,
            "alternatives": [text for text, _ in row.plate.alternatives] if row.plate else [],
            "box": row.box,
        }
        for row in photo.rows(photos.reader)
    ]
    size = photo.copy and photo.copy.size
    return {"id": photo.id, "name": photo.name, "size": size, "failed": not size, "rows": rows}


class _Arriving:
    """Stands for an upload in the count of the shared memory."""


type Action = Callable[[PhotoList, dict, memoryview], dict | bytes]


def _endpoint(action: Action) -> Callable[[Request], Awaitable[Response]]:
    """A request's body is one line of JSON, and then any files."""
    most = _MOST_MESSAGE_BYTES + MOST_UPLOAD_BYTES * (action is add)

    async def respond(request: Request) -> Response:
        photos = by_token.get(request.headers.get("X-Photo-List", ""))
        if photos is None:
            return PlainTextResponse("The server no longer has your photos. Reload the page.", 410)
        length = request.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > most:
            return PlainTextResponse("The request is too large.", 413)
        try:
            if action is add:  # The files are counted while they arrive, and are read.
                reserve(arriving := _Arriving(), 2 * int(length))  # noqa: F841
            body = await request.body()
            end = body.index(b"\n", 0, _MOST_MESSAGE_BYTES)
            message, contents = json.loads(body[:end]), memoryview(body)[end + 1 :]
            answer = await run_in_threadpool(action, photos, message, contents)
        except InputError as error:
            return PlainTextResponse(str(error), 409)
        except ClientDisconnect, LookupError, OverflowError, TypeError, ValueError:
            return PlainTextResponse("The request was not understood.", 400)
        if isinstance(answer, bytes):
            return Response(answer, media_type="image/jpeg", headers=_PRIVATE)
        return JSONResponse(answer, headers=_PRIVATE)

    return respond


def _close_up(request: Request) -> Response:
    """With its contrast stretched, so that a plate at night is legible."""
    if not (row := _shown_rows.get(request.path_params["row"])):
        return Response(status_code=404)
    picture = ImageOps.autocontrast(Image.open(io.BytesIO(row.close_up)), 1, preserve_tone=True)
    return Response(as_jpeg(np.asarray(picture), 85), media_type="image/jpeg", headers=_PRIVATE)


# The browser asks beside the page's own address, which may be below a base path.
ROUTES = [Route("/{base:path}_photos/close-up/{row}", _close_up)] + [
    Route(f"/{{base:path}}_photos/{action.__name__}", _endpoint(action), methods=["POST"])
    for action in (add, changes, check, box, whole)
]
