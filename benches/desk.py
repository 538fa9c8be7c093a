"""Makes chat logs of an epsilon-greedy agent at a returns desk, as input for `scale.py`."""

import json
import random
import re
from collections.abc import Generator
from typing import Any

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
ORDERS = 40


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
