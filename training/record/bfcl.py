"""The stateful APIs of the Berkeley Function Calling Leaderboard, played along its own multi-turn tasks."""

import ast
import copy
import importlib
import inspect
import json
import random
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files

from .episode import Episode, Json, Settings, Step, tool_call
from .shorten import REPLY_LETTERS, first_sentence, size

STEPS = 220
STEPS_IN_EPISODE = 5
STEPS_FOR_TOOL = 3
STATE_LETTERS = 600
PACKAGE = "bfcl_eval.eval_checker.multi_turn_eval.func_source_code"
# The travel API books flights, which are kept for evaluation.
MODULES = {
    "GorillaFileSystem": "gorilla_file_system",
    "MathAPI": "math_api",
    "MessageAPI": "message_api",
    "TwitterAPI": "posting_api",
    "TicketAPI": "ticket_api",
    "TradingBot": "trading_bot",
    "VehicleControlAPI": "vehicle_control",
}
# Wrong values for the arguments that name something.
MISTAKES: dict[str, list[Json]] = {
    "file_name": ["draft_v2.txt", "budget.xlsx", "old_notes.md"],
    "folder": ["projects_old", "music", "inbox"],
    "source": ["summary_old.txt", "photo.png"],
    "ticket_id": [4410, 77, 90213],
    "order_id": [55120, 981, 70344],
    "tweet_id": [412, 9031],
    "symbol": ["ZZQ", "BLNK", "ORCA"],
    "receiver_id": ["USR099", "USR412"],
    "user": ["Thandiwe", "Gustavo"],
    "amount": [-50, 9000000],
    "fuelAmount": [-5, 400],
    "priority": [9, 0],
}


def read_lines(path: str) -> list[Json]:
    return [json.loads(line) for line in files("bfcl_eval").joinpath("data", path).read_text("utf-8").splitlines()]


def record(settings: Settings) -> Iterator[Episode]:
    rng = settings.rng
    answers = {row["id"]: row["ground_truth"] for row in read_lines("possible_answer/BFCL_v4_multi_turn_base.json")}
    tasks = [task for task in read_lines("BFCL_v4_multi_turn_base.json") if "TravelAPI" not in task["involved_classes"]]
    plays = [(task, api) for task in tasks for api in task["involved_classes"]]
    rng.shuffle(plays)
    taught: Counter[tuple[str, bool]] = Counter()
    for task, api in plays:
        calls = [call for turn in answers[task["id"]] for call in turn]
        episode = play(api, task["initial_config"].get(api, {}), calls, rng)
        if size(episode.state) > STATE_LETTERS:
            continue
        for step in episode.steps:
            kind = (step.call["name"], step.failed)
            step.history_only = step.reply == "None" or taught[kind] >= STEPS_FOR_TOOL
            taught[kind] += 1
        while episode.steps and episode.steps[-1].history_only:
            episode.steps.pop()
        called = {step.call["name"] for step in episode.steps}
        episode.tools = {name: text for name, text in episode.tools.items() if name in called}
        yield episode


def play(api: str, config: Json, calls: list[str], rng: random.Random) -> Episode:
    module = MODULES[api]
    service = getattr(importlib.import_module(f"{PACKAGE}.{module}"), api)()
    if hasattr(service, "_load_scenario"):
        service._load_scenario(copy.deepcopy(config))
    descriptions = {
        tool["name"]: first_sentence(tool["description"].split("Tool description:")[-1])
        for tool in read_lines(f"multi_turn_func_doc/{module}.json")
    }
    episode = Episode(module.removeprefix("gorilla_").removesuffix("_api"), state=state_of(config, calls))
    for text in calls:
        name = text.split("(")[0]
        if name not in descriptions:
            continue
        arguments = arguments_of(text, service)
        mistakable = [key for key in arguments if key in MISTAKES]
        attempts = [arguments]
        if mistakable and rng.random() < 0.2:
            key = rng.choice(mistakable)
            attempts.insert(0, {**arguments, key: rng.choice(MISTAKES[key])})
        for attempt in attempts:
            result = getattr(service, name)(**copy.deepcopy(attempt))
            reply = "None" if result is None else json.loads(json.dumps(result, default=float))
            if len(episode.steps) == STEPS_IN_EPISODE or size([attempt, reply]) > REPLY_LETTERS + 100:
                return episode
            episode.tools[name] = descriptions[name]
            episode.steps.append(Step(tool_call(name, attempt), reply, isinstance(reply, dict) and "error" in reply))
    return episode


def arguments_of(text: str, service: object) -> dict[str, Json]:
    call = ast.parse(text, mode="eval").body
    assert isinstance(call, ast.Call)
    positional = [ast.literal_eval(value) for value in call.args]
    named = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}
    return dict(inspect.signature(getattr(service, text.split("(")[0])).bind(*positional, **named).arguments)


def state_of(config: Json, calls: list[str]) -> Json:
    """The task's starting state, less the stocks that it never names and the file tree's type tags."""
    state = dict(config)
    if "stocks" in state:
        state["stocks"] = {symbol: stock for symbol, stock in state["stocks"].items() if symbol in "".join(calls)}
    if "root" in state:
        cwd, folder = next(iter(state["root"].items()))
        return {"cwd": cwd, "files": tree_of(folder)}
    return state


def tree_of(entry: Json) -> Json:
    if entry["type"] == "file":
        return entry["content"]
    return {name: tree_of(child) for name, child in entry["contents"].items()}
