"""Runs commands in maskworld's shell and in real bash, on the same files, and counts the replies that are the same.

    against_bash.py --suite benches/suites/test/shell.yaml
    against_bash.py --logs swe-agent.traj mini-swe-agent.json

Real bash runs under bubblewrap, with no network and nothing of the host's to write to. Times and commit hashes are set
aside, and so is the order of what `find` and `grep -r` print.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

END = "\x1e"
VARYING = re.compile(
    r"[A-Z][a-z]{2} +\d+ \d\d:\d\d(:\d\d \d{4})?|\b[0-9a-f]{40}\b|(?<![.\w])[0-9a-f]{7}(?![.\w])|line \d+: "
)
UNORDERED = re.compile(r"\bfind |\bdu |grep -\w*[rR]")
SHELL_TOOLS = {"bash": "command", "execute_bash": "command", "bash_command": "keystrokes"}
# SWE-agent's own commands, which no shell has.
NOT_SHELL = re.compile(r"(open|goto|create|edit|submit|find_file|search_dir|search_file|scroll_up|scroll_down)\b")
SOURCE_FILE = re.compile(r"(?<![\w*/.-])[\w/.-]*\w\.(?:py|txt|md|rst|cfg|toml)\b")
# A log does not hold its repository, so each file that it names has this text.
STAND_IN = "".join(f"def step_{number}(value):\n    return value + {number}\n\n\n" for number in range(120))
# As root, so that both sides give the same owners.
IDENTITY = {"GIT_AUTHOR_NAME": "root", "GIT_AUTHOR_EMAIL": "root@localhost"}
IDENTITY |= {"GIT_COMMITTER_NAME": "root", "GIT_COMMITTER_EMAIL": "root@localhost"}


@dataclass
class Session:
    cwd: str
    files: dict[str, str]
    commands: list[str]
    is_repository: bool = False
    # How many of the commands only set the scene.
    history: int = 0


def in_bash(session: Session) -> list[str]:
    with tempfile.TemporaryDirectory() as root:
        Path(root, session.cwd.lstrip("/")).mkdir(parents=True)
        Path(root, "tmp").mkdir(exist_ok=True)
        for name, text in session.files.items():
            path = Path(root, os.path.normpath(PurePosixPath(session.cwd, name)).lstrip("/"))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        sandbox = ["bwrap", "--unshare-all", "--die-with-parent", "--uid", "0", "--gid", "0", "--bind", root, "/"]
        for folder in ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/passwd", "/etc/group"]:
            sandbox += ["--ro-bind-try", folder, folder]
        script = ["exec 2>&1", 'python() { python3 -u "$@"; }']
        if session.is_repository:
            script.append("git init -qb main && git add . && git commit -q --allow-empty -m 'Initial commit'")
        for number in range(len(session.commands)):
            script.append(f'eval "${{{number + 1}}}" </dev/null; printf "{END}%s{END}" $?')
        ran = subprocess.run(
            [
                *sandbox,
                "--dev",
                "/dev",
                "--chdir",
                session.cwd,
                "bash",
                "-c",
                "\n".join(script),
                "bash",
                *session.commands,
            ],
            env={"PATH": "/usr/bin:/bin", "LC_ALL": "C", "HOME": "/root", "PYTHONDONTWRITEBYTECODE": "1", **IDENTITY},
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
    parts = ran.stdout.split(END)
    replies = []
    for text, status in zip(parts[0::2], parts[1::2], strict=False):
        lines = [
            text.removesuffix("\n").replace("bash: eval: ", "bash: "),
            f"[exit status {status}]" if status != "0" else "",
        ]
        replies.append("\n".join(line for line in lines if line))
    assert len(replies) == len(session.commands), ran.stdout + ran.stderr
    return replies


def in_maskworld(session: Session, binary: str) -> list[dict[str, Any]]:
    state: dict[str, Any] = {"cwd": session.cwd, "files": session.files}
    if session.is_repository:
        state["git"] = {"commits": [{"message": "Initial commit"}]}
    scenario = {
        "version": 4,
        "name": "x",
        "domain": "terminal",
        "shell": {"user": "root", "programs": []},
        "state": state,
    }
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        json.dump(scenario, file)
        file.flush()
        actions = [
            f"--action={json.dumps({'name': 'bash', 'arguments': {'command': line}})}" for line in session.commands
        ]
        ran = subprocess.run(
            [binary, "run", file.name, "--grounding=state", "--json", *actions], stdout=subprocess.PIPE, check=True
        )
    return [json.loads(line) for line in ran.stdout.splitlines()]


def of_suite(path: Path) -> Iterator[Session]:
    for environment in yaml.safe_load(path.read_text())["environments"]:
        state = environment["scenario"]["state"]
        history = [turn["call"] for turn in environment["history"]]
        for case in environment["cases"]:
            yield Session(state["cwd"], state["files"], [*history, case["call"]], history=len(history))


def commands_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(action := value.get("action"), dict):
        line = action.get("command") or action["arguments"].get(SHELL_TOOLS.get(action["name"]), "")
        if line.strip() and not NOT_SHELL.match(line):
            yield line.strip()
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from commands_in(inner)


def of_logs(paths: list[Path], binary: str) -> Iterator[Session]:
    with tempfile.TemporaryDirectory() as home:
        variables = {**os.environ, "MASKWORLD_HOME": home}
        subprocess.run([binary, "import", *paths], env=variables, capture_output=True, check=True)
        export = subprocess.run(
            [binary, "export", "--format=native", "--all"], env=variables, capture_output=True, check=True
        )
    for line in export.stdout.splitlines():
        commands = list(commands_in(json.loads(line)))
        names = {name for command in commands for name in SOURCE_FILE.findall(command) if ".." not in name}
        if commands:
            files = {os.path.normpath(PurePosixPath("/testbed", name)): STAND_IN for name in sorted(names)}
            yield Session(
                "/testbed", {name: text for name, text in files.items() if not name.startswith("/usr")}, commands, True
            )


def comparable(command: str, reply: str) -> list[str]:
    lines = VARYING.sub("", reply).split("\n")
    return sorted(lines) if UNORDERED.search(command) else lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--suite", type=Path)
    source.add_argument("--logs", type=Path, nargs="+")
    parser.add_argument("--binary", default="target/release/maskworld")
    arguments = parser.parse_args()
    total = executed = agreed = played = 0
    seconds = 0.0
    for session in of_suite(arguments.suite) if arguments.suite else of_logs(arguments.logs, arguments.binary):
        started = time.perf_counter()
        lines = in_maskworld(session, arguments.binary)
        seconds += time.perf_counter() - started
        played += len(lines)
        for command, ours, real in list(zip(session.commands, lines, in_bash(session), strict=True))[session.history :]:
            if "command not found" in real and "command not found" not in ours["observation"]:
                print(f"left out, since this machine lacks the program: {command[:100]!r}")
                continue
            total += 1
            if not ours["checked"] or "command not found" in ours["observation"]:
                print(f"not executed: {command[:100]!r}")
                continue
            executed += 1
            if comparable(command, ours["observation"]) == comparable(command, real):
                agreed += 1
            else:
                print(f"differs: {command[:200]!r}\n  bash: {real[:400]!r}\n  ours: {ours['observation'][:400]!r}")
    print(f"{total} commands, {executed} executed, {agreed} of those as in bash")
    print(f"{1000 * seconds / played:.1f} ms a command, with the program's start")


if __name__ == "__main__":
    main()
