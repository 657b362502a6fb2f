"""Train's link: the lesson, the data, and what differs from their preset."""

from streamlit.runtime.scriptrunner import get_script_run_ctx

from efslp.ui.link import from_link, to_link
from efslp.ui.train.choices import CHOICES, RIVAL
from efslp.ui.train.chosen import choose, chosen
from efslp.ui.train.lessons import preset


def read_link() -> None:
    """Take the choices from the URL on arrival, and after Back or Forward."""
    went_back = getattr(get_script_run_ctx(), "is_history_navigation", False)
    if went_back or not chosen("data"):
        given = from_link(CHOICES)
        choose(preset(given.get("lesson"), given.get("data")) | given)


def write_link() -> None:
    lesson = chosen("lesson")
    implied = preset(lesson, chosen("data")) | {"lesson": None, "data": preset(lesson)["data"]}
    used = [name for name in implied if chosen("race") or not name.startswith(RIVAL)]
    to_link({name: chosen(name) for name in used if chosen(name) != implied[name]})
