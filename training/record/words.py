"""Model-written names and file contents, from which the recorders draw their inputs."""

import random
from datetime import UTC, datetime, timedelta


def pool(text: str) -> list[str]:
    return text.split()


USERS = pool(
    "amara bjorn chen dalia emeka farah goran hana ivan jun kofi lena mateo nadia omar priya quinn rosa sven tariq"
    " uma viktor wen ximena yusuf zoe alex sam maria noah dev deploy ubuntu admin app ci"
)
HOSTS = pool("web-01 db-2 devbox laptop build-7 atlas nimbus staging pi-lab worker-3 edge-eu sandbox vm-104 orion")
COMPANIES = pool(
    "acme northwind brightloop cobalt-labs datafern evergrid foxglove helix-io ironleaf juniper-dev kitebase lumen-hq"
    " mossbyte novatrail openquill pinecrest quartzly redfern skylark tidewater umbra-sys vectorly wildmint zenith"
)
TOPICS = pool(
    "orders invoices metrics search uploads payments catalog alerts reports inventory sensors photos recipes tickets"
    " sessions shipping analytics newsletter backups chat ledger maps survey payroll audit videos reviews calendar"
)
ROLES = pool("api service worker app cli sync dashboard store pipeline gateway bot kit")
STAGES = pool("prod dev staging test eu us main archive")
THINGS = pool(
    "apple pear mango lemon rice beans milk coffee tea bread olive onion copper zinc iron cedar maple birch otter"
    " falcon tiger panda red green blue amber violet hammer wrench drill paper cable lamp chair"
)
CITIES = pool("Oslo Lima Cairo Perth Kyoto Porto Accra Quito Delhi Turin Austin Leeds Hanoi Tunis Riga Denver")
CHORES = [
    "fix login bug",
    "update the docs",
    "call the supplier",
    "renew the certificate",
    "add unit tests",
    "remove dead code",
    "bump version",
    "review the budget",
    "rotate the keys",
    "handle empty input",
    "speed up search",
    "order new cables",
    "write release notes",
    "clean up logging",
    "add retry logic",
    "back up the database",
    "rename config keys",
    "plan next sprint",
]
LOG_LINES = [
    "INFO server started",
    "INFO job finished",
    "INFO cache warmed",
    "INFO user signed in",
    "WARN slow query",
    "WARN low memory",
    "WARN retrying request",
    "ERROR connection refused",
    "ERROR timeout after 30s",
    "ERROR bad token",
    "DEBUG opening socket",
]
FOLDERS = pool("src docs data logs config scripts tests notes lib build backup assets tmp out archive drafts")


def project(rng: random.Random) -> str:
    return f"{rng.choice(TOPICS)}-{rng.choice(ROLES)}"


def moment(rng: random.Random) -> datetime:
    return datetime(2022, 1, 1, tzinfo=UTC) + timedelta(seconds=rng.randrange(4 * 365 * 86400))


def text_file(rng: random.Random) -> tuple[str, str]:
    """A file's name, and a few lines that suit it."""
    topic, count = rng.choice(TOPICS), rng.randint(2, 5)
    user, port = rng.choice(USERS), rng.choice([80, 443, 3000, 5432, 6379, 8000, 8080, 9090])
    version = f"{rng.randint(0, 3)}.{rng.randint(0, 12)}.{rng.randint(0, 9)}"
    kinds = [
        (["todo.txt", "notes.txt", "tasks.md", "TODO", "plan.txt"], rng.sample(CHORES, min(count, 3))),
        (["list.txt", "items.txt", "words.txt", "stock.txt", "tags.txt"], rng.choices(rng.sample(THINGS, 4), k=count)),
        (["names.txt", "users.txt", "team.txt", "guests.txt"], rng.sample(USERS, count)),
        (["cities.txt", "places.txt", "offices.txt"], rng.sample(CITIES, count)),
        (["numbers.txt", "scores.txt", "ids.txt", "sizes.dat"], [str(rng.randint(1, 120)) for _ in range(count)]),
        (["app.log", "server.log", f"{topic}.log", "debug.log"], rng.sample(LOG_LINES, min(count, 4))),
        (
            [f"{topic}.csv", "data.csv", "sales.csv"],
            ["item,qty", *(f"{thing},{rng.randint(1, 60)}" for thing in rng.sample(THINGS, min(count, 3)))],
        ),
        (["people.csv", "staff.csv"], [f"{name},{rng.choice(CITIES)}" for name in rng.sample(USERS, min(count, 3))]),
        (["README.md", f"{topic}.md"], [f"# {topic.title()}", f"Maintained by {user}."]),
        (["config.yaml", "settings.yml", f"{topic}.yaml"], [f"host: {rng.choice(HOSTS)}", f"port: {port}"]),
        ([".env", "app.conf", "settings.ini"], [f"PORT={port}", f"MODE={rng.choice(STAGES)}"]),
        (["main.py", "app.py", f"{topic}.py", "utils.py"], [f"def load_{topic}():", f"    return {count}"]),
        (["index.js", f"{topic}.js"], [f"// TODO: {rng.choice(CHORES)}", f"const port = {port};"]),
        (["run.sh", "deploy.sh", "build.sh"], ["#!/bin/sh", f"echo {rng.choice(['starting', 'built'])} {topic}"]),
        (["package.json", "meta.json"], [f'{{"name": "{topic}", "version": "{version}"}}']),
        (["VERSION", "version.txt"], [version]),
        *(unfamiliar_file(rng, count) for _ in range(12)),
        ([".gitignore", ".dockerignore"], rng.sample(["*.tmp", "node_modules", "dist", "*.pyc", ".cache"], 2)),
    ]
    names, lines = rng.choice(kinds)
    return rng.choice(names), "".join(f"{line}\n" for line in lines)


def unfamiliar_file(rng: random.Random, count: int) -> tuple[list[str], list[str]]:
    """Lines that cannot be guessed from the name, so that they have to be read."""
    columns = [
        lambda: rng.choice(THINGS),
        lambda: rng.choice(USERS).title(),
        lambda: rng.choice(CITIES),
        lambda: rng.choice(TOPICS + ROLES + STAGES),
        lambda: str(rng.randint(1, rng.choice([9, 99, 900]))),
        lambda: f"{rng.choice('ABCKRTX')}{rng.randint(1, 40)}",
        lambda: f"{rng.randint(0, 23):02}:{rng.randrange(0, 60, 5):02}",
    ]
    extension, separator = rng.choice(
        [("txt", " "), ("txt", " "), ("csv", ","), ("log", " "), ("md", " "), ("conf", "=")]
    )
    chosen = rng.sample(columns, {",": rng.randint(2, 3), "=": 2, " ": rng.randint(1, 3)}[separator])
    lines = [separator.join(column() for column in chosen) for _ in range(min(count, 4))]
    return [f"{rng.choice(TOPICS + THINGS + ROLES)}.{extension}"], lines


def file_tree(rng: random.Random, count: int) -> dict[str, str]:
    """Contents by relative path. At least one file is in a folder, and one is not."""
    folders = rng.sample(rng.choice([FOLDERS, FOLDERS, TOPICS]), rng.randint(1, 2))
    files: dict[str, str] = {}
    while len(files) < count:
        name, contents = text_file(rng)
        in_folder = len(files) == 1 or (len(files) > 1 and rng.random() < 0.4)
        files[f"{rng.choice(folders)}/{name}" if in_folder else name] = contents
    return dict(sorted(files.items()))
