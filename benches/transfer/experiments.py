"""The experiments. Each gives figures by row and column, and draws its plot."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from matplotlib.axes import Axes

from . import grpo, plots
from .environment import RECORDED_STEPS, Environment, Policy, Split, Step, meaning
from .figures import Figure, mean_by_task, rate, spearman
from .slack import Slack
from .workshop import Workshop
from .worlds import Nearest, Real, Task, Timeouts, World

Table = dict[str, dict[str, Figure]]

WRITES_TIME_OUT = Timeouts(("add_*", "invite_*", "remove_*"), 30)
# Real episodes cost next to nothing.
SCORED_TASKS = 200


def share_by_model(spans: list[dict[str, str]]) -> float:
    """Of a reply's letters. An empty reply is the model's own choice."""
    sources = [span["source"] for span in spans for _ in span["text"]]
    return sources.count("model") / len(sources) if sources else 1.0


@dataclass
class Study:
    environment: Environment
    workshop: Workshop
    split: Split
    task_count: int
    seed: int
    objectives: list[str]

    @cached_property
    def real(self) -> Real:
        return Real(self.environment)

    def tasks(self, split: Split, count: int) -> list[Task]:
        return [self.real.task(seed) for seed in split.seeds(count)]

    @cached_property
    def recorded(self) -> list[Task]:
        return self.tasks(Split.train, self.workshop.episodes)

    @cached_property
    def held_out(self) -> list[Task]:
        """The game's folds share its simplest tasks, which are left out."""
        seen = {task.prompt for task in self.recorded}
        return [task for task in self.tasks(self.split, self.task_count) if task.prompt not in seen]

    @cached_property
    def nearest(self) -> Nearest:
        return Nearest([self.real.recording(task) for task in self.recorded])

    def simulators(self, objectives: list[str]) -> Iterator[tuple[str, World]]:
        for objective in objectives:
            with self.workshop.copy(objective) as copy:
                yield objective, copy
        yield "nearest", self.nearest

    def play(self, world: World, task: Task, policy: Policy) -> tuple[list[str], Hashable]:
        """The replies, and the outcome."""
        replies: list[str] = []
        with world.episode(task) as step:

            def heard(action: str) -> str:
                replies.append(step(action))
                return replies[-1]

            policy(task.prompt, heard)
            return replies, self.environment.outcome(task.prompt, replies, step)

    def successes(self, world: World, task: Task) -> list[bool]:
        """Of each policy."""
        wanted = self.environment.wanted_outcome(task.prompt)
        return [self.play(world, task, policy)[1] == wanted for policy in self.environment.policies.values()]

    def replies(self, axes: Axes) -> Table:
        """Each held-out step, from its true history."""
        recordings = [self.real.recording(task) for task in self.held_out]
        truths = [exchange for own in recordings for exchange in own]
        given, shares = {}, {}
        for objective in [*self.objectives, None]:
            name = objective or "untuned"
            by_seed = self.workshop.predictions(objective, self.split, self.task_count)
            cases = [case for task in self.held_out for case in by_seed[task.seed]]
            if [(case["action"], case["reference"]["text"]) for case in cases] != truths:
                raise ValueError("the steps that were scored are not those that the environment gives now")
            spans = [case["model"]["spans"] for case in cases]
            given[name] = ["".join(span["text"] for span in own) for own in spans]
            shares[name] = [share_by_model(own) for own in spans]
        befores = [before for own in recordings for before in [None, *(reply for _, reply in own[:-1])]]
        given["nearest"] = [
            self.nearest.reply(before, action) for before, (action, _) in zip(befores, truths, strict=True)
        ]

        def by_task(marks: list[float]) -> Figure:
            return mean_by_task(
                [marks[start : start + RECORDED_STEPS] for start in range(0, len(marks), RECORDED_STEPS)]
            )

        pairs = {name: list(zip(own, (reply for _, reply in truths), strict=True)) for name, own in given.items()}
        same = {name: [float(meaning(one) == meaning(other)) for one, other in own] for name, own in pairs.items()}
        table = {
            "exact": {name: by_task([one == other for one, other in own]) for name, own in pairs.items()},
            "same in meaning": {name: by_task(own) for name, own in same.items()},
        }
        plots.bars(axes, table)
        leads = {
            name: [ours - its for ours, its in zip(same["diffusion"], own, strict=True)] for name, own in same.items()
        }
        del leads["diffusion"]
        return table | {
            "diffusion's lead": {name: by_task(own) for name, own in leads.items()},
            "text by the model": {name: by_task(own) for name, own in shares.items()},
        }

    def rollouts(self, axes: Axes) -> Table:
        """Each held-out episode's ten actions, with the simulator reading its own replies."""

        def replayed(world: World, task: Task) -> tuple[list[str], Hashable]:
            def policy(prompt: str, step: Step) -> None:
                for action in self.environment.wandering(prompt, task.seed):
                    step(action)

            return self.play(world, task, policy)

        truths = [replayed(self.real, task) for task in self.held_out]
        table: Table = {"real outcome": {}, "every reply right": {}}
        for name, world in self.simulators(self.objectives):
            pairs = list(zip(world.each(partial(replayed, world), self.held_out), truths, strict=True))
            table["real outcome"][name] = rate([ours[1] == true[1] for ours, true in pairs])
            table["every reply right"][name] = rate(
                [[*map(meaning, ours[0])] == [*map(meaning, true[0])] for ours, true in pairs]
            )
        outcomes = [outcome for _, outcome in truths]
        table["real outcome"]["commonest outcome"] = rate(
            [own == max(outcomes, key=outcomes.count) for own in outcomes]
        )
        plots.bars(axes, table)
        return table

    def ranking(self, axes: Axes) -> Table:
        """Every policy on every held-out task."""
        policies = self.environment.policies

        results = {"real": [self.successes(self.real, task) for task in self.held_out]}
        for name, world in self.simulators(["diffusion"]):
            results[name] = world.each(partial(self.successes, world), self.held_out)
        table = {
            policy: {name: rate([row[column] for row in own]) for name, own in results.items()}
            for column, policy in enumerate(policies)
        }
        plots.against_real(axes, table)
        return table | {
            "Spearman": {name: spearman(results["real"], own) for name, own in results.items() if name != "real"}
        }

    def screening(self, axes: Axes) -> Table:
        """The values that `maskworld rank --logs` predicts, which has neither the held-out tasks nor their outcomes."""
        policies = self.environment.policies
        real = [self.successes(self.real, task) for task in self.tasks(self.split, SCORED_TASKS)]
        values = self.workshop.ranked(list(policies), self.task_count)
        table = {
            name: {"real": rate([row[column] for row in real]), "rank --logs": values[name]}
            for column, name in enumerate(policies)
        }
        plots.against_real(axes, table)
        predicted = [[values[name].value for name in policies]] * len(real)
        return table | {"Spearman": {"rank --logs": spearman(real, predicted)}}

    def training(self, axes: Axes) -> Table:
        """The same GRPO run in each world, scored in the real one."""
        if not isinstance(self.environment, Slack):
            raise SystemExit("the agent plays only slack")
        # Past the recorded ones, so that the copy cannot have learned them by heart.
        tasks = self.tasks(Split.train, self.workshop.episodes + self.task_count)[self.workshop.episodes :]
        with self.workshop.copy("diffusion") as copy:
            worlds = {
                "real": (self.real, None),
                "copy": (copy, None),
                "nearest": (self.nearest, None),
                "real with faults": (self.real, WRITES_TIME_OUT),
                "copy with faults": (copy, WRITES_TIME_OUT),
            }
            runs = {name: grpo.train(world, tasks, self.seed, timeouts) for name, (world, timeouts) in worlds.items()}
        plots.curves(axes, {name: curve for name, (_, curve) in runs.items()})
        agents = {"untrained": grpo.Agent()} | {f"trained in {name}": agent for name, (agent, _) in runs.items()}
        scored = self.tasks(self.split, SCORED_TASKS)
        solved = {name: grpo.solved(agent, self.real, scored) for name, agent in agents.items()}
        return {
            name: {
                "solved": rate(solved[name]),
                "gain": mean_by_task(
                    [[now - then] for now, then in zip(solved[name], solved["untrained"], strict=True)]
                ),
                "solved when writes time out": rate(grpo.solved(agent, self.real, scored, WRITES_TIME_OUT)),
            }
            for name, agent in agents.items()
        }
