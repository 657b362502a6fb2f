"""One picture of a reader's failures, to see at a glance which kinds are commonest."""

import io
import unicodedata
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont, ImageOps

from efslp.errors import InputError
from efslp.experiments.plate_scores import Answer
from efslp.imaging.loading import load_image
from efslp.plates.building.render.strokes import StrokeFace, can_draw

MOST_TILES = 600
COLUMNS = 6
_TILE, _PICTURE = (250, 178), (240, 110)
_TEXT_HEIGHT = 19
_HANGUL = StrokeFace(width=0.9, weight=0.1, radius=1)


def contact_sheet(failures: Sequence[Answer]) -> bytes:
    """A PNG. Below each picture are its label, in black, and the reading, in red."""
    failures = failures[:MOST_TILES]
    rows = max(1, -(-len(failures) // COLUMNS))
    sheet = Image.new("RGB", (COLUMNS * _TILE[0], rows * _TILE[1]), "white")
    for index, failure in enumerate(failures):
        row, column = divmod(index, COLUMNS)
        sheet.paste(_tile(failure), (column * _TILE[0], row * _TILE[1]))
    file = io.BytesIO()
    sheet.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _tile(failure: Answer) -> Image.Image:
    tile, top = Image.new("RGB", _TILE, "white"), _PICTURE[1] + 8
    tile.paste(_picture(failure), (5, 5))
    reading = f"{failure.text}  {failure.confidence:.2f}" if failure.text else "nothing"
    write(tile, (5, top), failure.label.text, "black")
    write(tile, (5, top + 22), "unreadable file" if failure.error else reading, "firebrick")
    name = ascii(failure.label.file)[1:-1][-44:]
    ImageDraw.Draw(tile).text((5, top + 44), name, "dimgrey", _font(11))
    return tile


def _picture(failure: Answer) -> Image.Image:
    """The whole image, but of a scene the surroundings of its plate, if the label has a box."""
    try:
        picture = Image.fromarray(load_image(failure.label.path))
    except InputError:
        return Image.new("RGB", _PICTURE, "gainsboro")
    if failure.label.kind == "scene" and (box := failure.label.box):
        x, y, width, height = box
        left, top = max(x - width // 3, 0), max(y - height // 2, 0)
        right = min(x + width * 4 // 3, picture.width)
        bottom = min(y + height * 3 // 2, picture.height)
        if left < right and top < bottom:
            picture = picture.crop((left, top, right, bottom))
    scale = min(_PICTURE[0] / picture.width, _PICTURE[1] / picture.height)
    size = (max(round(picture.width * scale), 1), max(round(picture.height * scale), 1))
    return ImageOps.pad(picture.resize(size), _PICTURE, color="gainsboro")


def write(picture: Image.Image, at: tuple[int, int], text: str, colour: str) -> None:
    """Pillow's own font has no Hangul. We draw what syllables we can, and romanise the rest."""
    (x, y), font = at, _font(_TEXT_HEIGHT)
    for character in text[:30]:
        if not character.isascii() and can_draw(character):
            ink = Image.fromarray(_HANGUL.draw(character, 3 * _TEXT_HEIGHT)).reduce(3)
            picture.paste(colour, (x + 2, y + 1), ink)
            x += ink.width + 4
            continue
        if not character.isascii():
            character = f"({unicodedata.name(character, '?').split()[-1].lower()})"
        ImageDraw.Draw(picture).text((x, y), character, colour, font)
        x += round(font.getlength(character)) + 1


_font = cache(ImageFont.load_default)
