"""Where the rendered sample pictures are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the dashboard's files inside the package; a checkout keeps them beside it.
DASHBOARD = _PACKAGE / "dashboard" if (_PACKAGE / "dashboard").exists() else _PACKAGE.parent
SAMPLES = DASHBOARD / "sample_images"
