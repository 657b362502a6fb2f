"""Training on a user's plates: onward from the shipped reader, or from scratch on contours."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from efslp.errors import InputError
from efslp.imaging.contours import PATTERN_SIZE
from efslp.imaging.oriented import DIRECTIONS, ROWS, WINDOW_COLUMNS, WINDOW_SIZE
from efslp.network.network import Network
from efslp.network.settings import Settings
from efslp.network.trainer import Trainer
from efslp.plates.alphabet import DIGITS, LATIN_SHAPES, LETTERS, SHAPES, shapes_of
from efslp.plates.building.examples import LEVELS, examples
from efslp.plates.somas import INPUTS, Somas, in_eight_bits, shipped
from efslp.plates.teaching import augmenting
from efslp.plates.teaching.aligning import LabelledRow
from efslp.plates.teaching.joining import joined
from efslp.plates.teaching.rendered_patterns import rendered_patterns

_ONWARD = Settings(competing=True, somas_per_class=8, learning_rate=0.5, max_epochs=6)
_FROM_SCRATCH = Settings(competing=True, somas_per_class=4, learning_rate=0.5, max_epochs=20)
_COPIES, _MOST_BANDS = 20, 480
_MOST_CHARACTERS, _REHEARSED, _IMITATED = 3000, 4500, 1000
# The order of a window's memberships that makes a picture: a square for each direction.
_TILED = np.arange(WINDOW_SIZE).reshape(WINDOW_COLUMNS, ROWS, 2, -1).transpose(2, 1, 3, 0)


class ReaderTraining:
    """Run `trainer`, at once or in the player, and then ask for the `model`."""

    def __init__(self, rows: Sequence[LabelledRow], from_scratch: bool, seed: int = 0) -> None:
        if not rows:
            raise InputError("There is no plate to train on: no text was found in its picture.")
        self.from_scratch, self.method = from_scratch, "contour" if from_scratch else "oriented"
        self._rng, self._levels = np.random.default_rng(seed), LEVELS[self.method]
        settings = _FROM_SCRATCH if from_scratch else _ONWARD
        settings = replace(settings, levels=self._levels, seed=seed)
        patterns, shapes = self._own_examples(rows)
        self._own_count = len(shapes)
        shown = {shape for row in rows for shape in row.shapes}
        self.unseen = "".join(c for c in DIGITS + LETTERS if shown.isdisjoint(shapes_of(c)))
        if from_scratch:
            self.image_shape = (PATTERN_SIZE, PATTERN_SIZE)
            self.shapes, self._order = np.union1d(0, shapes), np.arange(INPUTS[self.method])
            # Equal weights of 0 let each character's picture emerge from a clean sheet.
            start, mean = Network.blank(settings, len(self._order), len(self.shapes)), None
        else:
            self.image_shape = (2 * ROWS, DIRECTIONS // 2 * WINDOW_COLUMNS)
            latin = [0, *map(SHAPES.index, LATIN_SHAPES)]
            self.shapes = np.array(latin if np.isin(shapes, latin).all() else range(len(SHAPES)))
            self._order = _TILED.ravel()
            rendered, rendered_shapes = rendered_patterns()
            self._rehearsed = self._choose_rehearsal()
            imitated = self._choose_imitated(shapes)
            shift = augmenting.typeface_shift(patterns, shapes, rendered, rendered_shapes)
            imitations = augmenting.restyled(rendered[imitated], shift)
            patterns = np.vstack([patterns, imitations, rendered[self._rehearsed]])
            shapes = np.append(shapes, rendered_shapes[np.append(imitated, self._rehearsed)])
            start = self._copy_of_shipped(settings, patterns, shapes)
            mean = shipped(self.method).mean[self._order]
        self.trainer = Trainer(*self._for_trainer(patterns, shapes), settings, None, start, mean)

    @property
    def class_names(self) -> list[str]:
        return [SHAPES[shape] or "–" for shape in self.shapes]

    def characters(self, rows: Sequence[LabelledRow]) -> tuple[np.ndarray, np.ndarray] | None:
        """Other plates' characters as the trainer would take them, to test it as it learns."""
        rng = np.random.default_rng(0)
        found = [examples(rng, self.method, row.band, row.shapes, row.centres) for row in rows]
        if not found:
            return None
        patterns = np.vstack([each.patterns[each.shapes > 0] for each in found])
        return self._for_trainer(patterns, np.hstack([e.shapes[e.shapes > 0] for e in found]))

    def model(self) -> Somas:
        network, base, back = self.trainer.network, shipped(self.method), np.argsort(self._order)
        mean = self.trainer.mean[back].astype(np.float32)
        rounded = in_eight_bits(network.weights[:, back], network.bias, mean)
        taught = replace(base, soma_shape=self.shapes[network.soma_class], mean=mean, **rounded)
        if self.from_scratch:
            return taught
        own = self.trainer.memberships[: self._own_count, back].astype(np.float32)
        own_shapes = self.shapes[self.trainer.classes[: self._own_count]]
        return joined(base, taught, own, own_shapes, self._rehearsed)

    def forget_patterns(self) -> None:
        """Free most of a finished training's memory. It can then neither train nor give a model."""
        self.trainer.memberships = self.trainer.learner.patterns = np.empty((0, 0))

    def _for_trainer(
        self, patterns: np.ndarray, shapes: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Memberships, in half precision to save memory, and classes. An unknown shape gets -1."""
        classes = np.full(len(SHAPES), -1)
        classes[self.shapes] = np.arange(len(self.shapes))
        memberships = (np.arange(256) / self._levels).astype(np.float16)
        return memberships[patterns[:, self._order]], classes[shapes]

    def _own_examples(self, rows: Sequence[LabelledRow]) -> tuple[np.ndarray, np.ndarray]:
        """The characters of many bent copies of each row, and as many patterns that are none."""
        rng, found = self._rng, []
        for turn in range(np.clip(_COPIES * len(rows), 1, max(_MOST_BANDS, len(rows)))):
            row = augmenting.bent(rng, rows[turn % len(rows)])
            found.append(examples(rng, self.method, row.band, row.shapes, row.centres))
            if self.from_scratch:  # The reader also tries each row in the wrong polarity.
                found.append(examples(rng, self.method, 255 - row.band, [], np.empty(0)))
        patterns = np.vstack([each.patterns for each in found])
        shapes = np.concatenate([each.shapes for each in found])
        if not shapes.any():
            raise InputError("No character could be cut out of these plates.")
        characters = augmenting.evenly(rng, shapes, min(int((shapes > 0).sum()), _MOST_CHARACTERS))
        doubt = 0 if self.from_scratch else 1 - self._shipped_belief(patterns, shapes)
        blanks = _draw(rng, (shapes == 0) * (0.05 + doubt), len(characters))
        shown = patterns[characters]
        if not self.from_scratch:
            shown = augmenting.with_other_neighbours(rng, shown)
        return np.vstack([shown, patterns[blanks]]), shapes[np.append(characters, blanks)]

    def _choose_rehearsal(self) -> np.ndarray:
        """Rendered patterns that the shipped reader gets right, with the harder blanks."""
        patterns, shapes = rendered_patterns()
        belief = self._shipped_belief(patterns, shapes)
        usable = (belief > 0.5) & np.isin(shapes, self.shapes)
        return _draw(self._rng, usable * np.where(shapes > 0, 0.3, 1.1 - belief), _REHEARSED)

    def _choose_imitated(self, own_shapes: np.ndarray) -> np.ndarray:
        """Rehearsed characters to restyle as the user's: mostly those that no plate shows."""
        shapes = rendered_patterns()[1][self._rehearsed]
        odds = augmenting.even_odds(shapes) / (1 + 5 * np.isin(shapes, own_shapes))
        return self._rehearsed[_draw(self._rng, odds, _IMITATED)]

    def _shipped_belief(self, patterns: np.ndarray, shapes: np.ndarray) -> np.ndarray:
        """The probability that the shipped somas give to each pattern's true shape."""
        parts = np.array_split(patterns, 1 + len(patterns) // 2000)
        beliefs = [shipped(self.method).probabilities(p / np.float32(self._levels)) for p in parts]
        return np.vstack(beliefs)[np.arange(len(shapes)), shapes]

    def _copy_of_shipped(
        self, settings: Settings, patterns: np.ndarray, shapes: np.ndarray
    ) -> Network:
        """For each shape, the shipped somas that most often answer its patterns best."""
        base, chosen = shipped(self.method), []
        for shape in self.shapes:
            own = np.flatnonzero(base.soma_shape == shape)
            scores = patterns[shapes == shape] @ base.weights[own].T / self._levels + base.bias[own]
            wins = np.bincount(scores.argmax(axis=1), minlength=len(own))
            chosen += list(np.resize(own[np.argsort(-wins)], settings.somas_per_class))
        network = Network.blank(settings, WINDOW_SIZE, len(self.shapes))
        network.weights[:] = base.weights[chosen][:, self._order]
        network.bias[:] = base.bias[chosen]
        return network


def _draw(rng: np.random.Generator, odds: np.ndarray, most: int) -> np.ndarray:
    """Indices, none twice, each with a chance that follows its odds."""
    count = min(most, np.count_nonzero(odds))
    return np.argsort(-odds / rng.exponential(size=len(odds)))[:count]
