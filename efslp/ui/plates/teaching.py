"""One press of Train: the plates as they stood then, the run, and how it came out."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import streamlit as st

from efslp.errors import InputError
from efslp.plates.files.boxes import as_jpeg
from efslp.plates.files.copies import KeptRow
from efslp.plates.teaching import Compared, Corrected, Taught, Teaching
from efslp.plates.teaching.practice import practice_plates
from efslp.ui.memory import hold, reserve, teaching_turn
from efslp.ui.plates.photo_list import PhotoList
from efslp.ui.plates.photos import Photo
from efslp.ui.plates.readers import OwnModel, keep_model, next_name, own_models
from efslp.ui.plates.routes import close_up_url
from efslp.ui.player import Run, play
from efslp.ui.player.component import viewing_of
from efslp.ui.text import plain
from efslp.wording import counted

PRACTICE_PLATES = 25
MOST_TAUGHT = 200
_PLAYER = "plates-player"
# Any click interrupts the page's script, so the plates are prepared in a thread.
_preparing = ThreadPoolExecutor(1)


def add_practice_plates(photos: PhotoList) -> None:
    """They come with their true texts, as if they had been corrected."""
    texts = {
        Photo(f"rendered-{number}.jpg", as_jpeg(image, 92)): text
        for number, (image, text) in enumerate(practice_plates(PRACTICE_PLATES), 1)
    }
    for photo in photos.add(list(texts)):
        first, *others = photo.rows(photos.reader)
        photo.check(first.id, texts[photo])
        for row in others:  # Each picture holds one plate.
            photo.check(row.id, "")
    photos.touch(texts)


@dataclass(frozen=True, eq=False, kw_only=True)
class ListedPlate(Corrected):
    """A row of the table. Its photo is opened only when its turn comes."""

    photo: Photo
    row: KeptRow

    def pixels(self) -> np.ndarray:
        with self.photo.opened() as image:
            return Corrected(image, self.text, self.box).pixels()


def plates_to_teach(photos: PhotoList) -> list[ListedPlate]:
    """The rows that were checked, and then those that were surely read."""
    plates = []
    for photo in photos.photos:
        rows = photo.rows(photos.reader)
        for row in rows:
            # The reader's box may be wrong, so it is used only to tell plates apart.
            box = row.drawn or (row.box if len(rows) > 1 else None)
            if row.text and not row.doubtful:
                plates.append(ListedPlate(b"", row.text, box, photo=photo, row=row))
    return sorted(plates, key=lambda plate: plate.row.typed is None)[:MOST_TAUGHT]


class TeachingRun:
    def __init__(self, photos: PhotoList, from_scratch: bool, held_out: float) -> None:
        self.id, self.name = secrets.token_hex(8), next_name("taught")
        self.plates: list[ListedPlate] = []
        self.progress = (0.0, "Waiting for its turn")
        self.taught: Taught | None = None
        self.prepared = _preparing.submit(self._prepare, photos, from_scratch, held_out)

    def _prepare(self, photos: PhotoList, from_scratch: bool, held_out: float) -> Teaching:
        def progress(done: int, total: int) -> None:
            words = f"Finding the characters: {done} of {total}"
            self.progress = done / total, words if done < total else "Making the training patterns"

        with teaching_turn:
            self.plates = plates_to_teach(photos)
            if not self.plates:
                raise InputError("No plate has been checked or surely read. Check some first.")
            teaching = Teaching(self.plates, from_scratch, held_out, progress=progress)
        reserve(teaching, 3 * teaching.training.trainer.memberships.size)
        return teaching

    def finish(self) -> Taught:
        teaching = self.prepared.result()
        with teaching_turn:
            if self.taught is None:  # A page's old script run can overlap its new one.
                self.taught = teaching.finish()
                teaching.training.forget_patterns()
                hold(teaching, 0)
        return self.taught


def watch(run: TeachingRun, in_view: bool) -> None:
    """Prepare, and train in the player. At the end, test the model and keep it."""
    if not run.prepared.done():
        _show_progress(run)
        return
    try:
        teaching = run.prepared.result()
    except InputError as error:
        st.error(plain(error))
        return
    if skipped := teaching.skipped:
        lines = [f"{plain(run.plates[i].photo.name)} {plain(why)}" for i, why in skipped.items()]
        st.expander(f"Left out: {counted(len(skipped), 'plate')}").write("  \n".join(lines))

    def start() -> list[Run]:
        training, test = teaching.training, teaching.held_out_characters()
        return [Run(training.trainer, training.class_names, test, image_shape=training.image_shape)]

    has_ended = play(_PLAYER, run.id, start)
    if not (has_ended or in_view):  # A player trains only while it is on the screen.
        viewing_of(_PLAYER).recording.finish()
        st.rerun()
    st.caption("The class “–” is no character; “|” is a bare stroke, a 1 or an I.")
    if has_ended and run.name not in own_models():
        with st.spinner("Testing the model"):
            taught = run.finish()
        file_name = f"plate-reader-{run.name.split()[-1]}.safetensors"
        keep_model(run.name, OwnModel(taught.model, taught.model.to_bytes(), file_name, taught))


@st.fragment(run_every=0.3)
def _show_progress(run: TeachingRun) -> None:
    st.progress(*run.progress)
    if run.prepared.done():
        st.rerun()


def show_outcome(taught: Taught) -> None:
    if taught.unseen:
        st.caption(f"No training plate shows {' '.join(taught.unseen)}.")
    if not taught.held_out:
        st.caption(f"Trained on {counted(taught.trained_on, 'plate')}. None was held out.")
        return
    before, after = taught.before, taught.after
    st.markdown(
        f"| {counted(after.plates, 'held-out plate')} | Before | After |\n|-|-:|-:|\n"
        f"| Read right | {before.right} | **{after.right}** |\n"
        f"| Character errors | {before.character_errors} | **{after.character_errors}** |"
    )


def show_held_out(run: TeachingRun, taught: Taught, photos: PhotoList) -> None:
    st.caption(
        f"**{run.name}** was trained on {counted(taught.trained_on, 'plate')}, and on none of "
        "these. Before is the shipped reader. O counts as 0, and I as 1."
    )
    shown = [index for index in taught.held_out if run.plates[index].photo in photos]
    with st.container(horizontal=True, gap="xsmall"):
        for index in shown:
            (before, after), url = taught.held_out[index], close_up_url(run.plates[index].row)
            with st.container(width=192, gap=None):
                st.html(f'<img class="held-out" src="{url}" alt="">')
                lines = f"True: **{before.truth}**", _line("Before", before), _line("After", after)
                st.markdown("  \n".join(lines))
    if gone := len(taught.held_out) - len(shown):
        st.caption(f"Not shown: {counted(gone, 'plate')} that you have removed since.")


def _line(title: str, compared: Compared) -> str:
    mark = ":red[✗]" if compared.errors else ":green[✓]"
    return f"{title}: {compared.text or 'no plate'} {mark}"
