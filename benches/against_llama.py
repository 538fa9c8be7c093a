"""Times maskworld and llama.cpp in turn, on the same base model, threads and calls.

Usage: against_llama.py [BINARY]. Needs llama.cpp's programs on the PATH, and the packages in tests/support.
"""

import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from responsiveness import BINARY, site

BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
THREADS = str(len(os.sched_getaffinity(0)))
AGENTS, TIMED = 32, 5
# llama-bench takes "-fa on" to mean off.
FASTEST = ["-dev", "none", "-fa", "1", "-t", THREADS]
DRAFTS = ["--spec-type", "ngram-simple", "--spec-ngram-simple-size-n", "4", "--spec-ngram-simple-size-m", "128"]
DRAFTS += ["--spec-draft-n-max", "128"]
BOOK = {"title": "", "author": "", "publisher": "", "year": 0, "pages": 0, "language": "", "genre": "", "price": 0.5}
TOPICS = ["bees", "chess", "bread", "tides", "Rome", "jazz", "moss", "knots"]
SCALARS = r"""
bool ::= "true" | "false"
int ::= "-"? [0-9]{1,12}
float ::= int ("." [0-9]{1,6})?
str ::= "\"" [^"\\\n]* "\""
"""

Json = dict[str, Any]


def schema_of(value: object) -> Json:
    if isinstance(value, dict):
        properties = {key: schema_of(own) for key, own in value.items()}
        return {"type": "object", "properties": properties, "required": list(value), "additionalProperties": False}
    if isinstance(value, list):
        return {"type": "array", "items": schema_of(value[0]), "minItems": len(value), "maxItems": len(value)}
    return {"type": {bool: "boolean", int: "integer", float: "number", str: "string"}[type(value)]}


def grammar_of(value: object) -> str:
    """With the prompt's own spacing. Given a JSON schema, the peer indents its reply, and then none of its drafts hold."""
    if isinstance(value, dict):
        members = (f"{json.dumps(json.dumps(key) + ': ')} {grammar_of(own)}" for key, own in value.items())
        return '"{" ' + ' ", " '.join(members) + ' "}"'
    if isinstance(value, list):
        return '"[" ' + ' ", " '.join(map(grammar_of, value)) + ' "]"'
    return type(value).__name__


def post(url: str, body: Json) -> Json | None:
    """None if the server is too busy."""
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    try:
        with urllib.request.urlopen(request) as response:
            return dict(json.load(response))
    except urllib.error.HTTPError as error:
        if error.code != 503:
            raise
        return None


@contextmanager
def serving(command: list[str]) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([*command, "--port", str(port)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as own:
        try:
            while own.poll() is None:
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/health").close()
                    break
                except OSError:
                    time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            own.terminate()


def one_by_one(ask: Callable[[str], object], calls: list[str]) -> float:
    """The first call warms the cache."""
    seconds = []
    for call in calls:
        started = time.perf_counter()
        ask(call)
        seconds.append(time.perf_counter() - started)
        print(f"{seconds[-1]:.2f} s  {call}", file=sys.stderr)
    return statistics.median(seconds[1:])


def at_once(ask: Callable[[str], object], calls: list[str]) -> str:
    started = time.perf_counter()
    with ThreadPoolExecutor(len(calls)) as pool:
        answered = sum(answer is not None for answer in pool.map(ask, calls))
    return f"{answered / (time.perf_counter() - started):.2f} a second, {len(calls) - answered} refused"


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def main() -> None:
    converter = Path(__file__).resolve().parent.parent / "tests/support/to_gguf.py"
    folder = tempfile.TemporaryDirectory()
    os.chdir(folder.name)
    os.environ["MASKWORLD_HOME"] = folder.name
    output(sys.executable, str(converter), BASE, "float.gguf")
    output("llama-quantize", "float.gguf", "model.gguf", "Q8_0")
    shapes = {"get_site": site(0), "recommend_book": BOOK}
    tools = [
        {"name": "get_site", "parameters": schema_of({"id": ""})},
        {"name": "recommend_book", "parameters": schema_of({"topic": ""}), "require": [], "returns": schema_of(BOOK)},
    ]
    state = {"sites": {f"S-{number}": site(number) for number in range(50)}}
    Path("bench.yaml").write_text(json.dumps({"name": "bench", "state": state, "tools": tools}))
    records = [f'get_site(id="S-{number}")' for number in range(1 + TIMED)]
    books = [f'recommend_book(topic="{level} {topic}")' for level in ["easy", "old", "new", "deep"] for topic in TOPICS]

    # The server's own steps give the peer its prompts, so that both read the same text.
    with serving([BINARY, "serve", "bench.yaml", "--grounding", "schema", "--save"]) as url:

        def ours(call: str) -> Json | None:
            return post(f"{url}/step", {"action": {"text": call}})

        own = [one_by_one(ours, records), one_by_one(ours, books[: 1 + TIMED])]
        own_crowd = at_once(ours, books[:AGENTS])
    rows = [
        json.loads(line)["messages"][:-1] for line in output(BINARY, "export", "--all", "--transcript").splitlines()
    ]
    prompts = dict(zip(records, rows, strict=False))
    prompts |= {
        call: json.loads(json.dumps(rows[len(records)]).replace("easy bees", call.split('"')[1])) for call in books
    }

    def peer(options: list[str], measure: Callable[[Callable[[str], object]], Any]) -> Any:
        with serving(["llama-server", "-m", "model.gguf", *FASTEST, *options]) as url:

            def theirs(call: str) -> Json | None:
                grammar = f"root ::= {grammar_of(shapes[call.split('(')[0]])}{SCALARS}"
                body = {"messages": prompts[call], "grammar": grammar, "temperature": 0, "max_tokens": 400}
                return post(f"{url}/v1/chat/completions", body)

            return measure(theirs)

    alone = ["-c", "4096", "-np", "1"]
    other = [
        peer([*alone, *DRAFTS], lambda ask: one_by_one(ask, records)),
        peer(alone, lambda ask: one_by_one(ask, books[: 1 + TIMED])),
    ]
    other_crowd = peer(["-c", str(512 * AGENTS), "-np", str(AGENTS)], lambda ask: at_once(ask, books[:AGENTS]))
    own.append(json.loads(output(BINARY, "bench", "--json"))["prefill_ms"] / 1e3)
    prefill = output("llama-bench", "-m", "model.gguf", *FASTEST, "-p", "512", "-n", "0", "-r", "3", "-o", "json")
    other.append(json.loads(prefill)[0]["avg_ns"] / 1e9)

    started = time.perf_counter()
    output(BINARY, "run", "bench.yaml", "--action", 'get_site(id="none")')
    first_reply = time.perf_counter() - started

    print("| Work | maskworld | llama.cpp | Times as fast |\n|---|--:|--:|--:|")
    names = ["A 25-field record from the state", "An invented reply of eight values", "Context pass, 512 tokens"]
    for name, seconds, peers in zip(names, own, other, strict=True):
        print(f"| {name} | {seconds:.2f} s | {peers:.2f} s | {peers / seconds:.1f} |")
    print(f"| Invented replies for {AGENTS} agents at once | {own_crowd} | {other_crowd} | |")
    print(f"| From starting the program to a whole short reply | {first_reply:.2f} s | | |")


if __name__ == "__main__":
    main()
