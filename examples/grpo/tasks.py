"""Writes small scenarios in which an agent must work out one command from a remark, and repeat it after a timeout.

The `things` tasks are about things that no `train` task has. The `wordings` tasks have new remarks too.
"""

import argparse
import json
import random
from pathlib import Path
from typing import Any

MACHINES = (
    ["fan", "radio", "heater", "pump", "oven", "printer", "dryer", "engine"],
    ["kettle", "drill", "mixer", "boiler"],
)
OPENINGS = (
    ["door", "window", "gate", "hatch", "vent", "shutter", "garage", "skylight"],
    ["porthole", "flap", "shed", "trapdoor"],
)
# The last two remarks of each command are held out.
COMMANDS = {
    "start": (MACHINES, "running", ["I need the {} working.", "Why is the {} still idle?", "Time to use the {}.", "The {} should be on.", "Get the {} going.", "I am waiting for the {} to run."]),
    "stop": (MACHINES, "idle", ["The {} is too loud.", "I am done with the {}.", "The {} is wasting power.", "The {} should be off.", "That {} has run long enough.", "The noise of the {} keeps me awake."]),
    "open": (OPENINGS, "open", ["I cannot get through the {}.", "Let some air in by the {}.", "Why is the {} still shut?", "The {} is in my way.", "Let the cat out through the {}.", "I want a breeze from the {}."]),
    "close": (OPENINGS, "closed", ["Rain is coming in at the {}.", "There is a draught from the {}.", "Someone left the {} ajar.", "The {} should be shut.", "Flies are getting in through the {}.", "Seal the {} for the night."]),
}  # fmt: skip
OPPOSITE = {"running": "idle", "idle": "running", "open": "closed", "closed": "open"}
TIMEOUT_SHARE = 0.25


def tool(verb: str, status: str) -> dict[str, Any]:
    fits = f"args.thing in state.things and state.things[args.thing].status in {[status, OPPOSITE[status]]}"
    return {
        "name": verb,
        "command": f"{verb} the {{thing}}",
        "require": [{"check": fits, "error": "impossible", "text": "That cannot be done."}],
        "effects": [{"set": "state.things[args.thing].status", "value": status}],
        "text": "The {{ args.thing }} is {{ state.things[args.thing].status }}.",
    }


def scenario(name: str, remark: str, thing: str, wanted: str, times_out: bool) -> dict[str, Any]:
    return {
        "version": 1,
        "name": name,
        "task": remark.format(thing),
        "state": {"things": {thing: {"status": OPPOSITE[wanted]}}},
        "tools": [tool(verb, status) for verb, (_, status, _) in COMMANDS.items()],
        "directives": ["fail timeout on call 1"] if times_out else [],
        "success": [{"name": f"the {thing} is {wanted}", "check": f"state.things.{thing}.status == '{wanted}'"}],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, dice = parser.parse_args().folder, random.Random(0)
    folder.mkdir(parents=True, exist_ok=True)
    for verb, ((seen, unseen), wanted, remarks) in COMMANDS.items():
        splits = {"train": (seen, remarks[:-2]), "things": (unseen, remarks[:-2]), "wordings": (unseen, remarks[-2:])}
        for split, (things, own) in splits.items():
            for number, (thing, remark) in enumerate((thing, remark) for thing in things for remark in own):
                name = f"{split}-{verb}-{number}"
                task = scenario(name, remark, thing, wanted, dice.random() < TIMEOUT_SHARE)
                (folder / f"{name}.yaml").write_text(json.dumps(task, indent=1))


if __name__ == "__main__":
    main()
