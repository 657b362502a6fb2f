"""The open fonts that training bands are set in. docs/rebuilding.md says how to get them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from PIL import ImageFont

from efslp.errors import InputError
from efslp.plates.building.render.canvas import trimmed
from efslp.plates.building.render.scripts import SCRIPTS

# A font that is close to real plates is listed more than once.
LATIN = """
    GL-Nummernschild-Eng GL-Nummernschild-Mtl GL-Nummernschild-Mtl OSP-DIN OSP-DIN
    RG2014B RG2014B RG2014C RG2014C RG2014D RG2014E routed-gothic routed-gothic-narrow
    NationalPark-Regular BebasNeue-Regular BebasNeue-Book OCRB osifont
    LiberationSans-Bold LiberationSans-Regular LiberationMono-Bold LiberationSerif-Bold
    DejaVuSansCondensed-Bold DejaVuSansMono-Bold DejaVuSans DejaVuSerifCondensed FreeSerifBold
    Barlow_500Medium BarlowCondensed_400Regular BarlowCondensed_500Medium
    BarlowCondensed_600SemiBold BarlowSemiCondensed_500Medium Oswald_300Light Oswald_400Regular
    Antonio_400Regular Teko_300Light Teko_400Regular ShareTechMono_400Regular
    Overpass_600SemiBold OverpassMono_600SemiBold SairaCondensed_500Medium
    SairaExtraCondensed_500Medium RobotoCondensed_500Medium PathwayGothicOne_400Regular
    Rajdhani_600SemiBold BigShouldersDisplay_600SemiBold SofiaSansExtraCondensed_500Medium
    B612Mono_400Regular NanumGothicBold UnDotumBold GothicA1_600SemiBold
""".split()  # noqa: SIM905
HANGUL = SCRIPTS["Hangul"].fonts
CHINESE = [f"NotoSansSC_{weight}" for weight in ("400Regular", "500Medium", "700Bold")]
CHINESE += ["wqy-zenhei", "wqy-microhei"]
# The German plate face keeps its dots within the letter's height. The others set them above it.
ACCENTED = [*LATIN[:3], "LiberationSans-Bold", "DejaVuSansCondensed-Bold", "Oswald_400Regular"]
ACCENTED += ["RobotoCondensed_500Medium", "BarlowCondensed_500Medium"]
SYMBOLS = "Symbola_hint"
NEEDED = sorted({*LATIN, *CHINESE, SYMBOLS}.union(*(script.fonts for script in SCRIPTS.values())))

FontFiles = dict[str, Path]


def find_fonts(folders: Iterable[Path]) -> FontFiles:
    """Find every font above under the folders, or raise InputError naming those missing."""
    found = {path.stem: path for folder in folders for path in sorted(folder.rglob("*.[ot]t[fc]"))}
    if missing := [name for name in NEEDED if name not in found]:
        raise InputError(f"These fonts are missing (see docs/rebuilding.md): {', '.join(missing)}")
    return {name: found[name] for name in NEEDED}


def draw_text(file: Path, text: str, size: int) -> np.ndarray:
    """Return the ink, 0 to 255, cut to its own box. A text without ink gives one blank pixel."""
    mask = _font(file, size).getmask(text)
    ink = np.array(mask, np.uint8).reshape(mask.size[::-1])
    return trimmed(ink) if ink.any() else np.zeros((1, 1), np.uint8)


@cache
def _font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
