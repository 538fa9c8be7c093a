"""What each AWS service in moto answers when a resource is created by name: its ARNs, ids and first status."""

import json
import os
import random
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import zip_longest
from typing import Any
from unittest.mock import patch

import boto3
from botocore import xform_name
from botocore.config import Config
from moto import mock_aws
from moto.backend_index import backend_url_patterns
from moto.moto_api._internal import mock_random

from . import reserved, words
from .aws_mocks import REGIONS
from .episode import Episode, Json, Settings, Step, tool_call
from .shorten import first_sentence, prune, scalars

STEPS = 420
OPERATIONS_PER_SERVICE = 5
MOST_ARGUMENTS = 3
# Their mocks start threads or containers, or generate keys for seconds.
SLOW_SERVICES = {"batch", "iot", "acm-pca", "cloudformation", "stepfunctions"}
IDENTIFYING_KEY = re.compile(r"(arn|id|url|uri|endpoint|status|state|name|region|time|date|at)$", re.IGNORECASE)


def dated(response: object, now: str) -> Any:
    """As JSON, with `now` for each time."""
    return json.loads(json.dumps(response, default=lambda own: now if isinstance(own, datetime) else None))


def record(settings: Settings) -> Iterator[Episode]:
    rng = settings.rng
    environment = {"AWS_CONFIG_FILE": os.devnull, "AWS_SHARED_CREDENTIALS_FILE": os.devnull}
    environment |= {"AWS_EC2_METADATA_DISABLED": "true", "MOTO_EC2_LOAD_DEFAULT_AMIS": "false"}
    mocked = {name.replace("_", "") for name, _ in backend_url_patterns}
    with patch.dict(os.environ, environment), mock_aws():
        session = boto3.Session(aws_access_key_id="testing", aws_secret_access_key="testing")
        services = [name for name in session.get_available_services() if name.replace("-", "") in mocked]
        services = [name for name in services if not name.startswith(reserved.AWS_INITIALS)]
        services = [name for name in services if name not in SLOW_SERVICES]
        while services:
            by_service = {service: list(creations(service, session, rng)) for service in services}
            services = [service for service, episodes in by_service.items() if episodes]
            for turn in zip_longest(*by_service.values()):
                yield from filter(None, turn)


def creations(service: str, session: boto3.Session, rng: random.Random) -> Iterator[Episode]:
    os.environ["MOTO_ACCOUNT_ID"] = str(rng.randrange(10**11, 10**12))
    mock_random.seed(rng.random())
    client = session.client(service, region_name=rng.choice(REGIONS), config=Config(retries={"max_attempts": 0}))
    model, found = client.meta.service_model, 0
    names = [name for name in model.operation_names if name.startswith("Create")]
    for name in rng.sample(names, len(names)):
        operation = model.operation_model(name)
        arguments = arguments_for(operation.input_shape, rng)
        if not arguments or found == OPERATIONS_PER_SERVICE:
            continue
        try:
            response = getattr(client, xform_name(name))(**arguments)
        except Exception:  # noqa: BLE001, S112 (moto lacks most operations, and says so in many ways)
            continue
        del response["ResponseMetadata"]
        reply = dated(response, words.moment(rng).strftime("%Y-%m-%dT%H:%M:%SZ"))
        arns = [value for value in scalars(reply) if isinstance(value, str) and value.startswith("arn:aws:")]
        reply = prune(identifying(reply), arns, rng)
        # Some mocks leave a placeholder where the account belongs.
        if reply and "123456789012" not in json.dumps(reply):
            found += 1
            tool = rng.choice([name, xform_name(name)])
            summary = first_sentence(operation.documentation)
            summary = summary if summary.startswith("Create") else f"{xform_name(name).replace('_', ' ').capitalize()}."
            yield Episode(f"aws-{service}", [Step(tool_call(tool, arguments), reply)], {tool: summary})


def arguments_for(shape: Any, rng: random.Random) -> dict[str, Json] | None:
    """A name and the other required arguments, if all of those are names or choices."""
    if shape is None:
        return None
    own_name = [key for key, member in shape.members.items() if key.lower().endswith("name")][:1]
    wanted = [key for key in shape.required_members if not shape.members[key].metadata.get("idempotencyToken")]
    arguments = {}
    for key in wanted or own_name:
        member = shape.members[key]
        if member.type_name != "string":
            return None
        if member.enum:
            arguments[key] = rng.choice(member.enum)
        elif key.lower().endswith(("name", "identifier")):
            arguments[key] = rng.choice([words.project(rng), rng.choice(words.TOPICS), rng.choice(words.STAGES)])
        elif key.lower().endswith("description"):
            arguments[key] = f"For {rng.choice(words.TOPICS)}"
        else:
            return None
    return arguments if len(arguments) <= MOST_ARGUMENTS else None


def identifying(value: Json) -> Json:
    """Without the settings, which moto often leaves at placeholders."""
    if not isinstance(value, dict):
        return value
    kept = {key: item for key, item in value.items() if isinstance(item, dict) or IDENTIFYING_KEY.search(key)}
    return {key: identifying(item) for key, item in kept.items()}
