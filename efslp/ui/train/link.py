"""Train's link: the lesson, the data, and what differs from their preset."""

from typing import Any

from efslp.player.lessons.choices import RIVAL, Choices, in_use
from efslp.player.lessons.texts import preset
from efslp.ui.link import from_link, to_link
from efslp.ui.patches import link_is_new
from efslp.ui.train.choices import CHOICES
from efslp.ui.train.chosen import all_chosen, choose, chosen


def read_link() -> None:
    """Take the choices from the URL on arrival, and whenever the browser has changed it."""
    if link_is_new() or not chosen("data"):
        given = from_link(CHOICES)
        choose(_implied(given) | given)


def write_link() -> None:
    choices = all_chosen()
    implied = _implied(choices) | {"lesson": None, "data": preset(choices["lesson"])["data"]}
    to_link({name: value for name, value in in_use(choices).items() if value != implied[name]})


def _implied(choices: Choices) -> dict[str, Any]:
    """What a link with these choices need not say. Competition and hidden layers imply cutwise."""
    implied = preset(choices.get("lesson"), choices.get("data"))
    for prefix in ("", RIVAL):
        if choices.get(prefix + "competing") or choices.get(prefix + "hidden", "none") != "none":
            implied[prefix + "rule"] = "cutwise"
    return implied
