"""One kind of plot for each kind of result."""

from matplotlib.axes import Axes

from .figures import Figure


def bars(axes: Axes, table: dict[str, dict[str, Figure]]) -> None:
    names = list(dict.fromkeys(name for row in table.values() for name in row))
    width = 0.8 / len(table)
    for index, (label, row) in enumerate(table.items()):
        places = [names.index(name) + (index + 0.5) * width - 0.4 for name in row]
        errors = [
            [max(own.value - own.low, 0) for own in row.values()],
            [max(own.high - own.value, 0) for own in row.values()],
        ]
        axes.bar(places, [own.value for own in row.values()], width, yerr=errors, capsize=3, label=label)
    axes.set(xticks=range(len(names)), xticklabels=names, ylim=(0, 1.05), ylabel="share right")


def against_real(axes: Axes, table: dict[str, dict[str, Figure]]) -> None:
    axes.axline((0, 0), slope=1, color="lightgrey", zorder=0)
    names = [name for name in next(iter(table.values())) if name != "real"]
    for name, marker in zip(names, "ox", strict=False):
        real, simulated = ([row[world].value for row in table.values()] for world in ("real", name))
        axes.scatter(real, simulated, marker=marker, label=name)
    axes.set(xlabel="a policy's real value", ylabel="its simulated value")


def curves(axes: Axes, rewards: dict[str, list[float]]) -> None:
    for name, own in rewards.items():
        axes.plot(range(1, len(own) + 1), own, linestyle="--" if "faults" in name else "-", label=name)
    axes.set(xlabel="update", ylabel="mean reward in its own world")
