"""Runs one system on the suites and logs, and prints a table of every system whose reports are in the folder.

    fidelity.py default --logs airline.json agentdojo.jsonl
    fidelity.py prompted --cases 20 -- --model large --adapter none
    fidelity.py

Whatever follows `--` goes to `maskworld eval`. Each test leaves a report, and its replies as text, in FOLDER/SPLIT/NAME.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

SUITES = Path(__file__).parent / "suites"
# The figures that the table gives for each test. Any other test is a log.
CHECKED = {
    "invented": ["passed"],
    "directives": ["passed"],
    "later-pins": ["passed"],
    "rule-pairs": ["both"],
    "shell": ["passed"],
    "memory": ["passed", "guessed"],
}
GENERATED = {"reads": ["exact"], "writes": ["exact"], "pinned": ["complied"]}
# Generated cases differ only by their seed.
SEEDS = {"test": 0, "dev": 77}
LOOK_UPS = {"look-ups": ["exact"]}
FIGURES = CHECKED | GENERATED | LOOK_UPS
LOG_FIGURES = ["values", "rouge_l"]
OPEN_TEXT, COPYING = ["invented", "directives"], ["reads", "look-ups"]

Group = dict[str, Any]


def tests(arguments: argparse.Namespace) -> dict[str, list[str]]:
    """Each test's arguments to `maskworld eval`."""
    chosen = {}
    for name in CHECKED:
        cases = -(-arguments.cases // 2) if name == "rule-pairs" else arguments.cases
        chosen[name] = ["--checks", str(SUITES / arguments.split / f"{name}.yaml"), "--cases", str(cases)]
    long = ["--cases", str(arguments.long_cases or arguments.cases)]
    seed = ["--seed", str(SEEDS[arguments.split])]
    chosen |= {name: ["--suite", name, *long, *seed] for name in GENERATED}
    if arguments.look_ups:
        chosen["look-ups"] = ["--scenario", str(arguments.look_ups), "--suite", "look-ups", *long]
    chosen |= {log.stem: [str(log), *long] for log in arguments.logs}
    if unknown := set(arguments.only) - set(chosen):
        sys.exit(f"no test is named {', '.join(sorted(unknown))}; there are {', '.join(chosen)}")
    return {name: own for name, own in chosen.items() if name in arguments.only or not arguments.only}


def cell(estimate: dict[str, Any] | None) -> str:
    if estimate is None:
        return "-"
    interval = "-".join(f"{100 * end:.0f}" for end in estimate.get("interval") or [])
    return f"{100 * estimate['value']:.0f} ({interval + ', ' if interval else ''}n={estimate['cases']})"


def tokens_per_pass(reports: dict[str, Any], names: list[str]) -> str:
    cases = [case for name in names if name in reports for case in reports[name]["cases"]]
    passes = sum(case["steps"] for case in cases)
    return f"{sum(case['tokens'] for case in cases) / passes:.1f}" if passes else "-"


def table(folder: Path) -> str:
    systems = {
        system.name: {file.stem: json.loads(file.read_text()) for file in system.glob("*.json")}
        for system in sorted(folder.glob("*/"))
    }
    found = {name for reports in systems.values() for name in reports}
    rows = [["Test", "Figure", *systems, "Copy baseline"], ["---", "---", *["--:"] * (len(systems) + 1)]]
    for name in [name for name in FIGURES if name in found] + sorted(found - set(FIGURES)):
        # A run that was stopped before its first case has no group.
        groups: list[Group] = [next(iter(own.get(name, {}).get("groups", [])), {}) for own in systems.values()]
        largest = max(groups, key=lambda group: group.get("cases", 0))
        for figure in FIGURES.get(name, LOG_FIGURES):
            estimates = [group.get("model", {}).get(figure) for group in groups]
            rows.append([name, figure, *map(cell, estimates), cell(largest.get("baseline", {}).get(figure))])
    for label, names in [("open text", OPEN_TEXT), ("copying", COPYING)]:
        rows.append([label, "tokens a pass", *(tokens_per_pass(own, names) for own in systems.values()), "-"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name", nargs="?", help="of the system's column; leave it out only to print the table")
    parser.add_argument("--split", choices=SEEDS, default="test")
    parser.add_argument("--cases", type=int, default=100, help="in each test, at most")
    parser.add_argument("--long-cases", type=int, help="the same for logs, look-ups and generated suites")
    parser.add_argument("--logs", type=Path, nargs="+", default=[])
    parser.add_argument("--look-ups", type=Path, metavar="SCENARIO", help="also ask for this scenario's records")
    parser.add_argument("--only", type=lambda text: text.split(","), default=[], metavar="TEST,...")
    parser.add_argument("--folder", type=Path, default=Path("target/fidelity"))
    parser.add_argument("--binary", default="target/release/maskworld")
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    arguments, model = parser.parse_args(sys.argv[1:end]), sys.argv[end + 1 :]

    folder, failed = arguments.folder / arguments.split, []
    for name, own in tests(arguments).items() if arguments.name else []:
        report = folder / arguments.name / f"{name}.json"
        report.parent.mkdir(parents=True, exist_ok=True)
        # A run that fails must not leave an earlier one's figures in the table.
        report.unlink(missing_ok=True)
        files = ["--out", str(report), "--replies", str(report.with_suffix(".txt"))]
        if subprocess.run([arguments.binary, "eval", *own, *files, *model], stdout=sys.stderr, check=False).returncode:
            failed.append(name)
    print(table(folder))
    if failed:
        sys.exit(f"did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()
