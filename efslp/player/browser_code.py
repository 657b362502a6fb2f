"""The player's HTML, CSS and JavaScript, for a page that must hold them in itself."""

import re
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import [^;]* from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


@cache
def source(name: str) -> str:
    return (files("efslp.player") / "browser" / name).read_text("utf-8")


@cache
def script(entry: str) -> str:
    """A module and all that it imports as one script, in which they share a scope."""
    return "\n".join(_EXPORT.sub("", _IMPORT.sub("", source(name))) for name in _modules(entry))


def _modules(entry: str) -> list[str]:
    """Each once, and after those that it imports."""
    imported = [module for name in _IMPORT.findall(source(entry)) for module in _modules(name)]
    return [*dict.fromkeys(imported), entry]
