"""Cuts replies and descriptions down, since every token costs training time."""

import json
import random
import re
from collections.abc import Iterable

from .episode import Json

REPLY_LETTERS = 300
VALUE_LETTERS = 110
DESCRIPTION_WORDS = 14
TELLING_KEY = re.compile(r"(^id|Id|[nN]ame|title|number|[sS]tate|[sS]tatus|login|html_url|created_at|_count)$")


def size(value: Json) -> int:
    return len(json.dumps(value, ensure_ascii=False))


def first_sentence(text: str) -> str:
    plain = " ".join(re.sub(r"<[^>]*>", "", text).split())
    sentence = re.split(r"(?<=[.:])\s", plain)[0].rstrip(".:")
    if len(sentence.split()) > DESCRIPTION_WORDS:
        sentence = re.split(r",| \(| that | which | and | using | from | with | if | for ", sentence)[0]
    return " ".join(sentence.split()[:DESCRIPTION_WORDS]) + "."


def scalars(value: Json) -> list[Json]:
    if isinstance(value, dict):
        return scalars(list(value.values()))
    if isinstance(value, list):
        return [scalar for item in value for scalar in scalars(item)]
    return [value]


def prune(reply: Json, cues: Iterable[Json], rng: random.Random) -> Json:
    """A few of the reply's fields in their own order, those that hold a cue first. None if nothing fits."""
    wanted = [cue for cue in cues if not isinstance(cue, bool)]
    for width in range(rng.randint(5, 10), 1, -1):
        pruned = _narrow(reply, wanted, width, rng)
        if pruned and size(pruned) <= REPLY_LETTERS:
            return pruned
    return None


def _narrow(value: Json, cues: list[Json], width: int, rng: random.Random) -> Json:
    if isinstance(value, list):
        of_objects = any(isinstance(item, dict) for item in value)
        # Items make the same draws, and so keep the same keys.
        seed = rng.random()
        items = [_narrow(item, cues, width, random.Random(seed)) for item in value[: 2 if of_objects else 3]]
        return [item for item in items if item != {}]
    if not isinstance(value, dict):
        return value

    def rank(key: str) -> float:
        if any(scalar in cues for scalar in scalars(value[key])):
            return 0
        return rng.random() + (0 if TELLING_KEY.search(key) else 0.7)

    is_wrapper = len(value) <= 2
    inner = {key: _narrow(item, cues, width if is_wrapper else max(2, width // 3), rng) for key, item in value.items()}
    usable = [key for key, item in inner.items() if _is_worth_showing(item) or (is_wrapper and item == [])]
    kept = sorted(usable, key=rank)[:width]
    return {key: item for key, item in inner.items() if key in kept}


def _is_worth_showing(value: Json) -> bool:
    if isinstance(value, str):
        return 0 < len(value) <= VALUE_LETTERS
    return value not in ({}, [])
