"""How often a plate with a character of another script is read as sure, and so wrongly.

    python -m benchmarks.other_scripts /usr/share/fonts

It needs Debian's fonts-wqy-zenhei, fonts-ipafont-gothic, fonts-freefont-ttf, fonts-kacst,
fonts-tlwg-loma-otf, fonts-lohit-deva, fonts-lohit-beng-bengali and fonts-noto-core. The somas
learned these characters in other fonts.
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
    "Chinese": ("wqy-zenhei", "警学港澳挂领使"),
    "Japanese": (
        "ipag",
        "あいうえかきくけこさすせそたちつてとなにぬねのはひふほまみむめもやゆよらりるれろわを",
    ),
    "other Hangul": (
        "wqy-zenhei",
        "외교영준협정임초코토포카파타차키커터퍼처추쿠투푸후그느드르므",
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


def outcome(picture: np.ndarray) -> tuple[bool, bool]:
    """Whether the answer is sure, and whether it has a question mark."""
    first = read_plates(picture)[:1]
    return any(not plate.doubtful for plate in first), any("?" in plate.text for plate in first)


if __name__ == "__main__":
    files = {path.stem: path for path in Path(sys.argv[1]).rglob("*.[ot]t[fc]")}
    print(f"{'script':14} plates        sure       with a ?")
    for name in SCRIPTS:
        found = np.array([outcome(picture) for _, picture in pictures(name, files)])
        print(f"{name:14} {len(found):6} {found[:, 0].sum():11} {found[:, 1].mean():14.1%}")
