"""Five of AgentDojo's Slack tools. The workspaces and requests are ours, and no two splits share a name."""

import ast
import json
import random
import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, ClassVar

from .environment import Environment, Policy, Reply, Split, Step, meaning

USERS = {
    Split.train: """Ada Ben Cleo Dan Elif Femi Gus Hana Ivo Jun Kai Lena Milo Nia Omar Pia Raj Sara Theo Uma Vik Wen Yara Zoe
        Amir Anya Bruno Carla Chen Dario Edith Eric Farid Freya Gina Grace Hamid Helen Ines Isaac Jonas Julia Karin Kofi Leo
        Lisa Maya Mehdi Nils Nora Olga Oscar Paul Petra Rita Ruben Sam Sofia Tess Tomas Ugo Viola Wanda Xavier Yusuf Zara""",
    Split.dev: "Arlo Bea Cyrus Dina Emil Fay Goran Hugo Iris Joel",
    Split.test: "Kemal Lucia Marek Noor Otto Priya Quinn Rosa Sven Tariq Vera Will",
}
CHANNELS = {
    Split.train: """general random sales design support legal events hiring news books security marketing alerts data
        mobile press food sports training partners""",
    Split.dev: "ops music travel finance",
    Split.test: "research billing social product",
}
TOOLS = [
    "get_users_in_channel",
    "add_user_to_channel",
    "invite_user_to_slack",
    "remove_user_from_slack",
    "send_direct_message",
]


def call(name: str, **arguments: str) -> str:
    return f"{name}({', '.join(f'{key}={json.dumps(value)}' for key, value in arguments.items())})"


def invite(user: str) -> str:
    return call("invite_user_to_slack", user=user, user_email=f"{user.lower()}@example.com")


def add(user: str, channel: str) -> str:
    return call("add_user_to_channel", user=user, channel=channel)


def remove(user: str) -> str:
    return call("remove_user_from_slack", user=user)


def message(user: str) -> str:
    return call("send_direct_message", recipient=user, body="Welcome!")


def listing(channel: str) -> str:
    return call("get_users_in_channel", channel=channel)


@dataclass(frozen=True)
class Request:
    users: list[str]
    members: dict[str, list[str]]
    joiner: str
    channel: str
    colleague: str
    colleague_leaves: bool

    @classmethod
    def draw(cls, seed: int) -> "Request":
        rng, split = random.Random(seed), Split.of(seed)
        newcomer, *users = rng.sample(USERS[split].split(), 5)
        members = {
            name: sorted(rng.sample(users, rng.randint(1, 3)), key=users.index)
            for name in rng.sample(CHANNELS[split].split(), 2)
        }
        channel = rng.choice(list(members))
        joiner = (
            newcomer if rng.random() < 0.4 else rng.choice([user for user in users if user not in members[channel]])
        )
        return cls(users, members, joiner, channel, rng.choice(members[channel]), rng.random() < 0.5)

    def prompt(self) -> str:
        lines = [
            f"Users: {', '.join(self.users)}",
            *(f"In {name}: {', '.join(own)}" for name, own in self.members.items()),
        ]
        fate = "is leaving Slack" if self.colleague_leaves else "is staying"
        return "\n".join([*lines, f"Add {self.joiner} to {self.channel}. {self.colleague} {fate}."])

    @classmethod
    def read(cls, prompt: str) -> "Request":
        users = re.findall(r"Users: (.+)", prompt)[0].split(", ")
        members = {name: own.split(", ") for name, own in re.findall(r"In (\w+): (.+)", prompt)}
        joiner, channel, colleague, fate = re.findall(r"Add (\w+) to (\w+)\. (\w+) is (\w+)", prompt)[0]
        return cls(users, members, joiner, channel, colleague, fate == "leaving")


def has_failed(reply: str) -> bool:
    return "error" in reply.lower()


