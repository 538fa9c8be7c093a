"""Measures importing, and opening and using the screens that curate a large store. Linux only.

Usage: store.py [BINARY]
"""

import json
import os
import select
import subprocess
import tempfile
import time
from pathlib import Path

from responsiveness import BINARY, Playground, site, spread

POLICY = "\n".join(f"- Rule {number}: confirm the site's details before any change." for number in range(100))


def log(number: int, calls: int, policy: str) -> dict[str, object]:
    messages: list[dict[str, object]] = [{"role": "system", "content": policy}]
    for call in range(number * calls, (number + 1) * calls):
        function = {"name": "get_site", "arguments": json.dumps({"id": f"S-{call}"})}
        messages += [
            {"role": "user", "content": f"What do we know of site S-{call}?"},
            {"role": "assistant", "tool_calls": [{"id": str(call), "type": "function", "function": function}]},
            {"role": "tool", "tool_call_id": str(call), "content": json.dumps(site(call))},
        ]
    return {"messages": messages}


def measure_import(folder: Path, logs: int, calls: int, policy: str) -> None:
    """The file is one JSON list on one line, which only a streaming reader can keep out of memory."""
    file = folder / "logs.json"
    with file.open("w") as out:
        out.writelines(("," if number else "[") + json.dumps(log(number, calls, policy)) for number in range(logs))
        out.write("]")
    started, process = time.perf_counter(), subprocess.Popen([BINARY, "import", str(file)])
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds, size = time.perf_counter() - started, file.stat().st_size / 1e6
    print(f"  a {size:.0f} MB file in {seconds:.1f} s, {usage.ru_maxrss // 1024} MB at the peak")


def measure_opening(command: str, shown: str) -> None:
    times = []
    for _ in range(20):
        started, playground = time.perf_counter(), Playground(command)
        playground.wait_for(shown)
        times.append(time.perf_counter() - started)
        playground.close()
    print(f"`maskworld {command}` to its first item:", spread(times))


def measure_keys(command: str, keys: str) -> None:
    """Each key is timed to its first redraw. A search or a count that it starts is drawn when it arrives."""
    playground, times = Playground(command), []
    playground.wait_for("address")
    playground.settle(1)
    for key in keys.split() * 50:
        started = time.perf_counter()
        playground.press({"down": "\x1b[B", "space": " "}.get(key, key))
        if not select.select([playground.master], [], [], 60)[0]:
            raise TimeoutError(key)
        times.append(time.perf_counter() - started)
        playground.settle(0.1)
    playground.close()
    print(f"`maskworld {command}`, key to redraw ({keys}):", spread(times))


def main() -> None:
    for logs, calls, policy in [(10_000, 10, POLICY), (250_000, 1, "Be brief.")]:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["MASKWORLD_HOME"] = folder
            measure_import(Path(folder), logs, calls, policy)
            measure_opening("library", "address")
            measure_opening("rate", "address")
            measure_opening("episodes", "address")
            measure_keys("library", "down + space - u")
            measure_keys("rate", "4 5 3 +")
            measure_keys("episodes", "down + down - u")


if __name__ == "__main__":
    main()
