"""Small businesses with no visible state, composed by code from model-written parts.

Each draws its own ways of writing ids, dates and replies, so that only a tool's example and the history reveal them.
"""

import random
import string
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from . import words
from .episode import Episode, Json, Settings, Step, tool_call

STEPS = 1300
EPISODES_IN_BUSINESS = 5
SURNAMES = words.pool(
    "Okafor Lindqvist Tanaka Moreau Haddad Novak Reyes Banerjee Walsh Kowalski Mensah Rossi Demir Nguyen Fischer Costa"
)
STREETS = words.pool("Mill Harbour Station Church Birch Castle Market Meadow Bridge Union")
TOWNS = {
    "UK": {"Leeds": "West Yorkshire", "Bristol": "Avon", "Dundee": "Angus", "Norwich": "Norfolk"},
    "Canada": {"Toronto": "ON", "Halifax": "NS", "Calgary": "AB", "Victoria": "BC"},
    "AU": {"Perth": "WA", "Hobart": "TAS", "Brisbane": "QLD", "Geelong": "VIC"},
    "United States": {"Omaha": "NE", "Tucson": "AZ", "Boise": "ID", "Albany": "NY"},
}
ID_PATTERNS = ["{P}-{d5}", "{p}_{d6}", "{u6}", "{d8}", "{P}{d4}", "#{P}{d6}", "{p}-{u4}"]
PERSON_ID_PATTERNS = [*ID_PATTERNS, "{first}.{last}", "{last}_{d3}", "{first}{last}{d2}"]
EMAIL_PATTERNS = ["{first}.{last}@{host}", "{first}{d2}@{host}", "{last}_{first}@{host}"]
SENT = ["Reminder sent to {email}.", "OK", "Queued a reminder for {id}", "Sent", "{name} has been reminded about {id}."]
MISSING = ["Error: {noun} not found", "Error: no {noun} with id {id}", "Error: unknown {noun} '{id}'"]
LOCKED = ["Error: {noun} is already {status}", "Error: a {status} {noun} cannot be changed"]


def some_of(fields: dict[str, Json], always: int, rng: random.Random) -> dict[str, Json]:
    return {key: value for place, (key, value) in enumerate(fields.items()) if place < always or rng.random() < 0.55}


def as_lines(value: Json, indent: str = "") -> str:
    if isinstance(value, list):
        return "\n".join(f"{indent}- {as_lines(item, f'{indent}  ').lstrip()}" for item in value)
    if not isinstance(value, dict):
        return str(value)
    return "\n".join(
        f"{indent}{key}:\n{as_lines(item, f'{indent}  ')}"
        if isinstance(item, dict | list)
        else f"{indent}{key}: {item}"
        for key, item in value.items()
    )


