"""Generates episodes of a scenario in a fresh store, and prints the time, the memory and the share of repeated tasks.

    tasks.py retail --episodes 1000 --faults 0.3 --home target/tasks/retail

The store stays in --home. Memory is the peak resident size up to each quarter of the run, which needs Linux.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path


def resident_megabytes(process: int) -> float:
    pages = int(Path(f"/proc/{process}/statm").read_text(encoding="utf-8").split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario")
    parser.add_argument("--episodes", default="1000")
    parser.add_argument("--faults", default="0.3")
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--binary", default="target/release/maskworld")
    options = parser.parse_args()
    if options.home.exists():
        sys.exit(f"{options.home} exists, and a run that goes on from it would not be timed whole")
    environment = os.environ | {"MASKWORLD_HOME": str(options.home)}

    command = [options.binary, "generate", options.scenario, "--episodes", options.episodes, "--faults", options.faults]
    started = time.monotonic()
    memory = []
    with subprocess.Popen([*command, "--json"], env=environment, stdout=subprocess.PIPE) as run:
        while run.poll() is None:
            memory.append(resident_megabytes(run.pid))
            time.sleep(1)
        tally = json.loads(run.communicate()[0])
    minutes = (time.monotonic() - started) / 60

    rows = subprocess.check_output([options.binary, "export", "--format", "native"], env=environment).splitlines()
    archives = [json.loads(row)["archive"] for row in rows]
    tasks = [archive["task"] for archive in archives]
    flaws = Counter(notes["name"] for archive in archives for notes in archive.get("notes", {}).values())
    result = {
        "minutes": round(minutes, 1),
        "megabytes": [round(max(memory[: max(1, len(memory) * quarter // 4)])) for quarter in range(1, 5)],
        "repeated": len(tasks) - len({task["key"] for task in tasks}),
        "flaws": flaws,
    }
    print(json.dumps(tally | result))


if __name__ == "__main__":
    main()
