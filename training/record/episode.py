"""The episode format that `maskworld corpus --episodes` reads."""

import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FORMAT_VERSION = 1

Json = Any


@dataclass(frozen=True)
class Settings:
    rng: random.Random
    node_modules: Path


@dataclass
class Step:
    call: Json
    reply: Json
    failed: bool = False
    history_only: bool = False
    # Further keys of the format, such as `steer` and `check`.
    extras: dict[str, Json] = field(default_factory=dict)

    def to_json(self) -> dict[str, Json]:
        fields = {"call": self.call, "reply": self.reply, **self.extras}
        if self.failed:
            fields["outcome"] = "error"
        if self.history_only:
            fields["history"] = True
        return fields


@dataclass
class Episode:
    name: str
    steps: list[Step] = field(default_factory=list)
    tools: dict[str, str] = field(default_factory=dict)
    state: Json = None
    domain: str | None = None
    task: str | None = None
    rules: list[str] = field(default_factory=list)
    independent: bool = False

    def taught_steps(self) -> int:
        return sum(not step.history_only for step in self.steps)

    def to_json(self) -> dict[str, Json]:
        fields = {
            "version": FORMAT_VERSION,
            "name": self.name,
            "domain": self.domain,
            "task": self.task,
            "rules": self.rules,
            "state": self.state,
            "tools": self.tools,
            "episodes": "independent" if self.independent else None,
            "steps": [step.to_json() for step in self.steps],
        }
        return {key: value for key, value in fields.items() if value}


def tool_call(name: str, arguments: dict[str, Json]) -> Json:
    return {"name": name, "arguments": arguments}


def error_reply(code: str, message: str, status: int) -> Json:
    return {"error": {"code": code, "message": message, "status": status}}
