"""How often a character of another script passes for a confident one of ours.

    python -m benchmarks.other_scripts /usr/share/fonts

No soma has seen these fonts. docs/reader.md names their Debian packages.
"""

import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from efslp import read_plates
from efslp.plates.building.render.fonts import draw_text
from efslp.plates.building.render.pictures import as_photo, askew, draw_plate
from efslp.plates.building.render.strokes import StrokeFace

# Letters that Unicode's confusables list pairs with a Latin capital or a digit are apart, last.
SCRIPTS = {
    "Chinese": (
        "wqy-zenhei",
        "京津冀晋蒙辽吉黑沪苏浙皖闽赣鲁豫鄂湘粤桂琼渝川贵云藏陕甘青宁新警学港澳",
    ),
    "Japanese": (
        "ipag",
        "あいうえかきくけこさすせそたちつてとなにぬねのはひふほまみむめもやゆよらりるれろわを",
    ),
    "other Hangul": (
        "wqy-zenhei",
        "육국공합해외교영준협정임초코토포카파타차키커터퍼처추쿠투푸후그느드르므",
    ),
    "Cyrillic": ("FreeSansBold", "БГДЖИЙЛПФЦЧШЩЪЫЬЭЮЯЂЉЊЋЏЄ"),
    "Greek": ("FreeSansBold", "ΓΔΘΛΞΠΣΦΨΩ"),
    "Armenian": ("FreeSansBold", "ԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՎՐՑՒՓՔՖ"),
    "Hebrew": ("FreeSansBold", "אבגדהזחטכלמנעפצקרשת"),
    "Arabic": ("KacstOffice", "بجدرسصطعفقكلمنوي٢٣٤٦٨٩"),
    "Thai": ("Loma-Bold", "กขคฆงจฉชฌญฎฐฒณดตถทธนบปผพฟภมยรลวศษสหฬอฮ"),
    "Devanagari": ("Lohit-Devanagari", "कखगघचजझञटडतदधनपफबभमयरलवशसह१२३४५६७८९"),
    "Bengali": ("Lohit-Bengali", "কখগঘচছজঝটঠডঢতথদনপফবভমরলশসহ১২৩৫৬৮৯"),
    # No soma has seen these three scripts in any font.
    "Tamil": ("NotoSansTamil-Bold", "அஆஇஈஉஎகஙசஞடணதநபமயரலவழளறன"),
    "Kannada": ("NotoSansKannada-Bold", "ಕಖಗಘಚಜಟಡತದನಪಬಮಯರಲವಶಸಹ೧೨೩೪೫೬೭೮೯"),
    "Gujarati": ("NotoSansGujarati-Bold", "કખગઘચછજટઠડતદધનપબભમયરલવશસહ૧૨૩૪૫૬૭૮૯"),
    "look-alikes": ("FreeSansBold", "ЗՏՕՍАВЕКМНОРСТХУ"),
}
PLACES = ("{}A 48273", "A48{}273", "48{}2735", "A48273{}")


def stamped(text: str, font: Path) -> Image.Image:
    """As on a plate: every character fills a cell."""

    def pen(character: str, height: int) -> np.ndarray:
        if character.isascii():
            return StrokeFace(0.56).draw(character, height)
        return cv2.dilate(np.pad(draw_text(font, character, height), 1), np.ones((2, 2)))

    return draw_plate(text, "european", pen)


def typeset(text: str, font: Path, latin: Path) -> Image.Image:
    """As a font sets it: each character has its own width and height."""
    basic = ImageFont.Layout.BASIC
    faces = [ImageFont.truetype(file, 80, layout_engine=basic) for file in (font, latin)]
    widths = [faces[c.isascii()].getlength(c) for c in text]
    plate = Image.new("RGB", (round(sum(widths)) + 40, 100), "white")
    draw = ImageDraw.Draw(plate)
    draw.rectangle((2, 2, plate.width - 3, 97), outline="black", width=3)
    for character, x in zip(text, np.cumsum([20, *widths]), strict=False):
        draw.text((x, 79), character, "black", faces[character.isascii()], "ls")
    return plate


def photographed(plate: Image.Image, rng: np.random.Generator) -> Image.Image:
    scale = rng.uniform(0.25, 0.5)
    crop = askew(plate, scale, round(scale * 112) + 30, (128, 128, 128), rng)
    return as_photo(crop, int(rng.integers(1000)))


def pictures(script: str, fonts: dict[str, Path]) -> Iterator[tuple[str, np.ndarray]]:
    """Each character in each place: stamped and typeset, and each of those sharp and small."""
    (font, characters), rng = SCRIPTS[script], np.random.default_rng(0)
    for character, place in product(characters, PLACES):
        text = place.format(character)
        for plate in stamped(text, fonts[font]), typeset(text, fonts[font], fonts["FreeSansBold"]):
            yield text, np.array(plate)
            yield text, np.array(photographed(plate, rng))


def outcome(text: str, picture: np.ndarray) -> tuple[bool, bool]:
    """Whether a confident character is not on the plate, and whether ours were all read."""
    known = [c for c in text if c.isascii() and c != " "]
    read = [c for plate in read_plates(picture)[:1] for c in plate.characters]
    passed_off = not _is_within([c.text for c in read if not c.doubtful], known)
    return passed_off, _is_within(known, [c.text for c in read])


def _is_within(part: list[str], whole: list[str]) -> bool:
    rest = iter(whole)
    return all(each in rest for each in part)


if __name__ == "__main__":
    files = {path.stem: path for path in Path(sys.argv[1]).rglob("*.[ot]t[fc]")}
    print(f"{'script':14} plates  passed off  the rest read")
    for name in SCRIPTS:
        found = np.array([outcome(*each) for each in pictures(name, files)])
        print(f"{name:14} {len(found):6} {found[:, 0].sum():11} {found[:, 1].mean():14.1%}")
