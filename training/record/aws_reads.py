"""Descriptions of AWS resources, composed by code from model-written patterns. Moto leaves most of these fields out."""

import random
import re
import string
import uuid
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from . import reserved, words
from .episode import Episode, Settings, Step, tool_call

STEPS = 340
REGIONS = words.pool("us-east-1 us-east-2 us-west-2 eu-west-1 eu-central-1 ap-southeast-2 ap-northeast-1 ca-central-1")
ALPHABETS = {"hex": "0123456789abcdef", "upper": string.ascii_uppercase + "234567"}


def record(settings: Settings) -> Iterator[Episode]:
    rng, text = settings.rng, Path(__file__).with_name("aws_reads.txt").read_text(encoding="utf-8")
    for line in cycle(text.strip().split("\n\n")[1].splitlines()):
        service, operation, argument, wrapper, *fields = line.split("|")
        if service.startswith(reserved.AWS_INITIALS):
            continue
        verb, *noun = re.findall(r"[A-Z]+(?![a-z])|[A-Z][a-z]+", operation)
        episode = Episode(f"aws-{service}", tools={operation: f"{verb} a {' '.join(noun).lower()}."}, independent=True)
        for _ in range(2):
            parts = parts_for(service, rng)
            patterns = dict(field.split("=", 1) for field in rng.sample(fields, rng.randint(2, min(3, len(fields)))))
            reply = {key: filled(pattern, parts, rng) for key, pattern in patterns.items()}
            call = tool_call(operation, {argument: parts["name"]})
            episode.steps.append(Step(call, {wrapper: reply} if wrapper else reply))
        yield episode


def parts_for(service: str, rng: random.Random) -> dict[str, str]:
    region, account = rng.choice(REGIONS), str(rng.randrange(10**11, 10**12))
    name = rng.choice([words.project(rng), rng.choice(words.TOPICS), rng.choice(words.STAGES)])
    identifier = str(uuid.UUID(int=rng.getrandbits(128), version=4))
    return {
        "name": name,
        "region": region,
        "account": account,
        "uuid": identifier,
        "time": words.moment(rng).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "arn": f"arn:aws:{service}:{region}:{account}:",
        "role": f"arn:aws:iam::{account}:role/{rng.choice([name, service])}-role",
        "key": f"arn:aws:kms:{region}:{account}:key/{identifier}",
    }


def filled(pattern: str, parts: dict[str, str], rng: random.Random) -> str:
    """An id is drawn once, so that it is the same wherever it stands in a reply."""
    for whole, alphabet, length in re.findall(r"\{((hex|upper)(\d+))\}", pattern):
        parts.setdefault(whole, "".join(rng.choices(ALPHABETS[alphabet], k=int(length))))
    return pattern.format(**parts)
