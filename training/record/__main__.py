"""Writes each source's episodes to OUT/SOURCE.jsonl."""

import argparse
import importlib
import json
import random
import sys
from contextlib import closing
from pathlib import Path

from . import reserved
from .episode import Settings

RECORDED = ["shell", "bfcl", "aws_mocks", "aws_creates", "aws_examples", "github", "games", "mcp_servers"]
COMPOSED = ["rule_pairs", "steering", "facts", "aws_reads"]
SOURCES = RECORDED + COMPOSED


def write(source: str, settings: Settings, scale: float, out: Path) -> None:
    # Imported only when asked for, so that one source needs only its own packages.
    recorder = importlib.import_module(f".{source}", __package__)
    lines, steps, withheld = [], 0, 0
    with closing(recorder.record(settings)) as episodes:
        for episode in episodes:
            line = json.dumps(episode.to_json(), ensure_ascii=False, allow_nan=False)
            if reserved.TOPICS.search(line):
                withheld += 1
            elif episode.taught_steps():
                lines.append(f"{line}\n")
                steps += episode.taught_steps()
            if steps >= recorder.STEPS * scale:
                break
    (out / f"{source}.jsonl").write_text("".join(lines), encoding="utf-8")
    print(f"{source}: {len(lines)} episodes, {steps} steps; {withheld} left out for a reserved topic", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m record", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--only", nargs="+", choices=SOURCES, default=SOURCES)
    parser.add_argument("--node-modules", type=Path, default=Path("node_modules"), help="where npm put its packages")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of steps from each source")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for source in arguments.only:
        settings = Settings(random.Random(f"{arguments.seed} {source}"), arguments.node_modules.resolve())
        write(source, settings, arguments.scale, arguments.out)


if __name__ == "__main__":
    main()
