"""Copies a corpus from stdin to stdout, with lessons in free infilling spread through it.

Their sentences are the corpus's own messages, and statements composed by code from the model-written tables of facts.
"""

import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from . import reserved
from .episode import Json

LESSONS_BETWEEN = 22
# As `maskworld fill` words it, which a test checks.
PROMPT = {
    "passages": [{"text": "You write true and natural sentences.", "scope": "always", "speaker": "system"}],
    "heading": "Write a short text.",
}
BLANK = {"grammar": {"form": r"[^\x00-\x08\x0a-\x1f\x7f]{1,}"}, "size": "value"}
# Each part is text, or the place of a value. A value in capitals is the one that is masked.
STATEMENTS = [
    ["The {field} of ", "NAME", " is ", "value", "."],
    ["The {field} of ", "name", " is ", "VALUE", ", they say."],
    ["The {field} of ", "name", " is ", "VALUE", "."],
    ["", "NAME", " has ", "value", " as its {field}."],
    ["", "VALUE", " is the {field} of ", "name", "."],
    ["We looked up ", "NAME", ", whose {field} is ", "value", "."],
    ["For ", "NAME", ", the {field} is ", "value", "."],
]

# Text, and whether it is masked.
Parts = list[tuple[str, bool]]


def statements(rng: random.Random) -> Iterator[Parts]:
    text = Path(__file__).with_name("facts.txt").read_text(encoding="utf-8")
    tables = [[line.split("|") for line in block.splitlines()] for block in text.strip().split("\n\n")[1:]]
    while True:
        heading, *rows = rng.choice(tables)
        name, *values = rng.choice(rows)
        field, value = rng.choice(list(zip(heading[4:], values, strict=True)))
        if "_" in field or value in ("true", "false") or not re.search("[a-zA-Z]", value):
            continue
        named = {"name": name, "value": value}
        wording = rng.choice(STATEMENTS)
        yield [(named.get(part.lower(), part.format(field=field.strip("*"))), part.isupper()) for part in wording]


def with_gaps(sentence: str, rng: random.Random) -> Parts:
    words = list(re.finditer(r"[\w'-]+", sentence))
    gaps = 2 if len(words) > 8 and rng.random() < 0.3 else 1
    share = len(words) // gaps
    parts: Parts = []
    shown_from = 0
    for gap in range(gaps):
        length = min(rng.choice([1, 1, 1, 2, 2, 3, 5]), share - 2)
        first = gap * share + rng.randrange(share - length + (gap == gaps - 1))
        start = words[first].start()
        end = words[first + length - 1].end()
        parts += [(sentence[shown_from:start], False), (sentence[start:end], True)]
        shown_from = end
    return [*parts, (sentence[shown_from:], False)]


def lesson(parts: Parts) -> Json:
    canvas: list[Json] = []
    answers = []
    shown = ""
    for text, is_masked in [*parts, ("", True)]:
        if not is_masked:
            shown += text
            continue
        if shown:
            canvas.append({"anchor": {"text": shown, "source": "user"}})
        shown = ""
        if text:
            answers.append(text)
            canvas.append({"slot": {"path": f"blank{len(answers)}", **BLANK}})
    return {"source": "blanks", "kind": "reply", "version": 3, "prompt": PROMPT, "canvas": canvas, "answers": answers}


def main() -> None:
    rng = random.Random(1)
    lines = sys.stdin.readlines()
    answers = {answer for line in lines for answer in json.loads(line)["answers"]}
    sentences = sorted(answer for answer in answers if re.fullmatch(r"[A-Z][a-z']*( [A-Za-z',;-]+){5,24}\.", answer))
    facts = statements(rng)
    for number, line in enumerate(lines, 1):
        sys.stdout.write(line)
        if number % LESSONS_BETWEEN:
            continue
        parts = next(facts) if rng.random() < 0.4 else with_gaps(rng.choice(sentences), rng)
        taught = json.dumps(lesson(parts), ensure_ascii=False, separators=(",", ":"))
        if not reserved.TOPICS.search(taught):
            print(taught)


if __name__ == "__main__":
    main()
