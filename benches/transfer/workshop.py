"""Runs maskworld's own commands: record, tune, eval and serve. What a folder already holds is not made again."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from .environment import RECORDED_STEPS, Split
from .figures import Figure
from .worlds import Copy

RECORDED = ["--filter", "is:recorded"]


@dataclass(frozen=True)
class Workshop:
    binary: str
    folder: Path
    environment: str
    episodes: int
    minutes: float

    def command(self, store: Path, *arguments: object) -> dict[str, Any]:
        return {"args": [self.binary, *map(str, arguments)], "env": os.environ | {"MASKWORLD_HOME": str(store)}}

    def run(self, store: Path, *arguments: object) -> None:
        subprocess.run(**self.command(store, *arguments), stdout=sys.stderr, check=True)

    def store(self, split: Split, episodes: int) -> Path:
        store = self.folder / f"{split.name}-{episodes}"
        if not (store / "recorded").exists():
            if store.exists():
                sys.exit(f"{store} holds a recording that did not finish; delete it")
            environment, agent = (
                shlex.join([sys.executable, "-m", f"{__package__}.lines", part, self.environment])
                for part in ("environment", "agent")
            )
            length = ["--episodes", episodes, "--steps", RECORDED_STEPS, "--seed", split.value]
            self.run(store, "record", "--lines", environment, "--agent", agent, *length)
            (store / "recorded").touch()
        return store

    def adapter(self, objective: str) -> Path:
        adapter = self.folder / f"{objective}-{self.episodes}-episodes-{60 * self.minutes:.0f}s.safetensors"
        if not adapter.exists():
            scenario = adapter.with_suffix(".yaml")
            scenario.unlink(missing_ok=True)
            # The held-out figures come from other seeds, so `tune` need hold out very little.
            options = [
                "--specialise",
                "--objective",
                objective,
                "--minutes",
                self.minutes,
                "--hold-out",
                2,
                "--cases",
                5,
            ]
            self.run(
                self.store(Split.train, self.episodes),
                "tune",
                *RECORDED,
                *options,
                "--out",
                adapter,
                "--write-scenario",
                scenario,
            )
        return adapter

    def scenario(self) -> Path:
        return self.adapter("diffusion").with_suffix(".yaml")

    def ranked(self, policies: list[str], episodes: int) -> dict[str, Figure]:
        """Each policy's value by `rank --logs`, which is given the recordings and the adapter."""
        store, logs = self.store(Split.train, self.episodes), self.folder / f"train-{self.episodes}.jsonl"
        logs.write_bytes(subprocess.check_output(**self.command(store, "export", "--format", "native", *RECORDED)))
        agents = []
        for name in policies:
            program = shlex.join([sys.executable, "-m", f"{__package__}.lines", "policy", self.environment, name])
            agents += ["--agent", f"{name}={program}"]
        options = ["--adapter", self.adapter("diffusion"), "--temperature", 0, "--episodes", episodes, "--json"]
        summary = json.loads(subprocess.check_output(**self.command(store, "rank", "--logs", logs, *agents, *options)))
        figures = {}
        for agent in summary["agents"]:
            value = agent["value"]["value"]
            low, high = agent["value"].get("interval") or (value, value)
            figures[agent["name"]] = Figure(value, low, high, episodes)
        return figures

    def predictions(self, objective: str | None, split: Split, episodes: int) -> dict[int, list[dict[str, Any]]]:
        """For each seed, a case for every step, each from the true history. With no objective, the model is untuned."""
        name = self.adapter(objective).stem if objective else "untuned"
        report = self.folder / f"{name}-{split.name}-{episodes}.json"
        if not report.exists():
            steps = [*RECORDED, "--scenario", self.scenario()]
            model = ["--adapter", self.adapter(objective)] if objective else []
            every = ["--repeats", "--cases", episodes * RECORDED_STEPS, "--temperature", 0]
            self.run(self.store(split, episodes), "eval", *steps, *model, *every, "--out", report)
        cases = iter(sorted(json.loads(report.read_text(encoding="utf-8"))["cases"], key=lambda case: case["number"]))
        return {seed: list(islice(cases, RECORDED_STEPS)) for seed in split.seeds(episodes)}

    @contextmanager
    def copy(self, objective: str) -> Iterator[Copy]:
        adapter = self.adapter(objective)
        options = ["--adapter", adapter, "--temperature", 0, "--port", 0, "--json"]
        command = self.command(self.folder / "served", "serve", adapter.with_suffix(".yaml"), *options)
        with subprocess.Popen(**command, stdout=subprocess.PIPE) as server:
            try:
                if not (line := server.stdout and server.stdout.readline()):
                    sys.exit("the server did not start")
                yield Copy(json.loads(line)["url"])
            finally:
                server.terminate()
