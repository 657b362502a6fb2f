"""Add newly taught somas to the shipped ones, so that they win on the user's typeface alone.

Training the shipped somas themselves makes them forget. So they stay as they are, and each new
soma's weights gain the direction that best tells the user's characters from rendered patterns
(Fisher's discriminant). The result is still one layer.
"""

from dataclasses import replace

import numpy as np

from efslp.plates.building.examples import LEVELS
from efslp.plates.somas import Somas, in_eight_bits
from efslp.plates.teaching.rendered_patterns import rendered_patterns

# What a new soma's score gains for each standard deviation toward the user's typeface.
_GAIN = 4
_RIDGE = 0.005
# Of the rendered patterns that training never saw, the new somas may spoil this many.
_SPOILED = 2
_LEAD_ENOUGH = 2


def joined(
    base: Somas, taught: Somas, own: np.ndarray, own_shapes: np.ndarray, rehearsed: np.ndarray
) -> Somas:
    """`own` are the user's memberships; `rehearsed`, the rendered patterns that were trained on."""
    levels, shapes = rendered_patterns()
    unit = np.float32(1 / LEVELS[base.method])
    sample = (shapes > 0) | (np.arange(len(shapes)) % 4 == 0)
    toward_own = _GAIN * _discriminant(own[own_shapes > 0], levels[sample] * unit)
    weights = taught.weights + toward_own

    def contest(memberships: np.ndarray, truth: np.ndarray) -> np.ndarray:
        """The best new soma; its lead over the best old one; +1 if it mends, -1 if it spoils."""
        new, old = memberships @ weights.T + taught.bias, memberships @ base.weights.T + base.bias
        is_right = taught.soma_shape[new.argmax(axis=1)] == truth
        effect = 1 * is_right - (base.soma_shape[old.argmax(axis=1)] == truth)
        return np.array([new.argmax(axis=1), new.max(axis=1) - old.max(axis=1), effect])

    unseen = np.array_split(np.setdiff1d(np.arange(len(shapes)), rehearsed), 8)
    winners, lead, effect = np.hstack([contest(levels[i] * unit, shapes[i]) for i in unseen])
    own_winners, own_lead, own_effect = contest(own, own_shapes)
    # Hold the new somas back until they do next to no harm, and by any lead they can spare.
    harmless = np.sort(np.append(lead[effect < 0], [lead.min()] * (_SPOILED + 1)))[-_SPOILED - 1]
    needed = own_lead[own_effect > 0] if (own_effect > 0).any() else own_lead
    handicap = max(harmless, np.quantile(needed, 0.03) - _LEAD_ENOUGH)

    used = np.union1d(winners, own_winners).astype(int)
    new = in_eight_bits(weights[used], taught.bias[used] - handicap, base.mean)
    new["soma_shape"] = taught.soma_shape[used]
    order = np.argsort(np.append(base.soma_shape, taught.soma_shape[used]), kind="stable")
    both: dict = {name: np.concatenate([getattr(base, name), new[name]])[order] for name in new}
    return replace(base, **both)


def _discriminant(own: np.ndarray, rendered: np.ndarray) -> np.ndarray:
    """Scaled so that rendered patterns have a standard deviation of 1 along it."""
    spread = sum(np.cov(each.T, dtype=np.float32) for each in (own, rendered)) / 2
    spread += _RIDGE * np.eye(own.shape[1], dtype=np.float32)
    direction = np.linalg.solve(spread, own.mean(axis=0) - rendered.mean(axis=0))
    return direction / (rendered @ direction).std()
