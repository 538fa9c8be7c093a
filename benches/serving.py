"""Plays many episodes at once against `maskworld serve`, and reports latencies, mix-ups and memory.

Each agent writes its own word into its episode's state and reads it back, so a reply from another episode shows.
"""

import argparse
import asyncio
import json
import random
import statistics
import subprocess
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import websockets

READS_PER_EPISODE = 8


@dataclass
class Tally:
    milliseconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    mixed_up: int = 0
    episodes: int = 0


async def ask(socket: Any, kind: str, data: dict[str, Any]) -> tuple[dict[str, Any], float]:
    started = time.perf_counter()
    await socket.send(json.dumps({"type": kind, "data": data}))
    answer = json.loads(await asyncio.wait_for(socket.recv(), 60))
    return answer["data"], 1e3 * (time.perf_counter() - started)


async def agent(url: str, number: int, until: float, fault_share: float, tally: Tally) -> None:
    dice = random.Random(number)
    async with websockets.connect(url.replace("http", "ws") + "/ws") as socket:
        while time.monotonic() < until:
            word, is_faulted = f"City {number}-{dice.getrandbits(32)}", dice.random() < fault_share
            await ask(socket, "reset", {"seed": number, "steer": ["fail timeout on get_customer"]})
            calls = [("change_address", {"order_id": "#R1045", "street": "1 Row", "city": word})]
            calls += [("get_order", {"order_id": "#R1045"})] * READS_PER_EPISODE
            calls += [("get_customer", {"customer_id": "C-104"})] * is_faulted
            for name, arguments in calls:
                await asyncio.sleep(dice.uniform(0.1, 0.9))
                data, taken = await ask(socket, "step", {"tool_name": name, "arguments": arguments})
                if data.get("code") == "CAPACITY_REACHED":
                    tally.milliseconds["busy"].append(taken)
                    continue
                tally.milliseconds["model" if name == "get_customer" else "no_model"].append(taken)
                tally.mixed_up += ("timeout" if name == "get_customer" else word) not in data["observation"]["result"]
            tally.episodes += 1


async def watch_memory(process: int, until: float) -> list[int]:
    megabytes = []
    while (left := until - time.monotonic()) > 0:
        await asyncio.sleep(min(60, left))
        megabytes.append(int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 // 10**6)
    return megabytes


async def measure(url: str, process: int, options: argparse.Namespace) -> dict[str, Any]:
    tally, until = Tally(), time.monotonic() + 60 * options.minutes
    memory = asyncio.create_task(watch_memory(process, until))
    await asyncio.gather(*(agent(url, number, until, options.fault_share, tally) for number in range(options.agents)))
    report: dict[str, Any] = {"episodes": tally.episodes, "mixed_up": tally.mixed_up, "mb_each_minute": await memory}
    for kind, times in tally.milliseconds.items():
        figures = {
            "median": statistics.median(times),
            "p99": sorted(times)[len(times) * 99 // 100],
            "worst": max(times),
        }
        report[f"{kind}_ms"] = {"count": len(times)} | {name: round(value, 1) for name, value in figures.items()}
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/maskworld")
    parser.add_argument("--agents", type=int, default=64)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--fault-share", type=float, default=0.3, help="of episodes whose last step needs the model")
    options = parser.parse_args()
    with subprocess.Popen(
        [options.binary, "serve", "retail", "--port", "0", "--json"], stdout=subprocess.PIPE
    ) as server:
        try:
            assert server.stdout
            print(json.dumps(asyncio.run(measure(json.loads(server.stdout.readline())["url"], server.pid, options))))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
