"""Replies that take knowledge of the world, composed by code from model-written tables.

A row is asked for by its name, so that the model learns to recall and not to echo. It is also asked for with no name and
a later field pinned, which only reading that field can answer.
"""

import json
import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .episode import Episode, Json, Settings, Step, tool_call
from .steering import read_services, sentence

STEPS = 1700
TEXT_FIELDS = {"postcode", "prefix"}
EVENT_TOOLS = ["last_event", "get_alert", "get_status", "read_log_entry", "get_incident", "last_error"]
MESSAGE_KEYS = ["message", "message", "description", "detail", "summary", "text"]
CODE_KEYS = ["code", "code", "reason", "type", "error_code", "event"]


def record(settings: Settings) -> Iterator[Episode]:
    rng, text = settings.rng, Path(__file__).with_name("facts.txt").read_text(encoding="utf-8")
    tables = [[line.split("|") for line in block.splitlines()] for block in text.strip().split("\n\n")[1:]]
    while True:
        for table in tables:
            yield from looked_up_and_pinned(table, rng)
        yield from (coded_messages(service, rng) for service in read_services())


def value_of(field: str, cell: str) -> Json:
    if field not in TEXT_FIELDS:
        with suppress(ValueError):
            return json.loads(cell)
    return cell


def looked_up_and_pinned(table: list[list[str]], rng: random.Random) -> Iterator[Episode]:
    (service, tool, description, *marked), *rows = table
    argument, *fields = names = [name.removeprefix("*") for name in marked]
    records = [{name: value_of(name, cell) for name, cell in zip(names, row, strict=True)} for row in rows]
    rng.shuffle(records)

    asked = Episode(service, tools={tool: description}, independent=True)
    for own in records:
        kept = rng.sample(fields, min(len(fields), rng.randint(2, 4)))
        asked.steps.append(Step(tool_call(tool, {argument: own[argument]}), {field: own[field] for field in kept}))
    yield asked

    reader, pins = rng.choice(["get_entry", "get_item", "read_record"]), [name[1:] for name in marked if name[0] == "*"]
    pinned = Episode(service, tools={reader: "Read one by its id."}, independent=True)
    call = tool_call(reader, {"id": f"{service[:2].upper()}-{rng.randint(10, 999)}"})
    for own in records if pins else []:
        pin = rng.choice(pins)
        pinned.steps.append(Step(call, {argument: own[argument], pin: own[pin]}, extras={"pin": pin}))
    yield pinned


def coded_messages(service: list[str], rng: random.Random) -> Episode:
    """Each message comes before its pinned code."""
    name, _, _, key, prefix, _ = service[0].split("|")
    tool, message, code_key = rng.choice(EVENT_TOOLS), rng.choice(MESSAGE_KEYS), rng.choice(CODE_KEYS)
    episode = Episode(name, tools={tool: "Read the latest event."}, independent=True)
    call, spell = tool_call(tool, {key: f"{prefix}-{rng.randint(1, 999)}"}), rng.choice([str.upper, str.lower])
    for _, clause, code, _ in (line.split("|") for line in service[1:]):
        episode.steps.append(Step(call, {message: sentence(clause), code_key: spell(code)}, extras={"pin": code_key}))
    return episode
