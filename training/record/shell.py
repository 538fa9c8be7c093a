"""A real bash on small invented file trees.

Each episode runs in namespaces of its own, where a scratch folder stands at the invented working directory, under an
invented user and host name, with no network.
"""

import os
import random
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from . import words
from .episode import Episode, Json, Settings, Step
from .shell_commands import Commands

STEPS = 850
REPLY_LETTERS = 420
END_OF_STEP = "\x1e"


@dataclass
class Repository:
    branch: str
    commits: list[str]
    modified: list[str]
    untracked: list[str]


@dataclass
class Machine:
    user: str
    hostname: str
    cwd: str
    files: dict[str, str]
    timestamp: int
    git: Repository | None


def record(settings: Settings) -> Iterator[Episode]:
    rng = settings.rng
    while True:
        machine = invent_machine(rng)
        commands, independent = Commands(rng, machine.files), rng.random() < 0.55
        if machine.git:
            script = commands.git_reads() if independent else commands.git_chain()
        else:
            script = list(dict.fromkeys(commands.read() for _ in range(9))) if independent else commands.chain()
        steps = run(machine, script)
        if independent:
            steps = [step for step in steps if len(step.reply) <= REPLY_LETTERS]
        for step in steps[:-1]:
            # Silence is soon learned.
            step.history_only = step.reply == "" and rng.random() < 0.4
        name = rng.choice(["terminal", "shell", "bash", "linux", "server", "workstation"])
        yield Episode(name, steps, state=state_of(machine, rng), domain="terminal", independent=independent)


def invent_machine(rng: random.Random) -> Machine:
    user, project = rng.choice(words.USERS), rng.choice([words.project(rng), rng.choice(words.TOPICS), "project"])
    cwd = rng.choice([f"/home/{user}", f"/home/{user}/{project}", f"/home/{user}/{project}", f"/srv/{project}"])
    files, git = words.file_tree(rng, rng.choice([2, 3, 3, 3, 4, 4, 5])), None
    if rng.random() < 0.12:
        changed = rng.sample([path for path in files if "/" not in path], 1)
        modified, untracked = rng.choice([([], []), (changed, []), ([], changed)])
        commits = ["initial commit", *rng.sample(words.CHORES, rng.randint(0, 2))]
        git = Repository(rng.choice(["main", "main", "master", "develop"]), commits, modified, untracked)
    return Machine(user, rng.choice(words.HOSTS), cwd, files, int(words.moment(rng).timestamp()), git)


def state_of(machine: Machine, rng: random.Random) -> Json:
    """The machine in one of the layouts that scenarios use."""
    files: Json = machine.files
    absolute = {f"{machine.cwd}/{path}": contents for path, contents in machine.files.items()}
    layout = rng.choices(["relative", "absolute", "lines", "nested"], weights=[62, 14, 12, 12])[0]
    if layout == "absolute":
        files = absolute
    elif layout == "lines":
        files = {path: {"owner": machine.user, "lines": contents.splitlines()} for path, contents in absolute.items()}
    elif layout == "nested":
        files = {}
        for path, contents in machine.files.items():
            folder, _, name = path.rpartition("/")
            (files.setdefault(folder, {}) if folder else files)[name] = contents
    state = {"user": machine.user, "hostname": machine.hostname, "cwd": machine.cwd, "files": files}
    if machine.git:
        state["git"] = {key: value for key, value in vars(machine.git).items() if value}
    return state


def git_setup(git: Repository) -> list[str]:
    lines = [f"git init -q -b {git.branch}", "git add -A", *(f"git rm -q --cached {path}" for path in git.untracked)]
    for path in git.modified:
        lines.append(f"git update-index --cacheinfo 100644,$(echo draft | git hash-object -w --stdin),{path}")
    return lines + [f"git commit -q --allow-empty -m {shlex.quote(message)}" for message in git.commits]


def run(machine: Machine, commands: list[str]) -> list[Step]:
    lines = ["umask 022", f"cd {machine.cwd} || exit 1", *(git_setup(machine.git) if machine.git else [])]
    for command in commands:
        lines.append(f"find {machine.cwd}/.. -name .git -prune -o -exec touch -d @{machine.timestamp} {{}} +")
        lines.append(f"eval {shlex.quote(command)} 2>&1; printf '{END_OF_STEP}%s{END_OF_STEP}' $?")
    parts = run_isolated(machine, "\n".join(lines)).split(END_OF_STEP)

    steps = []
    for command, output, status in zip(commands, parts[:-1:2], parts[1::2], strict=True):
        # An interactive shell gives no line numbers.
        reply = re.sub(r"^bash: line \d+: ", "bash: ", output, flags=re.MULTILINE)
        reply = reply.replace("Stopping at filesystem boundary (GIT_DISCOVERY_ACROSS_FILESYSTEM not set).\n", "")
        failed = status != "0"
        steps.append(Step(command, f"{reply}[exit status {status}]" if failed else reply.removesuffix("\n"), failed))
    return steps


def run_isolated(machine: Machine, script: str) -> str:
    user, top = machine.user, Path(machine.cwd).parts[1]
    environment = {
        "PATH": "/usr/bin:/bin:/usr/local/bin",
        "HOME": f"/home/{user}",
        "USER": user,
        "SHELL": "/bin/bash",
        "LC_ALL": "C",
        "TZ": "UTC",
        # GNU ls would print a year, as for any old file.
        "TIME_STYLE": "+%b %e %H:%M",
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_DISCOVERY_ACROSS_FILESYSTEM": "1",
    }
    for role in ("AUTHOR", "COMMITTER"):
        environment[f"GIT_{role}_NAME"] = user
        environment[f"GIT_{role}_EMAIL"] = f"{user}@example.com"
        environment[f"GIT_{role}_DATE"] = f"{machine.timestamp} +0000"

    with tempfile.TemporaryDirectory() as scratch:
        for path, contents in machine.files.items():
            file = Path(f"{scratch}{machine.cwd}/{path}")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(contents)
        Path(scratch, "passwd").write_text(f"{user}:x:1000:1000::/home/{user}:/bin/bash\n")
        Path(scratch, "group").write_text(f"{user}:x:1000:\n")
        setup = [
            f"hostname {machine.hostname}",
            f"mount --bind {scratch}/passwd /etc/passwd",
            f"mount --bind {scratch}/group /etc/group",
            f"mount --bind {scratch}/{top} /{top}",
            'exec unshare --map-user=1000 --map-group=1000 bash --norc -c "$0" bash',
        ]
        namespaces = ["unshare", "--map-root-user", "--mount", "--uts", "--net"]
        return subprocess.run(
            [*namespaces, "sh", "-ec", "\n".join(setup), script],
            env=environment,
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
            timeout=60,
        ).stdout
