"""The learning rules. Each fills g, what each cut asks of its weights, and returns the bias's step.

`conventional` is `paper_rule` with the sigmoid, and without bias or momentum.
"""

from numpy import ndarray

from efslp.network.kernel.compiling import compiled
from efslp.network.kernel.soma import R, Somas, f

S = 8.0  # How much faster than a weight the count table learns.


@compiled
def classic_rule(g: ndarray, eta: float, error: float) -> float:
    """Rosenblatt's: step of w_j = eta E m_j;  step of the bias = eta E."""
    g[0], g[1] = 0, eta * error
    return eta * error


@compiled
def paper_rule(
    g: ndarray, eta: float, error: float, widths: ndarray, nets: ndarray, bias: float, shape: int
) -> float:
    """g_k = eta E P_k f(net_k);  step of the bias = eta E f(bias)."""
    for k in range(len(g)):
        g[k] = eta * error * widths[k] * f(nets[k], shape)
    return eta * error * f(bias, shape)


@compiled
def cutwise_rule(
    g: ndarray, eta: float, target: float, widths: ndarray, nets: ndarray, norm: float, shape: int
) -> float:
    """g_k = eta 2R P_k (T - f(net_k)) / (|m|^2 + 1 + s);  step of the bias = sum of g_k."""
    total = 0.0
    for k in range(len(g)):
        g[k] = eta * 2 * R * widths[k] * (target - f(nets[k], shape)) / norm
        total += g[k]
    return total


@compiled
def layered_rule(
    g: ndarray, eta: float, error: float, widths: ndarray, nets: ndarray, norm: float, hidden: bool
) -> float:
    """`cutwise` with hidden layers: every cut uses its soma's whole error in place of its own.

    A hidden soma's cut stands still where it is saturated and would be pushed further out.
    """
    total = 0.0
    for k in range(len(g)):
        stuck = hidden and (nets[k] >= R if error > 0 else nets[k] <= -R)
        g[k] = 0 if stuck else eta * 2 * R * widths[k] * error / norm
        total += g[k]
    return total


@compiled
def pass_back(error: float, somas: Somas, s: int, order: ndarray, errors_below: ndarray) -> None:
    """Add E dO/dm_j to each input's error. dO/dm_j = f(smallest cut with j) - f(it without j)."""
    net = somas.bias[s]
    without = f(net + somas.table[s, 0], somas.activation)
    for i in range(len(errors_below)):
        net += somas.weights[s, order[i]]
        within = f(net + somas.table[s, i + 1], somas.activation)
        errors_below[order[i]] += error * (within - without)
        without = within
