"""Measures what a user of the release binary feels: start-up, keys, idling, memory and scale. Linux only.

Usage: responsiveness.py [BINARY]
"""

import json
import os
import pty
import random
import re
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from itertools import pairwise
from pathlib import Path

import pyte

BINARY = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else "target/release/maskworld")
WORDS = ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "harbor", "inlet", "kelp", "lagoon"]
SCENARIO = {
    "name": "scale",
    "state": "state.json",
    "tools": [{"name": "get_site", "parameters": {"properties": {"id": {"type": "string"}}}}],
}


class Playground:
    def __init__(self, *arguments: str, size: tuple[int, int] = (48, 160)) -> None:
        self.master, slave = pty.openpty()
        termios.tcsetwinsize(slave, size)
        self.process = subprocess.Popen(
            [BINARY, *arguments], stdin=slave, stdout=slave, stderr=slave, start_new_session=True
        )
        os.close(slave)

    def wait_for(self, text: str) -> None:
        seen = b""
        while text.encode() not in seen:
            if not select.select([self.master], [], [], 60)[0]:
                raise TimeoutError(text)
            seen += os.read(self.master, 1 << 16)

    def settle(self, quiet: float) -> None:
        while select.select([self.master], [], [], quiet)[0]:
            os.read(self.master, 1 << 16)

    def press(self, keys: str) -> None:
        os.write(self.master, keys.encode())

    def cpu_ticks(self) -> int:
        return sum(map(int, Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]))

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self.master)


def memory(pid: int) -> str:
    status = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    resident, peak = (int(status[key].split()[0]) // 1024 for key in ["VmRSS", "VmHWM"])
    return f"{resident} MB resident, {peak} MB at the peak"


def spread(times: list[float]) -> str:
    tail = sorted(times)[int(0.99 * len(times))]
    return f"median {1e3 * statistics.median(times):.1f} ms, 99th percentile {1e3 * tail:.1f} ms, n={len(times)}"


def first_screen() -> None:
    times = []
    for _ in range(20):
        started, playground = time.perf_counter(), Playground()
        playground.wait_for("household")
        times.append(time.perf_counter() - started)
        playground.close()
    print("first screen:", spread(times))


def keys_and_idling() -> None:
    playground = Playground("retail")
    playground.wait_for("Trajectory")
    playground.press("".join(f'get_order("#R10{number}")\r' for number in [31, 33, 35, 37, 38, 39, 40, 41, 44, 45] * 3))
    playground.wait_for("░")
    times = []
    for letter in "αβγδεζηθικ" * 30:
        started = time.perf_counter()
        playground.press(letter)
        playground.wait_for(letter)
        times.append(time.perf_counter() - started)
        playground.press("\x7f")
        playground.settle(0.02)
    busy = playground.cpu_ticks()
    playground.settle(3)
    still_working = playground.cpu_ticks() > busy
    print(f"key to redraw{' while denoising' if still_working else ''}:", spread(times))
    before = playground.cpu_ticks()
    time.sleep(10)
    print(f"idle for 10 s: {playground.cpu_ticks() - before} clock ticks; {memory(playground.process.pid)}")
    playground.close()


def first_frame() -> None:
    """From Enter until the screen shows a pass of the new step. The first call warms the model, and is not counted."""
    playground, screen, times = Playground("retail"), pyte.Screen(160, 48), []
    stream = pyte.ByteStream(screen)

    def wait_for(pattern: str) -> None:
        while not re.search(pattern, "\n".join(screen.display)):
            if not select.select([playground.master], [], [], 60)[0]:
                raise TimeoutError(pattern)
            stream.feed(os.read(playground.master, 1 << 16))

    wait_for("Trajectory")
    for number in [42, 31, 33, 35, 37, 38, 39, 40, 41, 44, 45]:
        started = time.perf_counter()
        playground.press(f'get_order("#R10{number}")\r')
        wait_for("pass 0/")
        wait_for("pass [1-9]")
        times.append(time.perf_counter() - started)
        wait_for(r"pass (\d+)/\1 ")
    print("Enter to the first frame:", spread(times[1:]))
    playground.close()


def site(number: int) -> dict[str, object]:
    """25 values."""
    rng = random.Random(number)
    meters = [
        {"serial": f"M{rng.randrange(10**5)}", "kind": rng.choice(WORDS), "reading": rng.randrange(900), "live": True}
        for _ in range(4)
    ]
    address = {"street": f"{rng.randrange(99)} {rng.choice(WORDS).title()} Road", "city": rng.choice(WORDS).title()}
    return {
        "id": f"S-{number}",
        "name": " ".join(rng.sample(WORDS, 2)).title(),
        "status": rng.choice(["open", "closed"]),
        "address": address | {"zip": str(rng.randrange(10**4, 10**5))},
        "opened": f"20{rng.randrange(10, 26)}-0{rng.randrange(1, 9)}-1{rng.randrange(9)}",
        "rent": rng.randrange(10**5) / 100,
        "floors": rng.randrange(1, 9),
        "meters": meters,
    }


def look_ups(folder: Path, records: int, turns: int) -> None:
    """Times the same 20 look-ups after `turns` calls, which name no tool and so need no model."""
    state = folder / "state.json"
    state.write_text(json.dumps({"sites": {f"S-{number}": site(number) for number in range(records)}}))
    (folder / "scale.yaml").write_text(json.dumps(SCENARIO))
    calls = ["wait()"] * turns + [f'get_site("S-{number}")' for number in range(22)]
    command = [BINARY, "run", str(folder / "scale.yaml"), "--json", "--save", "--action", *calls]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        lines = [(process.stdout.readline(), time.perf_counter()) for _ in calls[:-1]][turns:]
        used = memory(process.pid)
    seconds = [after - before for (_, before), (_, after) in pairwise(lines)]
    steps = sum(json.loads(line)["steps"] for line, _ in lines[1:])
    print(
        f"25-field record, {state.stat().st_size / 1e6:.2f} MB state, {turns} earlier turns: "
        f"median {statistics.median(seconds):.2f} s, {1e3 * sum(seconds) / steps:.0f} ms a pass, n=20; {used}"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MASKWORLD_HOME"] = folder
        first_screen()
        first_frame()
        keys_and_idling()
        look_ups(Path(folder), records=50, turns=0)
        look_ups(Path(folder), records=66_000, turns=500)


if __name__ == "__main__":
    main()
