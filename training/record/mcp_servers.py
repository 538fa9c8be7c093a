"""The reference MCP servers that work offline, each on a scratch folder."""

import json
import os
import random
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import words
from .episode import Episode, Json, Settings, Step, tool_call
from .shorten import REPLY_LETTERS, first_sentence, size

STEPS = 80

Call = tuple[str, dict[str, Json]]


class Server:
    """A client of one server, over its standard input and output."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.requests, self.responses = process.stdin, process.stdout
        client = {"name": "recorder", "version": "1"}
        self.ask("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
        self.send({"method": "notifications/initialized"})
        self.tools = {tool["name"]: first_sentence(tool["description"]) for tool in self.ask("tools/list", {})["tools"]}

    def send(self, message: Json) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.requests, flush=True)

    def ask(self, method: str, params: Json) -> Json:
        self.send({"id": 1, "method": method, "params": params})
        return next(message for message in map(json.loads, self.responses) if "id" in message)["result"]

    def play(self, episode: Episode, calls: list[Call], folder: Path) -> Episode:
        """`folder` is left out of every path that is recorded."""
        for name, arguments in calls:
            result = self.ask("tools/call", tool_call(name, arguments))
            text = result["content"][0]["text"].replace(str(folder), "")
            reply = json.loads(text) if episode.name == "memory" and text[0] in "[{" else text
            if size(reply) > REPLY_LETTERS:
                break
            shown = json.loads(json.dumps(arguments).replace(str(folder), ""))
            episode.tools[name] = self.tools[name]
            episode.steps.append(Step(tool_call(name, shown), reply, result.get("isError", False)))
        return episode


@contextmanager
def start(settings: Settings, name: str, folder: Path) -> Iterator[Server]:
    program = settings.node_modules / f"@modelcontextprotocol/server-{name}/dist/index.js"
    environment = {"PATH": os.environ["PATH"], "MEMORY_FILE_PATH": str(folder / "memory.jsonl")}
    pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
    command = ["node", str(program), str(folder)]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=quiet, env=environment, text=True) as process:
        yield Server(process)


def record(settings: Settings) -> Iterator[Episode]:
    rng = settings.rng
    while True:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch).resolve()
            with start(settings, "filesystem", folder) as files, start(settings, "memory", folder) as memory:
                for topic in rng.sample(words.TOPICS, len(words.TOPICS)):
                    yield play_files(files, folder, f"/{rng.choice(['workspace', 'data', 'projects'])}/{topic}", rng)
                    (folder / "memory.jsonl").unlink(missing_ok=True)
                    yield memory.play(Episode("memory"), memory_calls(rng), folder)


def play_files(server: Server, folder: Path, project: str, rng: random.Random) -> Episode:
    root, tree = f"{folder}{project}", words.file_tree(rng, 3)
    for path, contents in tree.items():
        Path(root, path).parent.mkdir(parents=True, exist_ok=True)
        Path(root, path).write_text(contents)
    old, new = f"{root}/{rng.choice(list(tree))}", f"{root}/{rng.choice(words.THINGS)}.txt"
    listing: Call = ("list_directory", {"path": root})
    read_old: Call = ("read_text_file", {"path": old})
    read_new: Call = ("read_text_file", {"path": new})
    chains: list[list[Call]] = [
        [("write_file", {"path": new, "content": rng.choice(words.CHORES)}), rng.choice([read_new, listing])],
        [("move_file", {"source": old, "destination": new}), read_old, read_new],
        [("create_directory", {"path": f"{root}/{rng.choice(words.STAGES)}"}), listing],
        [listing, read_old, read_new],
        [("search_files", {"path": root, "pattern": f"**/*{Path(old).suffix}"}), read_old],
    ]
    state = {"files": {f"{project}/{path}": contents for path, contents in tree.items()}}
    return server.play(Episode("filesystem", state=state), rng.choice(chains), folder)


def memory_calls(rng: random.Random) -> list[Call]:
    person, stranger = (name.title() for name in rng.sample(words.USERS[:30], 2))
    company, city = rng.choice(words.COMPANIES), rng.choice(words.CITIES)
    entity = {"name": person, "entityType": "person", "observations": [f"Lives in {city}"]}
    fact = f"Needs to {rng.choice(words.CHORES)}"
    changes: list[Call] = [
        ("add_observations", {"observations": [{"entityName": person, "contents": [fact]}]}),
        ("add_observations", {"observations": [{"entityName": stranger, "contents": [fact]}]}),
        ("create_relations", {"relations": [{"from": person, "to": company, "relationType": "works_at"}]}),
        ("delete_entities", {"entityNames": [person]}),
    ]
    reads: list[Call] = [("read_graph", {}), ("search_nodes", {"query": city}), ("open_nodes", {"names": [person]})]
    return [("create_entities", {"entities": [entity]}), rng.choice(changes), rng.choice(reads)]
