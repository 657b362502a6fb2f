"""A plate's text, and each character with its confidence and runners-up."""

from html import escape

import streamlit as st

from efslp.plates.files.export import NO_PLATE, percent
from efslp.plates.results import SURE, Character, Plate


def short_answer(plates: list[Plate]) -> str:
    """A label for a thumbnail."""
    if not plates:
        return "No plate"
    more = f" +{len(plates) - 1}" if len(plates) > 1 else ""
    return plates[0].text + "?" * plates[0].doubtful + more


def choose_plate(plates: list[Plate], key: str) -> Plate:
    if len(plates) == 1:
        return plates[0]
    index = st.pills(
        f"{len(plates)} plates",
        range(len(plates)),
        default=0,
        format_func=lambda i: f"**{i + 1}** · {short_answer([plates[i]])}",
        key=f"plate-{key}-{len(plates)}",
        required=True,
        label_visibility="collapsed",
    )
    return plates[index or 0]


def show_answer(plate: Plate) -> None:
    text = "".join(f"<span{_mark(each)}>{escape(each.text)}</span>" for each in plate.characters)
    verdict = "<b>Doubtful</b>: check it by eye" if plate.doubtful else "<b>Sure</b>"
    st.html(
        f'<div class="plate-text" translate="no">{text}</div>'
        f'<p class="plate-verdict"><span{_mark(plate)}>{verdict}</span>'
        f" · confidence {percent(plate.confidence)} · layout: {escape(plate.layout)}</p>"
        f'<div class="characters">{"".join(map(_card, plate.characters))}</div>'
    )
    st.caption(f"Each character's confidence, then its runners-up. Under {SURE:.0%} is doubtful.")


def show_no_plate(method: str) -> None:
    advice = [
        "Crop closer to the plate, or take the photo from nearer and more from the front.",
        "Characters should be 12 pixels high or more, sharp, and free of glare.",
        "The reader knows A–Z, 0–9 and the Hangul of Korean plates."
        " For an unusual typeface, teach it on *Your plates*.",
    ]
    if method == "contour":
        advice.insert(0, "Choose the method **Oriented**, which finds more.")
    st.warning(f"**{NO_PLATE}.** Things to try:\n" + "".join(f"\n- {line}" for line in advice))


def _card(character: Character) -> str:
    others = "".join(
        f"<li><span>{escape(text)}</span> {share:.0%}</li>" for text, share in character.runners_up
    )
    sure = percent(character.confidence)
    return (
        f"<div{_mark(character)}><b>{escape(character.text)}</b>"
        f'<i style="--share: {sure}"></i>{sure}{" ?" * character.doubtful}<ul>{others}</ul></div>'
    )


def _mark(read: Plate | Character) -> str:
    return ' class="doubtful"' if read.doubtful else ""
