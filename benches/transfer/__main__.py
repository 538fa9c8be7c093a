"""Records a real environment, tunes a copy of it, and runs an experiment on held-out tasks.

    python -m benches.transfer slack replies

It prints a table, and leaves that and a plot in FOLDER/ENVIRONMENT. Later runs use the same recordings and adapters.
"""

import argparse
from pathlib import Path

import matplotlib.figure

from .catalogue import ENVIRONMENTS
from .environment import Split
from .experiments import Study, Table
from .workshop import Workshop

EXPERIMENTS = {
    "replies": Study.replies,
    "rollouts": Study.rollouts,
    "ranking": Study.ranking,
    "screening": Study.screening,
    "training": Study.training,
}


def markdown(table: Table) -> str:
    columns = list(dict.fromkeys(name for row in table.values() for name in row))
    rows = [["", *columns], ["---", *["--:"] * len(columns)]]
    for label, row in table.items():
        rows.append(
            [label, *(row[name].text(1 if label == "Spearman" else 100) if name in row else "" for name in columns)]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benches.transfer", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("environment", choices=ENVIRONMENTS)
    parser.add_argument("experiments", nargs="+", choices=EXPERIMENTS)
    parser.add_argument("--episodes", type=int, default=600, help="to record and tune on")
    parser.add_argument("--minutes", type=float, default=60, help="of tuning, for each adapter")
    parser.add_argument("--tasks", type=int, default=30, help="held-out ones; for `training`, those to train on")
    parser.add_argument("--split", choices=["test", "dev"], default="test")
    parser.add_argument("--seed", type=int, default=0, help="of the agent's training")
    parser.add_argument("--diffusion-only", action="store_true", help="tune no left-to-right adapter to compare with")
    parser.add_argument("--folder", type=Path, default=Path("target/transfer"))
    parser.add_argument("--binary", default="target/release/maskworld")
    arguments = parser.parse_args()

    folder = arguments.folder.resolve() / arguments.environment
    folder.mkdir(parents=True, exist_ok=True)
    workshop = Workshop(arguments.binary, folder, arguments.environment, arguments.episodes, arguments.minutes)
    objectives = ["diffusion"] if arguments.diffusion_only else ["diffusion", "left-to-right"]
    environment = ENVIRONMENTS[arguments.environment]()
    study = Study(environment, workshop, Split[arguments.split], arguments.tasks, arguments.seed, objectives)
    for name in arguments.experiments:
        title, plot = (
            f"{arguments.environment}: {name}",
            matplotlib.figure.Figure(figsize=(5.5, 3.6), layout="constrained"),
        )
        axes = plot.add_subplot(title=title)
        text = markdown(EXPERIMENTS[name](study, axes))
        print(f"{title}\n\n{text}\n", flush=True)
        plot.legend(loc="outside lower center", ncols=3, frameon=False)
        plot.savefig(folder / f"{name}-{arguments.split}.png", dpi=90)
        (folder / f"{name}-{arguments.split}.md").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
