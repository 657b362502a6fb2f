"""A recorded run as one HTML file, which plays with no server and makes no request."""

import json
from dataclasses import dataclass, field
from html import escape
from string import Template

from efslp.files import FilePath, write_file
from efslp.player.browser_code import script, source
from efslp.player.wording import in_words
lazy from efslp.player.recording import Recording

MOST_FRAME_BYTES = 4_200_000  # With the data and the player, a file stays under 5 MB.
MARK = '<meta name="generator" content="efslp" />'  # in every page that we write
_NOTEBOOK_HEIGHT = 560


@dataclass(frozen=True)
class Page:
    """In a notebook it plays where it is shown."""

    html: str = field(repr=False)

    def save(self, path: FilePath) -> None:
        write_file(path, self.html.encode())

    def _repr_html_(self) -> str:
        # A frame keeps the player's keys and styles apart from the notebook's.
        style = f"width: 100%; height: {_NOTEBOOK_HEIGHT}px; border: 0"
        page = escape(self.html)
        return f'<iframe title="Training player" style="{style}" srcdoc="{page}"></iframe>'


def run_page(recording: Recording, title: str = "A training run", introduction: str = "") -> Page:
    """Train to the end, if that is still to do. `introduction` is HTML to go above the player."""
    recording.finish()
    scene = json.dumps(recording.scene, allow_nan=False)
    moments = ",".join(recording.thinned(MOST_FRAME_BYTES))
    # In JSON a < can only be inside a string, where this escape keeps "</script>" harmless.
    data = f'{{"scene":{scene},"moments":[{moments}]}}'.replace("<", r"\u003c")
    settings = "<br>".join(escape(in_words(run.trainer.settings)) for run in recording.runs)
    return plain_page(
        title,
        f'{introduction}<p class="settings">{settings}</p>{source("player.html")}'
        f'<script type="application/json" id="recording">{data}</script>'
        f'<script type="module">{script("page.js")}</script>',
    )


def plain_page(title: str, body: str) -> Page:
    css = source("page.css") + source("player.css")
    return Page(
        Template(source("page.html")).substitute(mark=MARK, title=escape(title), css=css, body=body)
    )
