"""The two programs that `maskworld record` sits between. Usage: python -m benches.transfer.lines environment|agent NAME"""

import json
import sys

from .catalogue import ENVIRONMENTS
from .environment import Environment
from .slack import call


def be_environment(kind: type[Environment]) -> None:
    environment = kind()
    for line in sys.stdin:
        message = json.loads(line)
        if "reset" in message:
            answer = {"name": kind.name, "prompt": environment.reset(message["reset"]), "tools": environment.tools()}
            print(json.dumps(answer), flush=True)
        else:
            action = message["action"]
            reply = environment.step(action if isinstance(action, str) else call(action["name"], **action["arguments"]))
            print(json.dumps({"observation": reply.text, "error": reply.is_error}), flush=True)


def be_agent(kind: type[Environment]) -> None:
    start = json.loads(input())
    for action in kind.wandering(start["prompt"], start["seed"]):
        print(action, flush=True)
        sys.stdin.readline()
    print("done")


if __name__ == "__main__":
    {"environment": be_environment, "agent": be_agent}[sys.argv[1]](ENVIRONMENTS[sys.argv[2]])
