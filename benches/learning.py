"""Learns a scenario from some logs, scores it on the others, and prints the figures beside the nearest logged reply's.

    learning.py retail-*.json --folds 5 --state db.json --from tools.json
    learning.py episodes.jsonl                 # each episode is held out in turn

A log is tau2's JSON, or has an episode on each line. Whatever follows `--` goes to `maskworld eval`.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

READS = re.compile(r"get|find|list|search|calculate|think")


@dataclass(frozen=True)
class Step:
    fold: int
    tool: str
    action: str
    recorded: str
    likeness: dict[str, Any]


def episodes_in(log: Path) -> list[str]:
    """Each as a line of JSON."""
    text = log.read_text(encoding="utf-8")
    if log.suffix == ".jsonl":
        return [line for line in text.splitlines() if line.strip()]
    whole = json.loads(text)
    return [json.dumps({"info": whole["info"], "simulations": [episode]}) for episode in whole["simulations"]]


def leaves(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    if isinstance(value, dict | list) and value:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, (isinstance(value, bool), value)


def values_of(reply: str) -> dict[Any, Any]:
    """As `maskworld eval` counts them: the leaves of JSON, or the lines of text."""
    if reply.startswith(("{", "[")):
        return dict(leaves(json.loads(reply)))
    return dict(enumerate(reply.splitlines()))


def nearest(step: Step, steps: list[Step]) -> str:
    """The reply to the call of the same tool, in another fold, that shares most words with this one."""

    def words(action: str) -> set[str]:
        return set(re.findall(r"[^\W_]+", action.lower()))

    own = words(step.action)
    others = [other for other in steps if other.tool == step.tool and other.fold != step.fold]
    best = max(others, key=lambda other: len(own & words(other.action)) / len(own | words(other.action)), default=None)
    return best.recorded if best else ""


def held_out_steps(arguments: argparse.Namespace, evaluating: list[str], folder: Path) -> list[Step]:
    episodes = [episode for log in arguments.logs for episode in episodes_in(log)]
    folds = arguments.folds or len(episodes)
    given = [
        part for name in ("state", "from") if vars(arguments)[name] for part in (f"--{name}", vars(arguments)[name])
    ]
    learned, held_out, scenario, report = (
        folder / name for name in ("a.jsonl", "b.jsonl", "world.yaml", "report.json")
    )
    steps = []
    for fold in range(folds):
        learned.write_text("\n".join(own for index, own in enumerate(episodes) if index % folds != fold), "utf-8")
        held_out.write_text("\n".join(episodes[fold::folds]), "utf-8")
        every = ["--repeats", "--cases", "5000", "--out", report, *evaluating]
        for command in (
            ["new", scenario, "--force", "--logs", learned, *given],
            ["eval", held_out, "--scenario", scenario, *every],
        ):
            done = subprocess.run([arguments.binary, *command], capture_output=True, text=True, check=False)
            if done.returncode:
                sys.exit(done.stderr)
        for case in json.loads(report.read_text(encoding="utf-8"))["cases"]:
            steps.append(
                Step(fold, case["tool"], case["action"], case["reference"]["text"], case["model"]["marks"]["likeness"])
            )
        print(f"fold {fold + 1} of {folds}", file=sys.stderr)
    return steps


def table(steps: list[Step], by_tool: bool) -> str:
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for step in steps:
        own, wanted, copied = step.likeness, values_of(step.recorded), values_of(nearest(step, steps))
        counts = {key: own[key] for key in ("steps", "exact", "outcomes_right", "values")}
        counts |= {"right": own["code"]["right"] + own["model"]["right"], "by code": own["code"]["right"]}
        counts |= {"copied exactly": wanted == copied, "copied": sum(copied.get(key) == wanted[key] for key in wanted)}
        for name in ["all", "reads" if READS.match(step.tool) else "writes", *[step.tool] * by_tool]:
            groups[name].update(counts)
    shares = {
        "Exact": ("exact", "steps"),
        "Outcome": ("outcomes_right", "steps"),
        "Values": ("right", "values"),
        "By code alone": ("by code", "values"),
        "Nearest: exact": ("copied exactly", "steps"),
        "Nearest: values": ("copied", "values"),
    }
    rows = [["", "Steps", *shares], ["---", *["--:"] * (len(shares) + 1)]]
    for name, own in sorted(groups.items()):
        rows.append(
            [
                name,
                str(own["steps"]),
                *(f"{100 * own[part] / max(own[whole], 1):.1f}" for part, whole in shares.values()),
            ]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("logs", type=Path, nargs="+")
    parser.add_argument("--folds", type=int, help="default: one for each episode")
    parser.add_argument("--state", type=Path)
    parser.add_argument("--from", type=Path, metavar="TOOLS")
    parser.add_argument("--by-tool", action="store_true")
    parser.add_argument("--binary", default="target/release/maskworld")
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    arguments = parser.parse_args(sys.argv[1:end])
    with tempfile.TemporaryDirectory() as folder:
        print(table(held_out_steps(arguments, sys.argv[end + 1 :], Path(folder)), arguments.by_tool))


if __name__ == "__main__":
    main()
