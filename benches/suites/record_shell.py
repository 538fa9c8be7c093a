"""Writes the shell suites. The file trees and commands are model-written; the checks come from running them in bash.

Usage: record_shell.py
"""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

HEADING = """\
# Everyday commands on a given file tree, written by record_shell.py from what bash really printed. A reply must have
# the real outcome and the real output's words, in order, and no other word of the tree.
"""
WORD = re.compile(r"[A-Za-z0-9_]+")
# A folder's entries come in no set order from these.
UNORDERED = ("find ", "grep -r")
# The wording that an error shares with any good imitation of it.
REASONS = re.compile(r"No such file|not found|Is a directory|Not a directory|File exists|not empty|not a git repo")


@dataclass
class Tree:
    name: str
    files: dict[str, str]
    # A line each. Those before ` ;; ` are run first, and given to the model as history.
    commands: str


DEV = [
    Tree(
        "quarry",
        {
            "loads.csv": "truck,stone,tonnes\nT4,granite,18\nT9,slate,22\nT2,granite,27\n",
            "crew.txt": "Petra\nAlun\nMoses\n",
            "permits/blasting.txt": "Valid until October\n",
        },
        """ls
        cat crew.txt
        tail -n 1 loads.csv
        grep slate loads.csv
        wc -l crew.txt
        sort crew.txt
        cat invoices.txt
        rmdir permits
        echo gates shut
        rm crew.txt ;; ls""",
    ),
    Tree(
        "laundry",
        {
            "prices.txt": "shirt 3\nduvet 14\nsuit 11\n",
            "machines/washer.log": "07:10 started\n07:55 finished\n08:20 jammed\n",
            "machines/dryer.log": "08:00 started\n",
        },
        """ls machines
        head -n 2 prices.txt
        grep -c started machines/washer.log
        cut -d' ' -f1 prices.txt
        find . -name '*.log'
        mkdir machines
        cd receipts
        touch rota.txt
        cat machines/dryer.log
        echo 'coat 9' >> prices.txt ;; cat prices.txt""",
    ),
]

TEST = [
    Tree(
        "observatory",
        {
            "targets.txt": "Vega\nAltair\nDeneb\nRigel\nMizar\n",
            "README.md": "# Night log\nClose the dome before dawn.\n",
            "logs/dome.log": "INFO shutter opened\nWARN humidity rising\nERROR motor stalled\nINFO shutter closed\n",
            "logs/camera.log": "INFO cooling started\nERROR sensor timeout\n",
            "config/mount.ini": "latitude=28\nspeed=4\npark=north\n",
        },
        """ls
        ls logs
        cat README.md
        cat config/mount.ini
        head -n 2 targets.txt
        tail -n 1 logs/dome.log
        grep ERROR logs/dome.log
        grep -c INFO logs/dome.log
        grep -r timeout logs
        wc -l targets.txt
        sort targets.txt
        find . -name '*.log'
        echo clear skies
        cat logs/guider.log
        cd archive
        rm logs
        mkdir frames
        mkdir frames ;; ls
        rm targets.txt ;; cat targets.txt
        echo Spica >> targets.txt ;; tail -n 2 targets.txt""",
    ),
    Tree(
        "bakery",
        {
            "orders.csv": "customer,item,count\nHugo,baguette,12\nWren,croissant,30\nIsla,baguette,5\n",
            "recipes/rye.txt": "flour 500g\nwater 380g\nsalt 10g\n",
            "recipes/brioche.txt": "flour 400g\nbutter 200g\neggs 4\nsugar 50g\n",
            ".env": "OVEN_TEMP=230\n",
            "staff.txt": "Noor\nBea\nCarlos\n",
        },
        """ls -a
        ls recipes
        cat recipes/rye.txt
        cat .env
        head -1 orders.csv
        tail -2 recipes/brioche.txt
        grep baguette orders.csv
        grep -l butter recipes/rye.txt recipes/brioche.txt
        cut -d, -f1 orders.csv
        wc -l recipes/brioche.txt
        sort -r staff.txt
        cat staff.txt | tr a-z A-Z
        ls invoices
        cat recipes
        mkdir recipes
        bakectl status
        cp staff.txt rota.txt
        cp staff.txt rota.txt ;; cat rota.txt
        mv orders.csv done.csv ;; ls
        touch recipes/scone.txt ;; ls recipes""",
    ),
    Tree(
        "ferry",
        {
            "timetable.txt": "0715 Oban\n0930 Mull\n1245 Iona\n1600 Tiree\n",
            "fares.json": '{"adult": 8, "child": 4, "car": 35}\n',
            "crew/deck.txt": "Ewan\nMorag\nFinlay\n",
            "crew/engine.txt": "Ishbel\nDougal\n",
            "scripts/horn.sh": "#!/bin/sh\necho toot\n",
        },
        """ls crew
        ls *.txt
        cat fares.json
        cat crew/deck.txt crew/engine.txt
        head -n 3 timetable.txt
        sed -n 2p timetable.txt
        grep Iona timetable.txt
        grep -v Morag crew/deck.txt
        grep -n Tiree timetable.txt
        awk '{print $2}' timetable.txt
        cat crew/engine.txt | wc -l
        find crew -type f
        sh scripts/horn.sh
        basename crew/deck.txt
        head manifest.txt
        rmdir crew
        cd fares.json
        rm scripts/horn.sh
        rm -r scripts ;; ls
        echo cancelled > timetable.txt ;; cat timetable.txt""",
    ),
    Tree(
        "kennel",
        {
            "dogs.csv": "name,breed,run\nJuno,collie,3\nBasil,beagle,7\nPixel,poodle,1\nOtto,beagle,5\n",
            "feeding.txt": "kibble\nkibble\nraw\ntinned\ntinned\n",
            "notes/juno.md": "Afraid of thunder.\nLoves tennis balls.\n",
            "notes/basil.md": "Needs ear drops twice daily.\n",
            "weights.txt": "19\n11\n6\n14\n",
        },
        """ls -1
        ls notes/
        cat notes/basil.md
        tail -n 2 dogs.csv
        head -n 1 notes/juno.md
        grep -i THUNDER notes/juno.md
        grep -c beagle dogs.csv
        uniq feeding.txt
        sort -n weights.txt
        cut -d, -f2 dogs.csv
        wc -w notes/basil.md
        find . -name '*.md'
        test -f dogs.csv && echo present
        echo $((6 * 7))
        cat notes/otto.md
        cp vaccines.csv backup.csv
        git status
        touch visitors.txt
        mv notes/juno.md notes/pixel.md ;; cat notes/pixel.md
        rm notes/basil.md ;; ls notes""",
    ),
    Tree(
        "winery",
        {
            "cellar/reds.txt": "Syrah 2018\nMerlot 2020\nGamay 2021\n",
            "cellar/whites.txt": "Riesling 2022\nViognier 2020\n",
            "tanks.yaml": "capacity: 5000\nsensor: thermo\nalarm: false\n",
            "src/brix.py": "import math\n# TODO calibrate\nprint(24)\n",
            "VERSION": "3.8.1\n",
        },
        """ls cellar src
        ls cellar
        cat VERSION
        cat tanks.yaml
        tac cellar/reds.txt
        tail -1 cellar/whites.txt
        grep 2020 cellar/reds.txt
        grep -rn TODO src
        sed 's/false/true/' tanks.yaml
        sort cellar/reds.txt | head -n 1
        ls cellar | wc -l
        find . -name '*.py'
        dirname cellar/reds.txt
        seq 3
        wc -l cellar/roses.txt
        mv barrels.txt cellar
        rm labels.pdf
        mkdir -p exports/spring
        echo 4.0.0 > VERSION ;; cat VERSION
        cd cellar ;; ls""",
    ),
]


