"""The lessons, in teaching order: what each says, and its choices."""

from typing import Any, NamedTuple

from efslp.player.lessons.choices import DEFAULTS, SUITED, for_both


class Lesson(NamedTuple):
    title: str
    text: str
    choices: dict[str, Any]  # where they differ from what suits the data
    exercise: str = ""  # It needs the dashboard, where a change trains a new run.


# tests/player/test_lessons.py confirms what each says.
LESSONS = {
    1: Lesson(
        "One soma",
        "A soma adds up weighted inputs, and the classic perceptron answers 1 when the sum is "
        "positive: it draws one straight line. Step with ← and →, and see each wrong answer "
        "nudge the line until it has learned AND.",
        {"data": "Truth table", "rule": "classic"},
        "Click rows under Outputs to make OR, and then XOR.",
    ),
    2: Lesson(
        "The XOR race",
        "No straight line parts XOR's classes, so the classic perceptron, on the left, swings to "
        "and fro for ever. The paper's soma sorts its inputs before it weighs them. That folds its "
        "boundary along the diagonal, and one soma is enough.",
        {"data": "XOR", "rule": "classic", "race": True, "epochs": 50},
    ),
    3: Lesson(
        "The paper's speed-up",
        "Two fuzzy perceptrons learn 3-bit parity. The paper's adds a bias, momentum, a linear "
        "activation and rates that rise, and needs a tenth of the epochs. A run ends when both "
        "errors are under their dashed criteria, well after the answers are right.",
        {"data": "Parity", "rule": "conventional", "race": True},
        "Set the second momentum to 1.4, and see it diverge.",
    ),
    4: Lesson(
        "Seeing weights",
        "Each soma has a weight for every pixel: blue speaks for its digit, and orange against. "
        "From small initial weights, on the left, the digits emerge. From the paper's 0 to 1 the "
        "network learns too, but what it learns lies under the noise that it began with. Point at "
        "a digit of the plate to see why a soma won.",
        {"data": "Plate digits", "race": True, "b_weights": "0 to 1"},
    ),
    5: Lesson(
        "Fuzzy sets",
        "Nine triangles cover each axis, and their products make 81 memberships, each for one "
        "patch of the plane. With a weight for each patch, a single layer can follow the spiral. "
        "This run uses our own rule, cutwise, with somas that compete.",
        {"data": "Spiral"},
        "Set Memberships to minmax to take the patches away, or lower the number of sets.",
    ),
    6: Lesson(
        "A hidden layer",
        "The target is x1 XOR x2, and x3 means nothing. Under our rule, cutwise, a lone soma does "
        "XOR by counting the inputs that are on, so x3 spoils its count. On the right, 16 hidden "
        "somas pass their outputs on as memberships, and the answers come right whatever x3 is.",
        {
            "data": "Truth table",
            "inputs": 3,
            "epochs": 300,
            "rule": "cutwise",
            "race": True,
            "b_rule": "cutwise",
            "b_hidden": "16",
            "b_momentum": 0.0,
        },
    ),
}


def preset(lesson: int | None, data: str | None = None) -> dict[str, Any]:
    """Every choice as it stands on opening this lesson, or none, and then picking this data."""
    taught = LESSONS[lesson].choices if lesson else {}
    name: str = data or (DEFAULTS | taught)["data"]
    return DEFAULTS | for_both(SUITED[name]) | taught | {"lesson": lesson, "data": name}
