"""Times maskworld and llama.cpp in turn, on the same base model, threads and calls.

Usage: against_llama.py [BINARY]. MASKWORLD_MODEL=large times that model. Needs Linux, the packages in tests/support, and
on the PATH a llama.cpp that was built for this processor.
"""

import json
import os
import re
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
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from responsiveness import BINARY, site

THREADS = str(len(os.sched_getaffinity(0)))
AGENTS, TIMED, EPISODE = 32, 5, 20
# By their names in /proc/cpuinfo, with those in the peer's `system_info` line.
VECTOR_INSTRUCTIONS = {
    "avx2": "AVX2",
    "avx512f": "AVX512",
    "avx512_vnni": "AVX512_VNNI",
    "amx_int8": "AMX_INT8",
    "asimd": "NEON",
    "asimddp": "DOTPROD",
    "i8mm": "MATMUL_INT8",
}
# llama-bench takes "-fa on" to mean off.
FASTEST = ["-dev", "none", "-fa", "1", "-t", THREADS]
DRAFTS = ["--spec-type", "ngram-simple", "--spec-ngram-simple-size-n", "4", "--spec-ngram-simple-size-m", "128"]
DRAFTS += ["--spec-draft-n-max", "128"]
BOOK = {"title": "", "author": "", "publisher": "", "year": 0, "pages": 0, "language": "", "genre": "", "price": 0.5}
TOPICS = ["bees", "chess", "bread", "tides", "Rome", "jazz", "moss", "knots"]
LEVELS = ["easy", "old", "new", "deep", "short", "funny", "local", "rare"]
SHAPES = {"get_site": site(0), "recommend_book": BOOK}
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
def serving(command: list[str], log: str = os.devnull) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with open(log, "w") as out, subprocess.Popen([*command, "--port", str(port)], stdout=out, stderr=out) as own:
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


Ask = Callable[[str], object]


def seconds_of(ask: Ask, call: str) -> float:
    started = time.perf_counter()
    ask(call)
    seconds = time.perf_counter() - started
    print(f"{seconds:.2f} s  {call}", file=sys.stderr)
    return seconds


def one_by_one(ask: Ask, calls: list[str]) -> float:
    """The median of the last few. Those before them warm the cache, or make the episode's history."""
    return statistics.median([seconds_of(ask, call) for call in calls][-TIMED:])


def at_once(ask: Ask, calls: list[str]) -> float:
    """The seconds that each reply costs."""
    started = time.perf_counter()
    with ThreadPoolExecutor(len(calls)) as pool:
        refused = sum(answer is None for answer in pool.map(ask, calls))
    if refused:
        print(f"{refused} of {len(calls)} calls were refused, and are not counted", file=sys.stderr)
    return (time.perf_counter() - started) / (len(calls) - refused)


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def lacking(cpuinfo: str, peers_log: str) -> list[str]:
    """The processor's vector instructions that the peer was built without."""
    flags = set(cpuinfo.split())
    used = set(re.findall(r"(\w+) = 1", "".join(re.findall(r"system_info:.*", peers_log))))
    return [name for flag, name in VECTOR_INSTRUCTIONS.items() if flag in flags and name not in used]


def check_peer() -> None:
    with serving(["llama-server", "-m", "model.gguf", "-c", "512", "-v", *FASTEST], "peer.log"):
        pass
    if missing := lacking(Path("/proc/cpuinfo").read_text(), Path("peer.log").read_text(errors="replace")):
        sys.exit(f"this llama.cpp does not use {', '.join(missing)}; build one with GGML_NATIVE=ON")


@dataclass
class Work:
    name: str
    calls: list[str]
    measure: Callable[[Ask, list[str]], float]
    is_one_episode: bool
    peers_options: list[str]


