"""The paper's way to learn: each soma has its own 0/1 target."""

import numpy as np
from numpy import float32, ndarray

from efslp.network.kernel.calling import run_loop
from efslp.network.kernel.forward import cuts_for
from efslp.network.kernel.learning import Learning
from efslp.network.kernel.loop import DIVERGED, Plan, judge, train
from efslp.network.learner import TRACE_COLUMNS, Errors, Learner, Measure
from efslp.network.network import Network
from efslp.network.rules import COMPILED

_PYTHON_CALL_WORK = 20_000


class OwnTargets(Learner):
    reason_at_limit = "epoch limit"
    measures_epochs_quickly = False

    def __init__(self, network: Network, patterns: ndarray, classes: ndarray) -> None:
        super().__init__(network, patterns)
        settings, (n_somas, n_inputs) = self.settings, network.weights.shape
        self.rule = settings.rule_function
        self.order, self.mean = np.arange(len(patterns)), patterns.mean(axis=0)
        self.targets = (classes[:, None] == network.soma_class).astype(np.uint8)
        self.stack = network.stack()
        self.cuts = cuts_for(self.stack)
        self.run = Learning(
            rates=np.full(n_somas, settings.learning_rate, float32),
            momenta=np.full(n_somas, settings.momentum, float32),
            last_weights=np.zeros_like(network.weights),
            last_table=np.zeros_like(network.table),
            last_bias=np.zeros_like(network.bias),
            errors=np.zeros(n_somas, float32),
            g=np.zeros(n_inputs + 1, float32),
            steps=np.zeros(n_inputs + 1, float32),
            learns_bias=settings.bias,
            uses_slope=settings.factor == "slope",
        )
        self.plan = Plan(
            split_criteria=settings.split_criteria,
            activation_criterion=settings.activation_criterion,
            inactivation_criterion=settings.inactivation_criterion,
            progress_per_pattern=self.progress_per_pattern,
            dynamic_rates=bool(settings.dynamic_rates),
            rises=np.zeros(n_somas),
        )
        self.tally = np.zeros((3, self.targets.shape[1]))

    def learn(self, queue: ndarray, seen: int) -> tuple[int, int, ndarray]:
        n = len(self.patterns)
        trace = np.empty((len(queue) // n + 1, len(TRACE_COLUMNS)))
        work = self.patterns, self.targets, queue, seen
        state = self.stack, self.cuts, self.run, self.plan, self.tally
        now, outcome = run_loop(train, self.rule, *work, *state, trace)
        return now, outcome, trace[: (now - (outcome == DIVERGED)) // n - seen // n]

    @property
    def work_per_pattern(self) -> int:
        in_python = 0 if self.rule in COMPILED else _PYTHON_CALL_WORK * len(self.network.bias)
        return super().work_per_pattern + in_python

    def errors(self, quickly: bool = False) -> Errors:
        chosen = self.sample if quickly else slice(None)
        patterns, targets = self.patterns[chosen], self.targets[chosen]
        right, _ = judge(patterns, targets, self.stack, self.cuts, self.tally, 0.0)
        activation, inactivation, squared = self.tally.copy()
        scale = len(self.patterns) / len(patterns)
        return Errors(activation, scale * inactivation, scale * squared, right / len(patterns))

    def measures(self, errors: Errors) -> list[Measure]:
        def summed(name: str, over: str, of_somas: ndarray) -> Measure:
            criterion = self.settings.inactivation_criterion
            return Measure(name, over, "ΣE²", of_somas, of_somas.sum(), criterion, is_sum=True)

        if not self.settings.split_criteria:
            return [summed("squared error", "all targets", errors.squared)]
        largest, criterion = errors.activation, self.settings.activation_criterion
        return [
            Measure("activation error", "target 1", "max |E|", largest, largest.max(), criterion),
            summed("inactivation error", "target 0", errors.inactivation),
        ]

    def _steady_rates(self) -> tuple[ndarray, ndarray]:
        outputs = slice(-self.targets.shape[1], None)
        return self.run.rates[outputs].astype(float), self.run.momenta[outputs].astype(float)
