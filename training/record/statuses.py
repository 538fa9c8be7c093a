"""Errors that only a pinned HTTP status asks for, composed by code from model-written parts.

The record has a status of its own, which is the likelier thing to blame, so the message has to come from the number.
"""

import random
from collections.abc import Iterator

from .episode import Episode, Settings, Step, error_reply, tool_call
from .steering import read_services

STEPS = 420
STAGES = ["open", "overdue", "inactive", "on hold", "expired", "frozen", "pending", "closed", "paid", "draft"]

# For each status, its usual codes and some messages.
ERRORS = {
    400: ("bad_request invalid_request", "The request is malformed.|Invalid request: could not parse {key}."),
    401: ("unauthorized unauthenticated", "Authentication is required.|The access token is invalid or has expired."),
    402: ("payment_required", "Payment is required to continue.|The payment was declined."),
    403: ("forbidden permission_denied", "You do not have permission to call {tool}.|Access to {id} is denied."),
    404: ("not_found", "{id} was not found.|No such {key}: {id}.|The {key} {id} does not exist."),
    405: ("method_not_allowed", "That method is not allowed on {id}."),
    408: ("request_timeout", "The request timed out before it was complete."),
    409: ("conflict", "Conflict: {id} was modified by another request.|{id} is locked by a conflicting update."),
    410: ("gone", "{id} has been permanently removed.|{id} no longer exists."),
    413: ("payload_too_large", "The request body is too large."),
    422: ("validation_error invalid_argument", "Validation failed: {key} is invalid.|Invalid value for {key}: {id}."),
    423: ("locked", "{id} is locked."),
    429: ("rate_limited too_many_requests", "Too many requests. Retry in 30 seconds.|Rate limit exceeded for {tool}."),
    500: ("internal_error server_error", "Internal server error.|An unexpected internal error occurred in {tool}."),
    502: ("bad_gateway", "Bad gateway: the upstream server sent an invalid response."),
    503: (
        "service_unavailable unavailable",
        "The service is temporarily unavailable.|Unavailable: down for maintenance.",
    ),
    504: ("gateway_timeout timeout", "The upstream server timed out.|The request timed out. Try again later."),
    507: ("insufficient_storage disk_full", "Insufficient storage: the disk is full.|No space is left on the device."),
}


def record(settings: Settings) -> Iterator[Episode]:
    while True:
        yield from (episode_for(service, settings.rng) for service in read_services())


def episode_for(service: list[str], rng: random.Random) -> Episode:
    name, tool, description, key, prefix, _ = service[0].split("|")
    identifier = f"{prefix}-{rng.randint(10, 9999)}"
    own = {key: identifier, rng.choice(["status", "status", "state", "stage"]): rng.choice(STAGES)}
    state = {f"{key}s": {identifier: own}} if rng.random() < 0.8 else None
    episode = Episode(name, tools={tool: description}, state=state, independent=True)
    for status in rng.sample(list(ERRORS), 3):
        codes, messages = ERRORS[status]
        message = rng.choice(messages.split("|")).format(id=identifier, key=key, tool=tool)
        reply = error_reply(rng.choice(codes.split()), message, status)
        # A live `pin status=N` reaches the model in these words.
        steer = {"steer": f"it fails with status {status}", "pin": "error.status"}
        episode.steps.append(Step(tool_call(tool, {key: identifier}), reply, failed=True, extras=steer))
    return episode
