"""Tools whose descriptions speak of failure, as API specs do, composed by code from model-written parts.

Most calls give no cause for it and succeed, so that a word such as "exception" is not enough to refuse one.
"""

import random
from collections.abc import Iterator

from .episode import Episode, Json, Settings, Step, error_reply, tool_call
from .steering import read_services

STEPS = 900

# Nothing in a call shows any of these to hold.
UNSEEN_CAUSES = [
    "Returns 404 if the {key} does not exist.",
    "Throws an exception when the {key} is unknown.",
    "Invalid IDs will generate API errors.",
    "Fails if another request holds the lock.",
    "Only a logged-in user can do this.",
    "Requires the admin scope; other callers get a 403.",
    "This endpoint is rate limited, and may return 429.",
    "Deprecated. It will be rejected in a later version.",
    "Raises ValueError for a malformed {key}.",
    "This cannot be undone.",
    "An error is returned if the {key} has expired.",
    "Anything other than a valid {key} is refused.",
]
CEILINGS = [
    "{name} must be at most {limit}; larger values are rejected.",
    "Use a {name} <= {limit}. Other values raise an error.",
    "A {name} above {limit} will fail.",
    "Valid values of {name} are 1 to {limit}. Anything else throws an exception.",
]
COUNTS = ["quantity", "count", "limit", "days", "size", "level", "number"]


def record(settings: Settings) -> Iterator[Episode]:
    while True:
        yield from (episode_for(service, settings.rng) for service in read_services())


def episode_for(service: list[str], rng: random.Random) -> Episode:
    name, tool, description, key, prefix, result = service[0].split("|")
    count, limit, is_bounded = rng.choice(COUNTS), rng.choice([5, 10, 20, 50, 100]), rng.random() < 0.5
    caveat = rng.choice(CEILINGS if is_bounded else UNSEEN_CAUSES).format(key=key, name=count, limit=limit)
    episode = Episode(name, tools={tool: f"{description} {caveat}"}, independent=True)
    for _ in range(3):
        arguments: dict[str, Json] = {key: rng.choice([rng.randint(1, 99), f"{prefix}-{rng.randint(10, 9999)}"])}
        is_over = is_bounded and rng.random() < 0.25
        if is_bounded:
            arguments[count] = rng.randint(limit + 1, limit * 9) if is_over else rng.randint(1, limit)
        refusal = error_reply(f"invalid_{count}", f"{count} must be at most {limit}.", 400)
        reply = refusal if is_over else arguments | {"status": result}
        episode.steps.append(Step(tool_call(tool, arguments), reply, failed=is_over))
    return episode
