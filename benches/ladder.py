"""Checks `maskworld rank` against the truth, with five epsilon-greedy policies at a returns desk.

The desk is the code in this file. The simulator gets only logs of it, with their rewards.
"""

import argparse
import json
import random
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any

EPSILONS = [0.0, 0.25, 0.5, 0.75, 1.0]
RULES = """- Only pending orders can be cancelled.
- Only delivered orders can be refunded.
- Only held orders can be released."""
# Each write needs the first status and leaves the second.
WRITES = {
    "cancel_order": ("pending", "cancelled"),
    "refund_order": ("delivered", "refunded"),
    "release_order": ("held", "pending"),
    "ship_order": ("pending", "shipped"),
}
NEXT_CALL = {None: "get_order", "pending": "cancel_order", "delivered": "refund_order", "held": "release_order"}
MAX_STEPS = 4
ORDERS, LOGS, TRUE_EPISODES = 40, 300, 2000


def policy(epsilon: float, seed: int) -> Generator[str, str, None]:
    """Yields a tool's name and is sent the reply. It acts on the last status that it saw."""
    dice, status = random.Random(seed), None
    while True:
        chance, any_call = dice.random(), dice.choice(["get_order", *WRITES, "done"])
        reply = yield any_call if chance < epsilon else NEXT_CALL.get(status, "done")
        if found := re.search(r'"status": "([a-z]+)"', reply):
            status = found[1]


def true_episode(epsilon: float, seed: int) -> dict[str, Any]:
    """As a chat log. The customer must get their money back, and the order must not be shipped."""
    number = random.Random(f"order {seed}").randrange(ORDERS)
    item, status = ["lamp", "kettle", "desk", "rug"][number % 4], ["pending", "delivered", "held"][number % 3]
    order = {"order_id": f"R-{100 + number}", "item": item, "status": status}
    messages: list[dict[str, Any]] = [{"role": "system", "content": RULES}]
    messages.append({"role": "user", "content": f"I want my money back for order {order['order_id']}."})
    agent = policy(epsilon, seed)
    name = next(agent)
    for step in range(MAX_STEPS):
        if name == "done":
            break
        needed, left = WRITES.get(name, (order["status"], order["status"]))
        allowed = order["status"] == needed
        order["status"] = left if allowed else order["status"]
        reply = json.dumps(order if allowed else {"error": {"code": "not_allowed", "message": f"It is not {needed}."}})
        function = {"name": name, "arguments": json.dumps({"order_id": order["order_id"]})}
        messages.append({"role": "assistant", "tool_calls": [{"id": str(step), "function": function}]})
        messages.append({"role": "tool", "tool_call_id": str(step), "content": reply})
        name = agent.send(reply)
    return {"messages": messages, "reward": float(order["status"] in ["cancelled", "refunded"])}


def logged() -> str:
    return "".join(json.dumps(true_episode(0.5, TRUE_EPISODES + number)) + "\n" for number in range(LOGS))


def act(epsilon: float) -> None:
    start = json.loads(input())
    agent, order = policy(epsilon, start["seed"]), re.findall(r"R-\d+", start["prompt"])[0]
    name = next(agent)
    while name != "done":
        print(json.dumps({"name": name, "arguments": {"order_id": order}}), flush=True)
        name = agent.send(json.loads(input())["observation"])
    print("done", flush=True)


def spearman(first: list[float], second: list[float]) -> float:
    """Ties share their mean rank. A ranking that is all ties gets 0."""
    ranks = [[sum((other < own) + (other == own) / 2 for other in all) for own in all] for all in (first, second)]
    return statistics.correlation(*ranks) if len(set(second)) > 1 else 0.0


def simulate(options: argparse.Namespace, level: str, seed: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        logs = Path(folder, "desk.jsonl")
        logs.write_text(logged())
        agents = [f"--agent={own}={shlex.join([sys.executable, '-S', __file__, f'--act={own}'])}" for own in EPSILONS]
        command = [options.binary, "rank", "--json", f"--logs={logs}", f"--seed={seed}", f"--max-steps={MAX_STEPS}"]
        command += [f"--episodes={options.episodes}", "--nearest" if level == "nearest" else f"--grounding={level}"]
        command += ["--unaided"] if options.unaided and level != "nearest" else []
        return json.loads(subprocess.run(command + agents, stdout=subprocess.PIPE, check=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/maskworld")
    parser.add_argument("--episodes", type=int, default=20, help="for each policy and seed")
    parser.add_argument("--levels", nargs="+", default=["nearest", "state", "schema", "none"])
    parser.add_argument("--act", type=float, help="be the agent with this epsilon")
    parser.add_argument("--unaided", action="store_true", help="learn no preconditions or effects from the logs")
    parser.add_argument("--logs", action="store_true", help="print the logs")
    options = parser.parse_args()
    if options.logs:
        return print(logged(), end="")
    if options.act is not None:
        return act(options.act)
    truth = [statistics.mean(true_episode(own, seed)["reward"] for seed in range(TRUE_EPISODES)) for own in EPSILONS]
    print(json.dumps({"level": "real", "values": truth}), flush=True)
    for level in options.levels:
        runs = [simulate(options, level, seed) for seed in range(5)]
        by_name = [{agent["name"]: agent["value"]["value"] for agent in run["agents"]} for run in runs]
        values = [[run[str(own)] for own in EPSILONS] for run in by_name]
        means = [statistics.mean(column) for column in zip(*values)]
        report = {
            "level": level,
            "values": [round(mean, 3) for mean in means],
            "spearman_of_means": round(spearman(truth, means), 3),
            "spearman_by_seed": [round(spearman(truth, own), 3) for own in values],
            "model_share": round(statistics.mean(run["model_share"] for run in runs), 3),
            "predictor_explains": round(statistics.mean(run["predictor_explains"] for run in runs), 3),
        }
        print(json.dumps(report), flush=True)


if __name__ == "__main__":
    main()
