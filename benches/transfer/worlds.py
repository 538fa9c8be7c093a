"""Where an episode can be played: the real environment, its learned copy, or the nearest logged reply."""

import json
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from typing import Any, TypeVar
from urllib.request import Request, urlopen

from .environment import Environment, Step

Job = TypeVar("Job")
Result = TypeVar("Result")
# An action and its reply.
Exchange = tuple[str, str]

# As many episodes as share one pass of the model.
LANES = 8


@dataclass(frozen=True)
class Task:
    seed: int
    prompt: str


@dataclass(frozen=True)
class Timeouts:
    """A share of the calls of some tools time out, and have no effect."""

    tools: tuple[str, ...]
    percent: int


class World(ABC):
    @abstractmethod
    def episode(self, task: Task, seed: int = 0, timeouts: Timeouts | None = None) -> AbstractContextManager[Step]: ...

    def each(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
        return [work(job) for job in jobs]


class Real(World):
    def __init__(self, environment: Environment) -> None:
        self.environment = environment

    def task(self, seed: int) -> Task:
        return Task(seed, self.environment.reset(seed))

    def recording(self, task: Task) -> list[Exchange]:
        """The episode that `maskworld record` stores for this seed."""
        with self.episode(task) as step:
            return [(action, step(action)) for action in self.environment.wandering(task.prompt, task.seed)]

    @contextmanager
    def episode(self, task: Task, seed: int = 0, timeouts: Timeouts | None = None) -> Iterator[Step]:
        self.environment.reset(task.seed)
        rng = random.Random(f"{task.seed} {seed}")

        def step(action: str) -> str:
            is_exposed = timeouts and any(fnmatch(verb(action), pattern) for pattern in timeouts.tools)
            if timeouts and is_exposed and 100 * rng.random() < timeouts.percent:
                return "TimeoutError: the request timed out"
            return self.environment.step(action).text

        yield step


def verb(action: str) -> str:
    return re.split(r"[ (]", action)[0]


def cues(before: str | None, action: str) -> set[str]:
    def words(text: str) -> list[str]:
        return re.findall(r"[^\W_]+", text.lower())

    return {*words(action), *(["<"] if before is None else [f"<{word}" for word in words(before)])}


class Nearest(World):
    """The rule of `maskworld rank --nearest`: the logged call that shares most words with this one and the reply before it."""

    def __init__(self, recordings: list[list[Exchange]]) -> None:
        self.logged = [
            (verb(action), cues(own[index - 1][1] if index else None, action), reply)
            for own in recordings
            for index, (action, reply) in enumerate(own)
        ]

    def reply(self, before: str | None, action: str) -> str:
        wanted = cues(before, action)
        alike = [
            (len(own & wanted) / len(own | wanted), reply) for name, own, reply in self.logged if name == verb(action)
        ]
        return max(reversed(alike), key=lambda scored: scored[0], default=(0, "error: the logs hold no such call"))[1]

    @contextmanager
    def episode(self, task: Task, seed: int = 0, timeouts: Timeouts | None = None) -> Iterator[Step]:
        if timeouts:
            raise ValueError("logged replies take no faults")
        replies: list[str] = []

        def step(action: str) -> str:
            replies.append(self.reply(replies[-1] if replies else None, action))
            return replies[-1]

        yield step


class Copy(World):
    """A client of `maskworld serve`, which serves the stand-in that `maskworld tune` wrote."""

    def __init__(self, url: str) -> None:
        self.url = url
        # The same start and calls give the same replies, so an episode that has been played needs no model.
        self.replies: dict[tuple[str, ...], str] = {}

    def post(self, route: str, body: dict[str, Any]) -> Any:
        with urlopen(Request(self.url + route, json.dumps(body).encode()), timeout=600) as answer:
            return json.load(answer)

    def each(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
        with ThreadPoolExecutor(LANES) as pool:
            return list(pool.map(work, jobs))

    @contextmanager
    def episode(self, task: Task, seed: int = 0, timeouts: Timeouts | None = None) -> Iterator[Step]:
        steer = [f"fail timeout on {tool} with {timeouts.percent}%" for tool in timeouts.tools] if timeouts else []
        start = {"task": task.prompt, "seed": seed, "steer": steer}
        identifier = self.post("/reset", start)["observation"]["episode_id"]
        path, unsent = [json.dumps(start)], []

        def step(action: str) -> str:
            path.append(action)
            unsent.append(action)
            if tuple(path) not in self.replies:
                turns = [self.post("/step", {"episode_id": identifier, "action": {"text": own}}) for own in unsent]
                self.replies[tuple(path)] = turns[-1]["observation"]["result"]
                unsent.clear()
            return self.replies[tuple(path)]

        try:
            yield step
        finally:
            self.post("/close", {"episode_id": identifier})
