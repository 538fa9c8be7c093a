"""A client of `maskworld serve`, over OpenEnv's HTTP routes."""

import json
import os
import time
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TRIES = 20
TIMEOUT = 120


@dataclass
class Server:
    url: str

    def ask(self, route: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        """Waits while the server is busy. Any other failure of its own is raised, so it never becomes a reward."""
        token = os.environ.get("MASKWORLD_TOKEN")
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        request = Request(self.url.rstrip("/") + route, None if body is None else json.dumps(body).encode(), headers)
        for _ in range(TRIES):
            try:
                with urlopen(request, timeout=TIMEOUT) as reply:
                    return json.load(reply)
            except HTTPError as error:
                if error.code != HTTPStatus.SERVICE_UNAVAILABLE:
                    raise
                time.sleep(float(error.headers.get("Retry-After", 1)))
        raise TimeoutError(f"{self.url} was busy {TRIES} times in a row")


class Episode:
    def __init__(self, server: Server, seed: int) -> None:
        start = server.ask("/reset", {"seed": seed})["observation"]
        self.server, self.id, self.prompt = server, start["episode_id"], start["prompt"]
        self.score, self.done = 0.0, False

    def step(self, line: str) -> str:
        """A line such as `done: It is open` is the agent's answer, and ends the episode."""
        word, _, answer = line.partition(":")
        action = {"type": "answer", "text": answer} if word.lower() == "done" else {"text": line}
        try:
            turn = self.server.ask("/step", {"episode_id": self.id, "action": action})
        except HTTPError as error:
            if error.code != HTTPStatus.BAD_REQUEST:
                raise
            return "That is not an action."
        self.score, self.done = self.score + (turn["reward"] or 0.0), turn["done"]
        return turn["observation"]["result"]

    def close(self) -> None:
        self.server.ask("/close", {"episode_id": self.id})
