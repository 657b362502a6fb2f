"""What the page says, idea by idea."""

from collections.abc import Callable
from typing import NamedTuple

from efslp.ui.paper import learning, plate, somas

_PAPERS, _OURS = ":blue-badge[the paper's]", ":violet-badge[ours]"
_REBUILT = ":orange-badge[reconstructed]"

INTRODUCTION = f"""
K. Kim, S. Kim, Y. Joo and A.-S. Oh, “Enhanced Fuzzy Single Layer Perceptron”, *ISNN 2005*,
Lecture Notes in Computer Science 3496, pp. 603–608.

The paper says that **one layer** of artificial neurons can learn what was thought to need two, can
learn it quickly, and can read the digits of a licence plate. This page explains how. Each figure is
worked out as you move its controls, by the same code that trains on the other pages.

Our copy of the paper has broken equations and empty tables. So each part is marked as {_PAPERS},
as {_REBUILT} from what is left, or as {_OURS}.
"""


class Link(NamedTuple):
    label: str
    page: str
    choices: dict[str, str]


class Section(NamedTuple):
    title: str
    text: str
    figure: Callable[[], None]
    links: tuple[Link, ...]


SECTIONS = (
    Section(
        "Why one layer fails on XOR",
        """
A **soma** is the paper's word for a neuron. The classic one multiplies each input by a **weight**,
and adds them up with one more number, the **bias**. That sum is its **net**. It answers 1 if the
net is above 0, so it can only draw one straight line, with the 1s on one side.

**XOR** is 1 when exactly one of two inputs is on. Try to get all four corners right. No line does
it, which is why networks are usually given a hidden layer.
""",
        somas.classic_plane,
        (Link("Watch the classic perceptron fail", "train", {"lesson": "2"}),),
    ),
    Section(
        "Sorted memberships",
        f"""
{_PAPERS} An input need not be on or off. It is a **membership**, a degree from 0 to 1. The fuzzy
soma sorts its memberships, and slices them at the height of each. The inputs that reach a height
form a **cut**, and the slice's thickness is the cut's **width** $P$.

Each cut gets a net of its own, and an **activation** $f$ turns that net into a number from 0 to 1.
The soma's output adds these up by their widths: $O = \\sum_k P_k\\, f(\\mathrm{{net}}_k)$.
""",
        somas.cuts,
        (Link("Follow one pattern through a soma", "inside_a_soma", {"rule": "paper"}),),
    ),
    Section(
        "Then one soma is enough",
        f"""
{_REBUILT} The memberships are sorted, but the weights stay where they are. So one weight always
meets the higher input, and the other always meets the lower. That folds the plane along its
diagonal, and one line becomes two.

These weights solve XOR. The higher input speaks for 1, and the lower one, if it is on too, speaks
against. Move them, and see that the picture always stays symmetric.
""",
        somas.fuzzy_plane,
        (Link("Watch one soma learn XOR", "train", {"data": "XOR", "rule": "paper"}),),
    ),
    Section(
        "A linear activation",
        f"""
{_PAPERS} A soma learns by moving its weights against its **error**, the target less the output.
The earlier, *conventional* fuzzy perceptron has a sigmoid for $f$. Far from 0 the sigmoid is flat,
and there learning stops. An image has hundreds of inputs, so its net is often that far out. The
paper uses a straight line, clipped to 0 and 1.

{_REBUILT} Our copy has lost one symbol of the weight step. We read it as the slope of $f$, and keep
the line's slope where it is clipped. We chose that reading because it gives the paper's results.
""",
        somas.activations,
        (
            Link(
                "Race the sigmoid and the line on digits",
                "train",
                {"rule": "conventional", "race": "true", "b_rule": "paper", "epochs": "70"}
                | {"weights": "0 to 1", "b_weights": "0 to 1", "rate": "0.5", "b_rate": "0.5"}
                | {"b_dynamic": "true", "activation": "0.09", "inactivation": "0.09"}
                | {"b_activation": "0.09", "b_inactivation": "0.09"},
            ),
        ),
    ),
    Section(
        "Bias, momentum and dynamic rates",
        f"""
{_PAPERS} Three more additions are meant to speed learning up. The **bias** shifts every net.
**Momentum** adds a share of the last change to each new one. **Dynamic rates** make the steps
larger while most outputs are still far from their targets.

{_REBUILT} An **epoch** is one pass over all patterns. After a poor one, a soma's learning
rate and momentum rise by its mean squared error. {_OURS} They stop rising at 1 and 0.9.

The task here is 3-bit parity: answer 1 when an odd number of three inputs are on.
""",
        learning.additions,
        (Link("Race the two rules on parity", "train", {"lesson": "3"}),),
    ),
    Section(
        "Two criteria for stopping",
        f"""
{_PAPERS} Training usually stops when one sum of errors is small, and a sum can hide one bad answer.
The paper splits the test. Every output that should be 1 must be within the **activation criterion**
of 1. The outputs that should be 0 must have a sum of squared errors within the **inactivation
criterion**. The paper sets both to 0.09.

A run has **converged** when both hold. {_OURS} We measure them after each epoch, with the weights
held still.
""",
        learning.criteria,
        (Link("Watch both errors fall", "train", {"data": "Parity", "rule": "paper"}),),
    ),
    Section(
        "Reading a plate",
        f"""
{_PAPERS} Korean plates were white on green, so the plate is where green is densest. Each digit is
scaled to 32×32 pixels, smoothed, and reduced to its **contour**. Those 1,024 pixels are the
memberships of ten somas, one for each digit.

{_REBUILT} Here each weight stays with its own pixel. {_OURS} The somas learn from rendered digits,
with small first weights and a lower rate, so that you can see the digits emerge. Blue speaks for
a digit, and orange against. They never learn the syllable, so they can only get it wrong.
""",
        plate.learning_to_read,
        (
            Link("Watch it learn to read your photo", "train", {"data": "Plate digits"}),
            Link("Follow a photo through every step", "smoothing", {}),
        ),
    ),
)
