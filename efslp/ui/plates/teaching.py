"""One press of Train: the plates as they stood then, the run, and how it came out."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

import streamlit as st

from efslp.errors import InputError
from efslp.plates.reader import read_plates
from efslp.plates.somas import Somas
from efslp.plates.teaching import Accuracy, Marked
from efslp.plates.teaching.aligning import LabelledRow
from efslp.plates.teaching.split import Found, PlateSplit
from efslp.ui.kept import kept_result
from efslp.ui.memory import hold, reserve, teaching_turn
from efslp.ui.plates.photos import Photo, shipped_reader
from efslp.ui.plates.readers import adopt
from efslp.ui.player import Run, play
from efslp.ui.text import plain
lazy from efslp.plates.teaching.training import ReaderTraining

_FINISHED_BYTES = 20 * 2**20  # the player's frames and the model


@dataclass
class Teaching:
    training: ReaderTraining
    trained_on: int
    held_out: dict[Photo, str]
    held_out_rows: list[LabelledRow]
    skipped: list[str]  # in Markdown
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    model: Somas | None = None
    results: list[tuple[Photo, Marked, Marked]] = field(default_factory=list)  # before and after


def prepare(photos: list[Photo], from_scratch: bool, held_out: float) -> Teaching:
    """Raises InputError if no plate can be trained on."""
    split = PlateSplit({photo: photo.text for photo in photos if photo.text.strip()}, held_out)
    texts, bar = split.training | split.held_out, st.empty()
    found: dict[Photo, Found] = {}
    for done, (photo, text) in enumerate(texts.items()):
        bar.progress(done / len(texts), f"Finding the characters: {done + 1} of {len(texts)}")
        try:
            found[photo] = photo.rows(text)
        except InputError as error:
            found[photo] = error.with_traceback(None)  # Its frames hold the picture.
    with bar, st.spinner("Making the training patterns"), teaching_turn:
        training = split.prepare([found[photo] for photo in split.training], from_scratch)
        reserve(training, _FINISHED_BYTES + 3 * training.trainer.memberships.size)
    # A held-out plate without rows is still read, and counts.
    testing = [rows for photo in split.held_out if isinstance(rows := found[photo], list)]
    skipped = [f"{plain(photo.name)} {plain(why)}" for photo, why in split.skipped.items()]
    return Teaching(training, len(split.training), split.held_out, list(chain(*testing)), skipped)


def watch(teaching: Teaching) -> None:
    """Train in the player. At the end, test the model and make it the visitor's own."""

    training = teaching.training

    def start() -> list[Run]:
        test = training.characters(teaching.held_out_rows)
        return [
            Run(
                training.trainer,
                training.class_names,
                test,
                image_shape=training.image_shape,
            )
        ]

    if play("plates-player", teaching.id, start) and teaching.model is None:
        with st.spinner("Testing the model"), teaching_turn:
            if teaching.model:  # A page's old script run can overlap its new one.
                return
            model, results = training.model(), []
            for photo, text in teaching.held_out.items():
                before = photo.plates(shipped_reader())
                with photo.opened() as image:
                    after = read_plates(image, model=model)
                results.append((photo, Marked.of(text, before), Marked.of(text, after)))
            teaching.model, teaching.results = model, results
            training.forget_patterns()
            hold(training, _FINISHED_BYTES)
    if teaching.model:
        kept_result("plates-adopted", teaching.id, partial(adopt, teaching.model))


def show_outcome(teaching: Teaching) -> None:
    if teaching.training.unseen:
        st.caption(f"No training plate shows {' '.join(teaching.training.unseen)}.")
    if not teaching.results:
        st.caption(f"Trained on {teaching.trained_on} plates. None was held out to test on.")
        return
    before = Accuracy.of([marked for _, marked, _ in teaching.results])
    after = Accuracy.of([marked for _, _, marked in teaching.results])
    st.markdown(
        f"| {after.plates} held-out plates | Before | After |\n|-|-:|-:|\n"
        f"| Read right | {before.right} | **{after.right}** |\n"
        f"| Character errors | {before.character_errors} | **{after.character_errors}** |"
    )


def show_held_out(teaching: Teaching) -> None:
    st.caption(
        f"Training saw {teaching.trained_on} plates, and none of these. "
        "Before is the shipped reader. O counts as 0, and I as 1."
    )
    with st.container(horizontal=True, gap="xsmall"):
        for photo, before, after in teaching.results:
            with st.container(width=192, gap=None):
                st.html(f'<img class="to-correct" src="{photo.thumbnail}" alt="">')
                lines = [
                    f"True: **{before.truth}**",
                    _line("Before", before),
                    _line("After", after),
                ]
                st.markdown("  \n".join(lines))


def _line(title: str, marked: Marked) -> str:
    mark = ":red[✗]" if marked.errors else ":green[✓]"
    return f"{title}: {marked.text or 'no plate'} {mark}"
