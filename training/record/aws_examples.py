"""The example calls and replies that ship with botocore."""

import json
import random
import re
from collections.abc import Iterator
from itertools import zip_longest

import botocore.session
from botocore import xform_name
from botocore.exceptions import DataNotFoundError

from . import reserved
from .episode import Episode, Json, Settings, Step, tool_call
from .shorten import first_sentence, prune, scalars, size

STEPS = 130
ARGUMENT_LETTERS = 190
PLACEHOLDER = re.compile(r"example(?!\.)|\.\.\.|<|12345|abcdef|1a2b3c|a1b2c3", re.IGNORECASE)
STOCK_ACCOUNTS = re.compile(r"\b(123456789012|111122223333|012345678910|012345678901)\b")
# Its examples are skeletons, with empty strings and 123 for every value.
SKELETAL_SERVICE = "dms"


def record(settings: Settings) -> Iterator[Episode]:
    session = botocore.session.get_session()
    loader = session.get_component("data_loader")
    by_service = []
    for service in loader.list_available_services("examples-1"):
        if service.startswith(reserved.AWS_INITIALS) or service == SKELETAL_SERVICE:
            continue
        try:
            examples = list(loader.load_service_model(service, "examples-1")["examples"].items())
        except DataNotFoundError:
            continue
        settings.rng.shuffle(examples)
        episodes = [episode_of(service, operation, cases[0], settings.rng) for operation, cases in examples if cases]
        by_service.append([episode for episode in episodes if episode])
    # One from each service in turn, or EC2 would be a third of them.
    for turn in zip_longest(*by_service):
        yield from filter(None, turn)


def episode_of(service: str, operation: str, example: Json, rng: random.Random) -> Episode | None:
    exchange = json.dumps([example.get("input", {}), example.get("output", {})])
    arguments, output = json.loads(STOCK_ACCOUNTS.sub(str(rng.randrange(10**11, 10**12)), exchange))
    output = {key: value for key, value in output.items() if not re.search("Token|Marker|ResponseMetadata", key)}
    reply = prune(output, scalars(arguments), rng)
    if not reply or size(arguments) > ARGUMENT_LETTERS or PLACEHOLDER.search(json.dumps(reply)):
        return None
    name = xform_name(operation)
    description = first_sentence(example.get("title") or name.replace("_", " ")).removeprefix("To ")
    if len(description.split()) < 2 or "example" in description.lower():
        description = f"{name.replace('_', ' ')}."
    tools = {name: description[0].upper() + description[1:]}
    return Episode(f"aws-{service}", [Step(tool_call(name, arguments), reply)], tools)
