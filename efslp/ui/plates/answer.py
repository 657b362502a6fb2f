"""A plate's text, and each character with its confidence and runners-up."""

from html import escape

import streamlit as st

from efslp.plates.files.export import percent
from efslp.plates.files.rows import NO_PLATE, Row
from efslp.plates.results import SURE, Character, Plate
from efslp.ui.text import plain

_FAINTEST_RUNNER_UP = 0.005  # It would show as 0%.


def choose_row[Kind: Row](rows: list[Kind], key: str) -> Kind:
    if len(rows) == 1:
        return rows[0]
    index = st.pills(
        f"{len(rows)} plates",
        range(len(rows)),
        default=0,
        format_func=lambda i: (
            f"**{i + 1}** {plain(rows[i].read_as)}" + " :material/warning:" * rows[i].doubtful
        ),
        key=f"plate-{key}-{len(rows)}",
        required=True,
        label_visibility="collapsed",
    )
    return rows[index or 0]


def show_answer(plate: Plate) -> None:
    text = "".join(f"<span{_mark(each)}>{escape(each.text)}</span>" for each in plate.characters)
    why = escape(", ".join(plate.doubts) or "check it by eye")
    verdict = f"<b>Doubtful</b>: {why}" if plate.doubtful else "<b>Sure</b>"
    others = [
        f'<b translate="no">{escape(other)}</b> {share:.0%}'
        for other, share in _worth_showing(plate.alternatives)
    ]
    st.html(
        f'<div class="plate-text" translate="no">{text}</div>'
        f'<p class="plate-verdict"><span{_mark(plate)}>{verdict}</span>'
        f" · confidence {percent(plate.confidence)} · layout: {escape(plate.layout)}</p>"
        + f'<p class="plate-verdict">Or perhaps {", ".join(others)}</p>' * bool(others)
        + _cards(plate.characters)
    )
    st.caption(f"Each character's confidence, then its runners-up. Under {SURE:.0%} is doubtful.")


def show_each_method(characters: dict[str, tuple[Character, ...]]) -> None:
    """The same character or two, as each named method reads them."""
    with st.container(horizontal=True, gap="medium", key="each-method"):
        for name, read in characters.items():
            cards = _cards(read) or "<p>No character found</p>"
            st.html(f'<p class="plate-verdict"><b>{escape(name)}</b></p>{cards}', width=150)


def show_no_plate(method: str) -> None:
    advice = [
        "Crop closer to the plate, or take the photo from nearer and more from the front.",
        "Characters should be 12 pixels high or more, sharp, and free of glare.",
        "For a photo of your own, open the table and **Box** the plate by hand.",
        "For an unusual typeface, teach the reader on *Your plates*.",
    ]
    if method == "contour":
        advice.insert(0, "Choose the method **Oriented**, which finds more.")
    st.warning(f"**{NO_PLATE}.** Things to try:\n" + "".join(f"\n- {line}" for line in advice))


def _cards(characters: tuple[Character, ...]) -> str:
    cards = "".join(map(_card, characters))
    return cards and f'<div class="characters" translate="no">{cards}</div>'


def _card(character: Character) -> str:
    others = "".join(
        f"<li><span>{escape(text)}</span> {share:.0%}</li>"
        for text, share in _worth_showing(character.runners_up)
    )
    sure = percent(character.confidence)
    return (
        f"<div{_mark(character)}><b>{escape(character.text)}</b>"
        f'<i style="--share: {sure}"></i>{sure}{" !" * character.doubtful}<ul>{others}</ul></div>'
    )


def _worth_showing(others: tuple[tuple[str, float], ...]) -> list[tuple[str, float]]:
    return [(text, share) for text, share in others if share > _FAINTEST_RUNNER_UP]


def _mark(read: Plate | Character) -> str:
    return ' class="doubtful"' if read.doubtful else ""
