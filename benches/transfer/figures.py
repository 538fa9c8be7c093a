"""Figures with their 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy
from scipy import stats

RESAMPLES = 1000


@dataclass(frozen=True)
class Figure:
    value: float
    low: float
    high: float
    count: int

    def text(self, scale: int = 100) -> str:
        value, low, high = (f"{scale * own:.{0 if scale == 100 else 2}f}" for own in (self.value, self.low, self.high))
        return f"{value} ({low} to {high}, n={self.count})"


def rate(hits: list[bool]) -> Figure:
    """With Wilson's interval."""
    interval = stats.binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    return Figure(sum(hits) / len(hits), interval.low, interval.high, len(hits))


def resamples(count: int) -> numpy.ndarray:
    return numpy.random.default_rng(0).integers(count, size=(RESAMPLES, count))


def mean_by_task(values: list[list[float]]) -> Figure:
    """Each row is one task's. They are resampled whole, since the steps of an episode go wrong together."""
    table = numpy.array(values, dtype=float)
    low, high = numpy.percentile(table[resamples(len(table))].mean(axis=(1, 2)), [2.5, 97.5])
    return Figure(table.mean(), low, high, table.size)


def spearman(real: Sequence[Sequence[float]], simulated: Sequence[Sequence[float]]) -> Figure:
    """Of the policies' mean values. Each row is a task and each column a policy. A world that ties them all scores 0."""

    def over(tasks: numpy.ndarray) -> float:
        means = [numpy.array(table)[tasks].mean(axis=0) for table in (real, simulated)]
        return stats.spearmanr(*means).statistic if all(numpy.ptp(own) for own in means) else 0.0

    low, high = numpy.percentile([over(tasks) for tasks in resamples(len(real))], [2.5, 97.5])
    return Figure(over(numpy.arange(len(real))), low, high, len(real))
