"""A small agent for the Slack tasks, trained by GRPO.

It is a log-linear choice among the calls that a request suggests. It sees the request's words, its last call and the words
of the reply, and begins by choosing at random.
"""

import math
import random
import re
import statistics
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from . import slack
from .environment import Step
from .worlds import Task, Timeouts, World

MOST_STEPS = 6
TASKS_IN_BATCH = 2
GROUP = 8
RATE = 0.6
STOP = "stop"

# For each choice, the features that count towards it.
Options = dict[str, list[str]]


def calls_for(prompt: str) -> dict[str, str]:
    request = slack.Request.read(prompt)
    other = next(name for name in request.members if name != request.channel)
    return {
        "invite": slack.invite(request.joiner),
        "add": slack.add(request.joiner, request.channel),
        "add elsewhere": slack.add(request.joiner, other),
        "message": slack.message(request.joiner),
        "remove": slack.remove(request.joiner),
        "remove colleague": slack.remove(request.colleague),
    }


def plain_words(text: str) -> list[str]:
    """Capitalised words are left out, since most are names."""
    return sorted(set(re.findall(r"\b[a-z]+\b", text)))


@dataclass
class Agent:
    weights: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def chances(self, options: Options) -> dict[str, float]:
        scores = {choice: sum(self.weights.get(feature, 0.0) for feature in own) for choice, own in options.items()}
        odds = {choice: math.exp(score - max(scores.values())) for choice, score in scores.items()}
        return {choice: own / sum(odds.values()) for choice, own in odds.items()}

    def play(self, prompt: str, step: Step, rng: random.Random) -> list[tuple[Options, str]]:
        calls, request = calls_for(prompt), plain_words(prompt.rsplit(". ", 1)[1])
        decisions: list[tuple[Options, str]] = []
        last, heard = "start", ["nothing"]
        while len(decisions) < MOST_STEPS:
            cues = [*request, *(f"{last} gave {word}" for word in heard)]
            options = {choice: [f"{choice} on {cue}" for cue in cues] for choice in [*calls, STOP]}
            chances = self.chances(options)
            last = rng.choices(list(chances), list(chances.values()))[0]
            decisions.append((options, last))
            if last == STOP:
                break
            heard = plain_words(step(calls[last])) or ["nothing"]
        return decisions

    def learn(self, groups: list[list[tuple[list[tuple[Options, str]], float]]]) -> None:
        """One update for each batch, so the sampling policy is the current one and no ratio needs clipping."""
        gradient: defaultdict[str, float] = defaultdict(float)
        for group in groups:
            rewards = [reward for _, reward in group]
            mean, spread = statistics.mean(rewards), statistics.pstdev(rewards)
            for decisions, reward in group if spread else []:
                for options, chosen in decisions:
                    for choice, chance in self.chances(options).items():
                        for feature in options[choice]:
                            gradient[feature] += (reward - mean) / spread * ((choice == chosen) - chance) / GROUP
        for feature, slope in gradient.items():
            self.weights[feature] += RATE * slope


def rollout(
    agent: Agent, world: World, timeouts: Timeouts | None, job: tuple[Task, int, str]
) -> tuple[list[tuple[Options, str]], float]:
    task, world_seed, agent_seed = job
    with world.episode(task, world_seed, timeouts) as step:
        decisions = agent.play(task.prompt, step, random.Random(agent_seed))
        return decisions, float(slack.Slack.outcome(task.prompt, [], step) == slack.Slack.wanted_outcome(task.prompt))


def train(world: World, tasks: list[Task], seed: int, timeouts: Timeouts | None = None) -> tuple[Agent, list[float]]:
    """Each task is played by one group, whose members meet the same faults. Also gives each batch's mean reward."""
    agent, curve = Agent(), []
    for start in range(0, len(tasks), TASKS_IN_BATCH):
        batch = tasks[start : start + TASKS_IN_BATCH]
        jobs = [(task, task.seed + seed, f"{seed} {task.seed} {member}") for task in batch for member in range(GROUP)]
        played = world.each(partial(rollout, agent, world, timeouts), jobs)
        agent.learn([played[first : first + GROUP] for first in range(0, len(played), GROUP)])
        curve.append(statistics.mean(reward for _, reward in played))
    return agent, curve


def solved(agent: Agent, world: World, tasks: list[Task], timeouts: Timeouts | None = None) -> list[bool]:
    return [rollout(agent, world, timeouts, (task, task.seed, str(task.seed)))[1] == 1 for task in tasks]
