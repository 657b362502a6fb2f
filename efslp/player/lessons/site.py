"""The lessons as static pages, for any host or course page."""

from collections.abc import Iterator
from html import escape

from efslp.player.lessons.choices import DIGITS
from efslp.player.lessons.problem import start_runs
from efslp.player.lessons.texts import LESSONS, preset
from efslp.player.page import Page, plain_page, run_page
from efslp.player.plate import sample_plate
from efslp.player.recording import Recording

INDEX = "index.html"
FILES = {number: f"lesson-{number}.html" for number in LESSONS}

_TITLE = "The Enhanced Fuzzy Single Layer Perceptron"
_ABOUT = (
    "Each lesson plays a recorded run of the network of Kim et al. (2005), or of one that it is "
    "compared with. Space pauses, ← and → step, and pointing at a figure shows its values."
)


def pages() -> Iterator[tuple[str, Page]]:
    """Each file's name and page. A lesson is trained when its turn comes."""
    for number, lesson in LESSONS.items():
        choices = preset(number)
        recording = Recording(
            start_runs(choices, sample_plate() if choices["data"] == DIGITS else None)
        )
        title = f"{number}. {lesson.title}"
        header = f"<header><h1>{escape(title)}</h1>{_navigation(number)}</header>"
        yield FILES[number], run_page(recording, title, f"{header}<p>{escape(lesson.text)}</p>")
    items = "".join(
        f"<li>{_link(FILES[number], lesson.title)}<br>{escape(lesson.text)}</li>"
        for number, lesson in LESSONS.items()
    )
    yield INDEX, plain_page(_TITLE, f"<h1>{_TITLE}</h1><p>{_ABOUT}</p><ol>{items}</ol>")


def _navigation(number: int) -> str:
    links = {"Previous": FILES.get(number - 1), "All lessons": INDEX, "Next": FILES.get(number + 1)}
    return f"<nav>{''.join(_link(file, text) for text, file in links.items() if file)}</nav>"


def _link(file: str, text: str) -> str:
    return f'<a href="{file}">{escape(text)}</a>'