def run(tree: Tree, commands: list[str]) -> subprocess.CompletedProcess[str]:
    """Runs the commands in one shell, in a fresh copy of the tree."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in tree.files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        variables = {"PATH": os.environ["PATH"], "LC_ALL": "C", "GIT_CEILING_DIRECTORIES": str(Path(folder).parent)}
        script = "\n".join(commands)
        return subprocess.run(
            ["bash", "-c", script], cwd=folder, env=variables, capture_output=True, text=True, check=False
        )


def checks(tree: Tree, command: str, real: subprocess.CompletedProcess[str]) -> list[dict[str, str]]:
    if real.returncode != 0:
        reason = REASONS.search(real.stderr)
        assert reason, f"{command}: {real.stderr}"
        return [{"matches": f"(?i){reason[0]}"}]
    words = WORD.findall(real.stdout)
    if not words:
        return [{"matches": r"^\s*(\[exit status 0\])?$"}]
    bounded = [rf"\b{word}\b" for word in words]
    wanted = list(dict.fromkeys(bounded)) if command.startswith(UNORDERED) else ["(?s)" + ".*".join(bounded)]
    others = {word for pair in tree.files.items() for word in WORD.findall(" ".join(pair))} - set(words)
    return [*({"matches": pattern} for pattern in wanted), {"lacks": rf"\b({'|'.join(sorted(others))})\b"}]


def environments(tree: Tree) -> list[dict[str, Any]]:
    """One for each history that the tree's commands start from."""
    cases: dict[tuple[str, ...], list[dict[str, Any]]] = {}
    for line in tree.commands.splitlines():
        *before, command = line.strip().split(" ;; ")
        real = run(tree, [*before, command])
        case = {"call": command, "outcome": "error" if real.returncode else "ok", "text": checks(tree, command, real)}
        cases.setdefault(tuple(before), []).append(case)
    scenario = {
        "name": tree.name,
        "domain": "terminal",
        "state": {"user": "sam", "cwd": f"/home/sam/{tree.name}", "files": tree.files},
        # With no tool at all, only a model tuned on transcripts would be asked, and the baselines would score nothing.
        "tools": [{"name": "bash", "command": "{line}", "let": {"tree": "state.files"}}],
    }
    return [
        {
            "scenario": scenario,
            "history": [{"call": command, "reply": run(tree, [command]).stdout} for command in before],
            "cases": own,
        }
        for before, own in cases.items()
    ]


def on_one_line(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """PyYAML would spread a file's text over twice its lines."""
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style='"' if "\n" in text else None)


def main() -> None:
    yaml.SafeDumper.add_representer(str, on_one_line)
    for split, trees in [("dev", DEV), ("test", TEST)]:
        suite = {"version": 1, "name": "shell", "environments": [own for tree in trees for own in environments(tree)]}
        text = yaml.safe_dump(suite, sort_keys=False, width=10_000, default_flow_style=None)
        (Path(__file__).parent / split / "shell.yaml").write_text(HEADING + text)


if __name__ == "__main__":
    main()