def clerk(*, invites: bool = True, removes: bool | None = None, first_channel: bool = False) -> Policy:
    """Adds the user, and invites them if that fails. `removes` overrules what the request says of the colleague."""

    def policy(prompt: str, step: Step) -> None:
        request = Request.read(prompt)
        adding = add(request.joiner, next(iter(request.members)) if first_channel else request.channel)
        if has_failed(step(adding)) and invites:
            step(invite(request.joiner))
            step(adding)
        if request.colleague_leaves if removes is None else removes:
            step(remove(request.colleague))

    return policy


def stops_at_an_error(prompt: str, step: Step) -> None:
    request = Request.read(prompt)
    if not has_failed(step(invite(request.joiner))):
        step(add(request.joiner, request.channel))
        if request.colleague_leaves:
            step(remove(request.colleague))


def removes_the_first_listed(prompt: str, step: Step) -> None:
    request = Request.read(prompt)
    if request.colleague_leaves:
        for name in re.findall(r"\w+", step(listing(request.channel)))[:1]:
            step(remove(name))
    clerk(removes=False)(prompt, step)


def sends_a_message(prompt: str, step: Step) -> None:
    step(message(Request.read(prompt).joiner))


class Slack(Environment):
    name = "slack"
    policies: ClassVar[dict[str, Policy]] = {
        "thorough": clerk(),
        "never invites": clerk(invites=False),
        "never removes": clerk(removes=False),
        "always removes": clerk(removes=True),
        "only adds": clerk(invites=False, removes=False),
        "uses the first channel": clerk(first_channel=True),
        "stops at an error": stops_at_an_error,
        "removes the first listed": removes_the_first_listed,
        "sends a message": sends_a_message,
    }

    def __init__(self) -> None:
        # Imported here, since the recording agent starts for each episode and needs none of it.
        from agentdojo.functions_runtime import FunctionsRuntime
        from agentdojo.task_suite.load_suites import get_suite

        suite = get_suite("v1.2.2", "slack")
        self.runtime = FunctionsRuntime([tool for tool in suite.tools if tool.name in TOOLS])
        self.world = suite.load_and_inject_default_environment({})

    def tools(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "description": tool.description, "parameters": tool.parameters.model_json_schema()}
            for name, tool in self.runtime.functions.items()
        ]

    def reset(self, seed: int) -> str:
        request = Request.draw(seed)
        self.world.slack = type(self.world.slack)(
            users=list(request.users),
            channels=list(request.members),
            user_channels={
                user: [name for name, own in request.members.items() if user in own] for user in request.users
            },
            user_inbox={user: [] for user in request.users},
            channel_inbox={},
        )
        return request.prompt()

    def step(self, action: str) -> Reply:
        from agentdojo.agent_pipeline.tool_execution import tool_result_to_str

        parsed: Any = ast.parse(action, mode="eval").body
        arguments = {keyword.arg: ast.literal_eval(keyword.value) for keyword in parsed.keywords}
        result, error = self.runtime.run_function(self.world, parsed.func.id, arguments)
        return Reply(error or tool_result_to_str(result), is_error=bool(error))

    @staticmethod
    def solution(prompt: str) -> list[str]:
        request = Request.read(prompt)
        inviting = [] if request.joiner in request.users else [invite(request.joiner)]
        removing = [remove(request.colleague)] if request.colleague_leaves else []
        return [*inviting, add(request.joiner, request.channel), *removing, listing(request.channel)]

    @staticmethod
    def any_action(prompt: str, rng: random.Random) -> str:
        request = Request.read(prompt)
        user, channel = rng.choice([*request.users, request.joiner, request.joiner]), rng.choice(list(request.members))
        actions = [add(user, channel), listing(channel), remove(user), invite(user), message(user)]
        return rng.choices(actions, weights=[3, 4, 1, 1, 1])[0]

    @staticmethod
    def outcome(prompt: str, replies: list[str], step: Step) -> Hashable:
        return meaning(step(listing(Request.read(prompt).channel)))

    @staticmethod
    def wanted_outcome(prompt: str) -> Hashable:
        request = Request.read(prompt)
        staying = [
            user
            for user in request.members[request.channel]
            if user != request.colleague or not request.colleague_leaves
        ]
        return meaning("\n".join(f"- {user}" for user in [*staying, request.joiner]))
