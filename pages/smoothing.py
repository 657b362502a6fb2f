"""Smoothing and edges: the image steps of both methods, on a sample or an upload."""

import numpy as np

from efslp import read_plates
from efslp.imaging.density import Densities, densities
from efslp.plates.files.boxes import fitted
from efslp.plates.results import Plate
from efslp.plates.somas import METHODS
from efslp.ui.kept import kept_result
from efslp.ui.plates.gallery import choose_photo
from efslp.ui.plates.image_tabs import show_densities, show_edges, show_smoothing
from efslp.ui.plates.layout import side_and_main
from efslp.ui.plates.uploads import offer_photos

LONGEST_SIDE = 480  # of the whole photo, as it goes to the browser eight times

side, main = side_and_main()
with side:
    offer_photos()
    photo = choose_photo(height=580)


def look() -> tuple[np.ndarray, Densities, dict[str, Plate | None]]:
    with photo.opened() as image:
        longest = min(LONGEST_SIDE, max(image.shape[:2]))
        best = {method: next(iter(read_plates(image, method)), None) for method in METHODS}
        return fitted(image, longest, longest), densities(image), best


picture, maps, best = kept_result("image-steps", photo.id, look)
key = str(photo.id)

titles = ["Smoothing and contour", "Green and white density", "Oriented edges"]
smoothing, density, edges = main.tabs(titles, key="image-tab", on_change="rerun")
with smoothing.container(gap="xsmall"):
    if smoothing.open:
        show_smoothing(picture, best["contour"], key)
with density.container(gap="xsmall"):
    if density.open:
        show_densities(picture, maps, key)
with edges.container(gap="xsmall"):
    if edges.open:
        show_edges(best["oriented"], key)
