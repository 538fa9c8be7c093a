"""The example replies in GitHub's OpenAPI description, with new names and with arguments that agree with them."""

import json
import random
import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import zip_longest

from . import words
from .episode import Episode, Json, Settings, Step, tool_call
from .shorten import first_sentence, prune, scalars, size

STEPS = 220
ARGUMENT_LETTERS = 200
# Links to other routes and opaque ids say little, at great length.
NOISE = re.compile(r"(?<!html)_url$|^url$|node_id|gravatar_id|^_links$|^href$")
STOCK_OWNER = re.compile(r"octo-?org|octocat-org|my-org", re.IGNORECASE)
STOCK_USER = re.compile(r"octocat|mona ?lisa|hubot|octokitten|\bmona\b", re.IGNORECASE)
STOCK_REPOSITORY = re.compile(r"hello-world|octo-repo", re.IGNORECASE)
PLACEHOLDER = re.compile(r"octo|12345|abcdef", re.IGNORECASE)
# The fields that may hold what the last part of a route names.
IDENTIFIERS = {"number": ["number"], "id": ["id"], "name": ["name"], "slug": ["slug"], "sha": ["sha"]}
IDENTIFIERS |= {"username": ["login"], "org": ["login"], "repo": ["name"], "branch": ["name"], "tag": ["tag_name"]}


def record(settings: Settings) -> Iterator[Episode]:
    spec = json.loads((settings.node_modules / "@octokit/openapi/generated/api.github.com.json").read_text("utf-8"))
    by_topic: dict[str, list[Episode]] = {}
    for route, methods in spec["paths"].items():
        for operation in methods.values():
            if episode := episode_of(spec, route, operation, settings.rng):
                by_topic.setdefault(operation["tags"][0], []).append(episode)
    for episodes in by_topic.values():
        settings.rng.shuffle(episodes)
    for turn in zip_longest(*by_topic.values()):
        yield from filter(None, turn)


def resolve(spec: Json, node: Json) -> Json:
    if "$ref" not in node:
        return node
    target = spec
    for key in node["$ref"].split("/")[1:]:
        target = target[key]
    return target


def example_in(spec: Json, body: Json) -> Json:
    examples = resolve(spec, body).get("content", {}).get("application/json", {}).get("examples", {})
    return next((resolve(spec, example).get("value") for example in examples.values()), None)


def episode_of(spec: Json, route: str, operation: Json, rng: random.Random) -> Episode | None:
    responses = operation["responses"]
    reply = example_in(spec, responses.get("200") or responses.get("201") or {})
    body = example_in(spec, operation.get("requestBody", {})) or {}
    if not isinstance(reply, dict | list) or not isinstance(body, dict):
        return None
    parameters = [resolve(spec, parameter) for parameter in operation.get("parameters", [])]
    if any(parameter["in"] == "query" and parameter.get("required") for parameter in parameters):
        return None
    owner, repo, user = rng.choice(words.COMPANIES), words.project(rng), rng.choice(words.USERS[:30])
    known: dict[str, Json] = {"owner": owner, "org": owner, "repo": repo, "username": user}
    known |= dict.fromkeys(["issue_number", "pull_number"], rng.randint(2, 900))
    body, reply = rename([body, freshen(reply, {}, rng)], known, rng)

    arguments = {}
    for parameter in re.findall(r"\{(\w+)\}", route):
        fields = IDENTIFIERS.get(parameter.rpartition("_")[2], []) if route.endswith(f"{{{parameter}}}") else []
        field = next((field for field in [parameter, *fields] if fields and field in reply), None)
        if parameter in known:
            arguments[parameter] = known[parameter]
            if field and not isinstance(reply[field], dict):
                reply[field] = known[parameter]
        elif field:
            arguments[parameter] = reply[field]
        else:
            return None
    if body:
        # A write is answered with what was written.
        written = {key: value for key, value in body.items() if key in reply and type(value) is type(reply[key])}
        written = {key: value for key, value in written.items() if not isinstance(value, dict | list)}
        if not written:
            return None
        arguments |= dict(list(written.items())[:3])
        reply |= written

    reply = prune(reply, scalars(arguments), rng)
    if not reply or size(arguments) > ARGUMENT_LETTERS or PLACEHOLDER.search(json.dumps(reply)):
        return None
    topic, _, action = operation["operationId"].replace("-", "_").partition("/")
    name = f"{topic}_{action}"
    return Episode("github", [Step(tool_call(name, arguments), reply)], {name: first_sentence(operation["summary"])})


def freshen(value: Json, ids: dict[str, int], rng: random.Random) -> Json:
    """Drops noise, and gives each object a new id. `ids` holds those given so far."""
    if isinstance(value, list):
        return [freshen(item, ids, rng) for item in value[:3]]
    if not isinstance(value, dict):
        return value
    fields = {key: freshen(item, ids, rng) for key, item in value.items() if not NOISE.search(key)}
    if isinstance(fields.get("id"), int):
        old = fields["id"]
        identity = f"{old} {fields.get('login') or fields.get('name') or list(fields)}"
        fields["id"] = ids.setdefault(identity, rng.randrange(100, 10 ** rng.randint(4, 8)))
        if isinstance(fields.get("html_url"), str) and "number" not in fields:
            fields["html_url"] = re.sub(rf"(?<=[/-]){old}$", str(fields["id"]), fields["html_url"])
    return fields


def rename(value: Json, known: dict[str, Json], rng: random.Random) -> Json:
    owner, repo = known["owner"], known["repo"]
    text = json.dumps(value)
    text = re.sub(r"github\.com/(?!orgs/|apps/|users/|advisories/)[\w-]+/[\w.-]+", f"github.com/{owner}/{repo}", text)
    text = re.sub(r"github\.com/orgs/[\w-]+", f"github.com/orgs/{owner}", text)
    text = re.sub(r'"full_name": "[^"]*"', f'"full_name": "{owner}/{repo}"', text)
    text = re.sub(r'("owner": \{"login": )"[^"]*"', rf'\1"{owner}"', text)
    text = STOCK_USER.sub(known["username"], STOCK_OWNER.sub(owner, STOCK_REPOSITORY.sub(repo, text)))
    text = re.sub(r'\b1347\b|(?<="number": )42\b|(?<=/)42(?=")', str(known["issue_number"]), text)
    text = re.sub(r"/(issues|pull)/\d+", rf"/\1/{known['issue_number']}", text) if '"number"' not in text else text

    # Times keep their order.
    times = sorted(set(re.findall(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", text)))
    moment, moved = words.moment(rng), {}
    for time in times:
        moved[time] = moment.strftime("%Y-%m-%dT%H:%M:%SZ")
        moment += timedelta(seconds=rng.randrange(60, 20 * 86400))
    return json.loads(re.sub(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", lambda match: moved[match[0]], text))
