"""What the experiments need of an environment. To try your own, write a subclass and add it to `catalogue.py`."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar

# Sends an action to some world, and gives its reply.
Step = Callable[[str], str]
# Plays one episode, knowing only its prompt and the replies.
Policy = Callable[[str, Step], None]

RECORDED_STEPS = 10


class Split(Enum):
    """Each value is the split's first seed."""

    train = 0
    dev = 100_000
    test = 200_000

    @classmethod
    def of(cls, seed: int) -> "Split":
        return [split for split in cls if split.value <= seed][-1]

    def seeds(self, count: int) -> range:
        return range(self.value, self.value + count)


@dataclass(frozen=True)
class Reply:
    text: str
    is_error: bool


class Environment(ABC):
    """Only `reset`, `step` and `tools` may touch the real thing. The rest is used in the copy too."""

    name: ClassVar[str]
    policies: ClassVar[dict[str, Policy]]

    @abstractmethod
    def reset(self, seed: int) -> str:
        """Starts a task, and gives its prompt."""

    @abstractmethod
    def step(self, action: str) -> Reply: ...

    def tools(self) -> list[dict[str, Any]] | None:
        """`None` where the actions are text commands."""
        return None

    @staticmethod
    @abstractmethod
    def solution(prompt: str) -> list[str]: ...

    @staticmethod
    @abstractmethod
    def any_action(prompt: str, rng: random.Random) -> str: ...

    @staticmethod
    @abstractmethod
    def outcome(prompt: str, replies: list[str], step: Step) -> Hashable:
        """How an episode has ended. It may take a step to find out."""

    @staticmethod
    @abstractmethod
    def wanted_outcome(prompt: str) -> Hashable: ...

    @classmethod
    def wandering(cls, prompt: str, seed: int) -> list[str]:
        """What is recorded: the solution, with some of it left out and other actions put in."""
        rng, left = random.Random(seed), cls.solution(prompt)
        care = rng.choice([0.4, 0.7, 0.9])
        left = [action for action in left if rng.random() < 0.85]
        return [
            left.pop(0) if left and rng.random() < care else cls.any_action(prompt, rng) for _ in range(RECORDED_STEPS)
        ]


def meaning(reply: str) -> tuple[str, ...]:
    """Replies mean the same if they differ only in spacing, letter case or the order of their lines."""
    return tuple(sorted(" ".join(line.lower().split()) for line in reply.splitlines() if line.strip()))