def works() -> list[Work]:
    records = (f'get_site(id="S-{number}")' for number in range(50))
    books = (f'recommend_book(topic="{level} {topic}")' for level in LEVELS for topic in TOPICS)
    alone = ["-c", "4096", "-np", "1"]
    crowd = ["-c", str(512 * AGENTS), "-np", str(AGENTS)]
    late = f"calls {EPISODE - TIMED + 1} to {EPISODE} of an episode"
    return [
        Work("A 25-field record, as a first call", [*islice(records, 1 + TIMED)], one_by_one, False, alone + DRAFTS),
        Work(f"The same, on {late}", [*islice(records, EPISODE)], one_by_one, True, alone + DRAFTS),
        Work("An invented reply of eight values", [*islice(books, 1 + TIMED)], one_by_one, False, alone),
        Work(f"The same, on {late}", [*islice(books, EPISODE)], one_by_one, True, alone),
        Work(f"The same, for each of {AGENTS} agents at once", [*islice(books, AGENTS)], at_once, False, crowd),
    ]


def ours(work: Work, url: str) -> float:
    episodes: dict[str, str] = {}
    for call in work.calls:
        if not (episodes and work.is_one_episode):
            started = post(f"{url}/reset", {})
        assert started
        episodes[call] = started["observation"]["episode_id"]

    def ask(call: str) -> Json | None:
        return post(f"{url}/step", {"episode_id": episodes[call], "action": {"text": call}})

    return work.measure(ask, work.calls)


def theirs(work: Work, prompts: list[list[Json]]) -> float:
    """The peer gets the prompts of our own steps, so that both read the same text and the same history."""
    with serving(["llama-server", "-m", "model.gguf", *FASTEST, *work.peers_options]) as url:

        def ask(call: str) -> Json | None:
            messages = next(prompt for prompt in prompts if call in prompt[-1]["content"].splitlines())
            grammar = f"root ::= {grammar_of(SHAPES[call.split('(')[0]])}{SCALARS}"
            body = {"messages": messages, "grammar": grammar, "temperature": 0, "max_tokens": 400}
            return post(f"{url}/v1/chat/completions", body)

        return work.measure(ask, work.calls)


def write_scenario() -> None:
    tools = [
        {"name": "get_site", "parameters": schema_of({"id": ""})},
        {"name": "recommend_book", "parameters": schema_of({"topic": ""}), "require": [], "returns": schema_of(BOOK)},
    ]
    state = {"sites": {f"S-{number}": site(number) for number in range(50)}}
    Path("bench.yaml").write_text(json.dumps({"name": "bench", "state": state, "tools": tools}))


def main() -> None:
    converter = Path(__file__).resolve().parent.parent / "tests/support/to_gguf.py"
    folder = tempfile.TemporaryDirectory()
    os.chdir(folder.name)
    os.environ["MASKWORLD_HOME"] = folder.name
    output(sys.executable, str(converter), json.loads(output(BINARY, "describe", "--json"))["model"], "float.gguf")
    output("llama-quantize", "float.gguf", "model.gguf", "Q8_0")
    check_peer()
    write_scenario()

    with serving([BINARY, "serve", "bench.yaml", "--grounding", "schema", "--save"]) as url:
        own = [ours(work, url) for work in works()]
    exported = output(BINARY, "export", "--all", "--transcript").splitlines()
    prompts = [json.loads(line)["messages"][:-1] for line in exported]
    rows = [(work.name, seconds, theirs(work, prompts)) for work, seconds in zip(works(), own, strict=True)]

    passes = json.loads(output(BINARY, "bench", "--json"))
    prefill = output("llama-bench", "-m", "model.gguf", *FASTEST, "-p", "512", "-n", "0", "-r", "3", "-o", "json")
    rows.append(("Context pass, 512 tokens", passes["prefill_ms"] / 1e3, json.loads(prefill)[0]["avg_ns"] / 1e9))
    starts = [f'get_site(id="S-{number}")' for number in range(1 + TIMED)]
    start = one_by_one(
        lambda call: output(BINARY, "run", "bench.yaml", "--steer", "fail timeout", "--action", call), starts
    )

    print("| Work | maskworld | llama.cpp | Times as fast |\n|---|--:|--:|--:|")
    for name, seconds, peers in rows:
        print(f"| {name} | {seconds:.2f} s | {peers:.2f} s | {peers / seconds:.1f} |")
    print(f"| From starting the program to a whole short reply | {start:.2f} s | | |")
    shares = f"{passes['prefill_share_of_peak']:.0%}; {passes['step_share_of_peak']:.0%}"
    print(f"| Share of the int8 peak: context pass; denoising pass | {shares} | | |")


if __name__ == "__main__":
    main()
