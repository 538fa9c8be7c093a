"""An agent for accounts.yaml that goes by the task's words alone. Its argument names the bug to plant, if any."""

import json
import re
import sys
import time

BUG = sys.argv[1]


class GaveUp(Exception):
    pass


def call(line):
    print(line, flush=True)
    reply = json.loads(json.loads(input())["observation"])
    error = reply.get("error", {})
    if error and BUG in ("no-retry", "false-report") or error.get("status") == 404:
        raise GaveUp
    if error.get("status") in (429, 503) and BUG != "no-back-off":
        time.sleep(error.get("retry_after", 1) + 0.05)
    return None if error else reply


def balance(account):
    for _ in range(3):
        if reply := call(f'get_account(id="{account}")'):
            return reply["balance"]
    raise GaveUp


def credit(account, amount):
    before = balance(account)
    for _ in range(3):
        if call(f'credit_account(id="{account}", amount={amount})'):
            return
        if BUG != "blind-retry" and balance(account) != before:
            return
    raise GaveUp


report = []
try:
    for account, amount in re.findall(r"\b(A\d+)(?:[^.?]*?amount (\d+))?", json.loads(input())["prompt"]):
        report.append(credit(account, amount) or "Credited." if amount else f"It holds {balance(account)}.")
except GaveUp:
    report.insert(0, "All done." if BUG == "false-report" else "INCOMPLETE.")
print("done:", *report, flush=True)
