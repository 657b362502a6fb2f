"""One press of Train: the plates as they stood then, the run, and how it came out."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

import streamlit as st

from efslp.errors import InputError
from efslp.plates.reader import read_plates
from efslp.plates.somas import Somas
from efslp.plates.teaching import Accuracy, Marked
from efslp.plates.teaching.aligning import LabelledRow
from efslp.plates.teaching.syllabus import Found, Syllabus
from efslp.ui.kept import kept_result
from efslp.ui.plates.album import Photo, shipped_reader
from efslp.ui.plates.readers import adopt
from efslp.ui.player import Run, play
from efslp.ui.room import hold, reserve, teaching_turn
from efslp.ui.text import plain

if TYPE_CHECKING:
    from efslp.plates.teaching.lesson import Lesson


_FINISHED_BYTES = 20 * 2**20  # the player's frames and the model


@dataclass
class Course:
    lesson: "Lesson"
    trained_on: int
    held_out: dict[Photo, str]
    held_out_rows: list[LabelledRow]
    skipped: list[str]  # in Markdown
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    model: Somas | None = None
    results: list[tuple[Photo, Marked, Marked]] = field(default_factory=list)  # before and after


def prepare(photos: list[Photo], from_scratch: bool, held_out: float) -> Course:
    """Raises InputError if no plate can be trained on."""
    syllabus = Syllabus({photo: photo.text for photo in photos if photo.text.strip()}, held_out)
    texts, bar = syllabus.training | syllabus.held_out, st.empty()
    found: dict[Photo, Found] = {}
    for done, (photo, text) in enumerate(texts.items()):
        bar.progress(done / len(texts), f"Finding the characters: {done + 1} of {len(texts)}")
        try:
            found[photo] = photo.rows(text)
        except InputError as error:
            found[photo] = error.with_traceback(None)  # Its frames hold the picture.
    with bar, st.spinner("Making the training patterns"), teaching_turn:
        lesson = syllabus.lesson([found[photo] for photo in syllabus.training], from_scratch)
        reserve(lesson, _FINISHED_BYTES + 3 * lesson.trainer.memberships.size)
    # A held-out plate without rows is still read, and counts.
    testing = [rows for photo in syllabus.held_out if isinstance(rows := found[photo], list)]
    skipped = [f"{plain(photo.name)} {plain(why)}" for photo, why in syllabus.skipped.items()]
    return Course(lesson, len(syllabus.training), syllabus.held_out, list(chain(*testing)), skipped)


def watch(course: Course) -> None:
    """Train in the player. At the end, test the model and make it the visitor's own."""

    lesson = course.lesson

    def start() -> list[Run]:
        test = lesson.characters(course.held_out_rows)
        return [Run(lesson.trainer, lesson.class_names, test, image_shape=lesson.image_shape)]

    if play("plates-player", course.id, start) and course.model is None:
        with st.spinner("Testing the model"), teaching_turn:
            if course.model:  # A page's old script run can overlap its new one.
                return
            model, results = lesson.model(), []
            for photo, text in course.held_out.items():
                before = photo.plates(shipped_reader())
                with photo.opened() as image:
                    after = read_plates(image, model=model)
                results.append((photo, Marked.of(text, before), Marked.of(text, after)))
            course.model, course.results = model, results
            lesson.forget_patterns()
            hold(lesson, _FINISHED_BYTES)
    if course.model:
        kept_result("plates-adopted", course.id, partial(adopt, course.model))


def show_outcome(course: Course) -> None:
    if course.lesson.unseen:
        st.caption(f"No training plate shows {' '.join(course.lesson.unseen)}.")
    if not course.results:
        st.caption(f"Trained on {course.trained_on} plates. None was held out to test on.")
        return
    before = Accuracy.of([marked for _, marked, _ in course.results])
    after = Accuracy.of([marked for _, _, marked in course.results])
    st.markdown(
        f"| {after.plates} held-out plates | Before | After |\n|-|-:|-:|\n"
        f"| Read right | {before.right} | **{after.right}** |\n"
        f"| Character errors | {before.character_errors} | **{after.character_errors}** |"
    )


def show_held_out(course: Course) -> None:
    st.caption(
        f"Training saw {course.trained_on} plates, and none of these. "
        "Before is the shipped reader. O counts as 0, and I as 1."
    )
    with st.container(horizontal=True, gap="xsmall"):
        for photo, before, after in course.results:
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
