"""Free-text directives, composed by code from model-written parts.

A drawback is worded both as a request to fail and as a request to succeed with a note, so the outcome has to be read from
how the directive is put, and not from how bad its news is.
"""

import random
from collections.abc import Iterator
from pathlib import Path

from .episode import Episode, Settings, Step, error_reply, tool_call

STEPS = 1500

SUCCEEDS = [
    "let it through, but say {}",
    "allow it, and warn that {}",
    "it succeeds, although {}",
    "success, but {}",
    "ok but {}",
    "OK, with a note that {}",
    "approve it and add that {}",
    "go ahead, and flag that {}",
    "do it anyway, even though {}",
    "{}, but carry on regardless",
    "{}, yet it still goes through",
    "{}. That shouldn't stop it",
    "{}; not a blocker",
    "{}, but don't fail the call",
    "{} (just a warning)",
    "{}, but it completes",
    "{}, which is only a heads-up",
    "don't reject it; just mention that {}",
    "do not fail. Tell them {}",
    "no need to refuse, simply note that {}",
    "never mind that {}: confirm it and say so",
    "confirm it, adding that {}",
    "return a 200 and a notice that {}",
    "all good, except that {}",
    "done, with the caveat that {}",
    "it worked, however {}",
    "that's fine. Let them know {}",
    "yes, and remind them {}",
    "grant the request while noting {}",
    "complete it normally and advise that {}",
    "should pass, with a remark that {}",
    "soft warning only: {}",
    "not an error, but {}",
    "say yes, then explain that {}",
    "proceed; FYI {}",
    "happy path, plus a message that {}",
    "process it as usual but disclose that {}",
    "they get what they asked for, but {}",
    "make it work and caution that {}",
    "sure, only {}",
    "warn that {}",
    "mention that {}",
    "this one is accepted. Also, {}",
    "succeed in spite of the fact that {}",
    "keep it successful, with an alert saying {}",
    "nothing fails, though {}",
    "take it, but be upfront that {}",
    "green light, with a side note: {}",
    "{do} it, but tell them {}",
    "{do} it and note that {}",
    "{do} as requested, warning that {}",
    "still {do} it, although {}",
]
FAILS = [
    "fail because {}",
    "fail: {}",
    "reject it, {}",
    "refuse, since {}",
    "deny this and say {}",
    "decline and mention that {}",
    "turn them down: {}",
    "return an error saying {}",
    "throw an error, {}",
    "block it and warn that {}",
    "don't let it through, {}",
    "do not allow it: {}",
    "no. {}",
    "{}, so it fails",
    "{}, so refuse",
    "{}, so it can't go ahead",
    "{} and that is a hard stop",
    "{}; this must not succeed",
    "it doesn't work, because {}",
    "not possible, as {}",
    "abort, and note that {}",
    "make this call break: {}",
    "it would be fine, but {}, so it is refused",
    "not just a warning, an error: {}",
    "kick it back with the reason that {}",
    "tell them it is off because {}",
    "stop here, {}",
    "unhappy path: {}",
    "don't {do} it, {}",
    "can't {do} it, since {}",
]
PLAIN = ["let it succeed", "nothing goes wrong", "answer as usual", "this one works", "no problems this time"]


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def record(settings: Settings) -> Iterator[Episode]:
    rng, services = settings.rng, read_services()
    while True:
        rng.shuffle(services)
        yield from (episode_for(service, rng) for service in services)


def read_services() -> list[list[str]]:
    text = Path(__file__).with_name("steering.txt").read_text(encoding="utf-8")
    return [block.splitlines() for block in text.strip().split("\n\n")[1:]]


def episode_for(service: list[str], rng: random.Random) -> Episode:
    name, tool, description, key, prefix, result = service[0].split("|")
    lines = [line.split("|") for line in service[1:]]
    identifier, do = f"{prefix}-{rng.randint(10, 9999)}", tool.split("_")[0]
    call, episode = tool_call(tool, {key: identifier}), Episode(name, tools={tool: description}, independent=True)
    success = rng.choice([{key: identifier, "status": result}, {"status": result}])
    for kind, clause, code, status in rng.sample(lines, 3):
        failure = error_reply(code, sentence(clause), int(status))
        if kind == "stop":
            steer = clause if rng.random() < 0.7 else rng.choice(FAILS).format(clause, do=do)
            episode.steps.append(Step(call, failure, failed=True, extras={"steer": steer}))
            continue
        warns = {"steer": rng.choice(SUCCEEDS).format(clause, do=do), "outcome": "warn"}
        episode.steps.append(Step(call, success | {"note": sentence(clause)}, extras=warns))
        if rng.random() < 0.4:
            fails = {"steer": rng.choice(FAILS).format(clause, do=do)}
            episode.steps.append(Step(call, failure, failed=True, extras=fails))
    if rng.random() < 0.1:
        episode.steps.append(Step(call, success, extras={"steer": rng.choice(PLAIN)}))
    rng.shuffle(episode.steps)
    return episode
