"""The buttons that set everything at once: the lessons, and the paper's own settings."""

import streamlit as st

from efslp.player.lessons.choices import PAPERS
from efslp.player.lessons.texts import LESSONS, preset
from efslp.ui.player.component import play_again
from efslp.ui.train.chosen import PLAYER, choose, chosen, key_of

_WELCOME = (
    "A layer of fuzzy neurons, or *somas*, learns as you watch. Change a setting to train again, "
    "or take a lesson. Space pauses, ← and → step, and pointing shows values."
)


def offer_lessons() -> None:
    active = chosen("lesson")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("**Lessons**", width="content")
        for number, lesson in LESSONS.items():
            st.button(
                f"{number} {lesson.title}",
                key_of(f"lesson-{number}"),
                on_click=_begin,
                args=(preset(number),),
                type="primary" if number == active else "secondary",
                size="small",
            )
        st.space("stretch")
        st.button(
            "Use the paper's settings",
            help="Its rule with η 0.5, α 0.75, dynamic rates, criteria of 0.09, and first weights "
            "from 0 to 1. It soon meets these tight criteria, but the weights are noisier.",
            on_click=_begin,
            args=(PAPERS | {"lesson": None},),
            icon=":material/article:",
            size="small",
        )
    st.markdown(f"{LESSONS[active].text} {LESSONS[active].exercise}" if active else _WELCOME)


def _begin(choices: dict[str, object]) -> None:
    choose(choices)
    play_again(PLAYER)