class Business:
    def __init__(self, line: str, number: int, rng: random.Random) -> None:
        name, self.person, self.entry, self.item, statuses, offers = line.split("|")
        self.name, self.rng, self.habits = f"{name}-{number}", rng, rng.random()
        self.new, self.finished, self.stopped = rng.choice([statuses, statuses, statuses.upper()]).split()
        self.country = rng.choice(list(TOWNS))
        self.catalogue = [
            some_of(
                {
                    f"{self.item}_id": self.identifier(self.item),
                    "name": thing,
                    "price": round(rng.uniform(4, 300), self.habit("decimals").choice([0, 2])),
                    "kind": kind,
                    "available": rng.random() < 0.85,
                },
                3,
                self.habit("item keys"),
            )
            | {"kind": kind}
            for kind, things in (offer.split(":") for offer in offers.split(";"))
            for thing in things.split(",")
        ]

    def habit(self, matter: str) -> random.Random:
        """Draws that come out the same each time that this business makes them."""
        return random.Random(f"{self.habits} {matter}")

    def spell(self, pattern: str, noun: str = "", **names: str) -> str:
        digits = {f"d{length}": str(self.rng.randrange(10 ** (length - 1), 10**length)) for length in range(2, 9)}
        codes = {
            f"u{length}": "".join(self.rng.choices(string.ascii_uppercase + "2468", k=length)) for length in (4, 6)
        }
        return pattern.format(P=noun[:2].upper(), p=noun[:3], **digits, **codes, **names)

    def identifier(self, noun: str) -> str:
        return self.spell(self.habit(noun).choice(ID_PATTERNS), noun)

    def date(self) -> str:
        habit = self.habit("dates")
        moment = words.moment(self.rng).replace(day=self.rng.randint(1, 28), month=habit.randint(1, 12))
        forms = ["%Y-%m-%d", "%Y-%m-%dT%H:%M:%S", "%d/%m/%Y", "%Y-%m-%d %H:%M"]
        return moment.replace(year=habit.randint(2022, 2026)).strftime(habit.choice(forms))

    def customer(self, first: str, last: str, entries: list[str]) -> dict[str, Json]:
        rng, habit, names = self.rng, self.habit("customers"), {"first": first.lower(), "last": last.lower()}
        city, region = rng.choice(list(TOWNS[self.country].items()))
        street = f"{rng.randint(1, 240)} {rng.choice(STREETS)} {habit.choice(['Street', 'Rd', 'Way'])}"
        host = habit.choice(["example.org", "mail.example", "example.net"])
        fields = {
            f"{self.person}_id": self.spell(habit.choice(PERSON_ID_PATTERNS), self.person, **names),
            "name": habit.choice([f"{first} {last}", {"given": first, "family": last}]),
            "email": self.spell(habit.choice(EMAIL_PATTERNS), host=host, **names),
            "address": {"street": street, "city": city, "region": region, "country": self.country},
            "tier": rng.choices(habit.choice([["basic", "plus"], ["standard", "premium"]]), [3, 1])[0],
            "joined": self.date(),
            "verified": rng.random() < 0.9,
        }
        return some_of(fields, 3, habit) | {f"{self.entry}_ids": entries}

    def record(self, identifier: str, customer: dict[str, Json], items: list[Json], status: str) -> dict[str, Json]:
        habit, owner = self.habit("records"), f"{self.person}_id"
        fields = {
            f"{self.entry}_id": identifier,
            owner: customer[owner],
            "status": status,
            f"{self.item}_list": [dict(list(item.items())[:3]) for item in items],
            "contact": customer["email"],
            "address": customer.get("address"),
            "currency": habit.choice(["GBP", "CAD", "AUD", "USD"]),
            "branch": habit.choice(STREETS),
            "opened": self.date(),
            "paid": status == self.finished,
            "remark": None,
        }
        return some_of(fields, 4, habit)

    def tools(self) -> dict[str, str]:
        person, entry, item = self.person, self.entry, self.item
        return {
            f"find_{person}": f"Find a {person}'s id by name.",
            f"get_{person}": f"Get a {person}'s details.",
            f"get_{entry}": f"Get one {entry}.",
            f"search_{item}": "List what is on offer of one kind.",
            f"create_{entry}": f"Open a new {entry}.",
            f"stop_{entry}": f"Stop a {entry} that has not finished.",
            "set_email": f"Change a {person}'s email address.",
            "send_reminder": f"Remind the {person} of a {entry}.",
        }

    def episode(self) -> Episode:
        rng, person, entry, habit = self.rng, self.person, self.entry, self.habit("replies")
        in_lines, sent, missing, locked = habit.random() < 0.2, *map(habit.choice, [SENT, MISSING, LOCKED])
        first, last = rng.choice(words.USERS[:30]).title(), rng.choice(SURNAMES)
        ids = [self.identifier(entry) for _ in range(2)]
        customer, episode = self.customer(first, last, ids), Episode(self.name, tools=self.tools())
        owner = {f"{person}_id": customer[f"{person}_id"]}

        def answer(tool: str, arguments: dict[str, Json], reply: Json) -> None:
            failed = isinstance(reply, str) and reply.startswith("Error")
            episode.steps.append(Step(tool_call(tool, arguments), as_lines(reply) if in_lines else reply, failed))

        if rng.random() < 0.4:
            answer(f"find_{person}", {"first_name": first, "last_name": last}, customer[f"{person}_id"])
        answer(f"get_{person}", owner, customer)
        for identifier in ids[: rng.randint(1, 2)]:
            status = rng.choices([self.new, self.finished], [3, 1])[0]
            record = self.record(identifier, customer, rng.sample(self.catalogue, rng.choice([1, 1, 2])), status)
            answer(f"get_{entry}", {f"{entry}_id": identifier}, record)
        named = {f"{entry}_id": identifier}
        for errand in rng.sample(["stop", "stop", "create", "email", "remind", "mistake"], 2):
            if errand == "stop" and record["status"] != self.new:
                answer(f"stop_{entry}", named, locked.format(noun=entry, status=record["status"].lower()))
            elif errand == "stop":
                reason = rng.choice(["too expensive", "moving away", "booked twice", "no longer wanted"])
                record = record | {"status": self.stopped} | ({"remark": reason} if "remark" in record else {})
                answer(f"stop_{entry}", named | {"reason": reason}, record)
            elif errand == "create":
                kind = rng.choice(self.catalogue)["kind"]
                found = [item for item in self.catalogue if item["kind"] == kind]
                answer(f"search_{self.item}", {"kind": kind}, found)
                chosen, key = rng.choice(found), f"{self.item}_id"
                created = self.record(self.identifier(entry), customer, [chosen], self.new)
                answer(f"create_{entry}", owner | {key: chosen[key]}, created)
            elif errand == "email":
                customer = customer | {"email": f"{first.lower()}@{rng.choice(words.COMPANIES)}.example"}
                answer("set_email", owner | {"email": customer["email"]}, customer)
            elif errand == "remind":
                answer("send_reminder", named, sent.format(email=customer["email"], id=identifier, name=first))
            else:
                wrong = rng.choice(["unknown", "latest", "0", first.lower()])
                answer(f"get_{entry}", {f"{entry}_id": wrong}, missing.format(noun=entry, id=wrong))
        return episode


def record(settings: Settings) -> Iterator[Episode]:
    lines = Path(__file__).with_name("ledgers.txt").read_text(encoding="utf-8").strip().split("\n\n")[1].splitlines()
    for number in count():
        business = Business(lines[number % len(lines)], number // len(lines) + 1, settings.rng)
        yield from (business.episode() for _ in range(EPISODES_IN_BUSINESS))
