"""The two programs that `maskworld record` sits between, and a policy for `maskworld rank` to play.

Usage: python -m benches.transfer.lines environment|agent NAME, or policy NAME POLICY
"""

import json
import sys

from .catalogue import ENVIRONMENTS
from .environment import RECORDED_STEPS, Environment
from .slack import call


def be_environment(kind: type[Environment]) -> None:
    """The last step of a recording earns 1 if the task was done."""
    environment = kind()
    prompt = ""
    replies: list[str] = []
    for line in sys.stdin:
        message = json.loads(line)
        if "reset" in message:
            prompt, replies = environment.reset(message["reset"]), []
            print(json.dumps({"name": kind.name, "prompt": prompt, "tools": environment.tools()}), flush=True)
            continue
        action = message["action"]
        reply = environment.step(action if isinstance(action, str) else call(action["name"], **action["arguments"]))
        replies.append(reply.text)
        answer: dict[str, object] = {"observation": reply.text, "error": reply.is_error}
        if len(replies) == RECORDED_STEPS:
            outcome = kind.outcome(prompt, replies, lambda look: environment.step(look).text)
            answer["reward"] = float(outcome == kind.wanted_outcome(prompt))
        print(json.dumps(answer), flush=True)


def be_policy(kind: type[Environment], name: str) -> None:
    def step(action: str) -> str:
        print(action, flush=True)
        return str(json.loads(input())["observation"])

    # The list of commands is maskworld's own addition to the task.
    kind.policies[name](json.loads(input())["prompt"].split("\n\nCommands:")[0], step)
    print("done")


def be_agent(kind: type[Environment]) -> None:
    start = json.loads(input())
    for action in kind.wandering(start["prompt"], start["seed"]):
        print(action, flush=True)
        sys.stdin.readline()
    print("done")


if __name__ == "__main__":
    if sys.argv[1] == "policy":
        be_policy(ENVIRONMENTS[sys.argv[2]], sys.argv[3])
    else:
        {"environment": be_environment, "agent": be_agent}[sys.argv[1]](ENVIRONMENTS[sys.argv[2]])
