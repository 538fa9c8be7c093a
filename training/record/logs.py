"""Episodes as chat logs, which hide their state. `maskworld corpus --logs` takes each tool's example from an earlier one."""

import json
from collections import defaultdict
from pathlib import Path

from .episode import Episode, Json


def messages(episode: Episode) -> list[Json]:
    turns: list[Json] = []
    for number, step in enumerate(episode.steps):
        function = {"name": step.call["name"], "arguments": json.dumps(step.call["arguments"])}
        reply = step.reply if isinstance(step.reply, str) else json.dumps(step.reply, ensure_ascii=False)
        turns.append({"role": "assistant", "tool_calls": [{"id": f"c{number}", "function": function}]})
        turns.append({"role": "tool", "tool_call_id": f"c{number}", "content": reply})
    return turns


def write_logs(episodes: list[Episode], folder: Path) -> None:
    """One file for each environment. Its logs list the same tools, which is how a reader knows them for one."""
    environments: dict[str, list[Episode]] = defaultdict(list)
    for episode in episodes:
        environments[episode.name].append(episode)
    for name, own in environments.items():
        described = {tool: text for episode in own for tool, text in episode.tools.items()}
        tools = [
            {"type": "function", "function": {"name": tool, "description": text}} for tool, text in described.items()
        ]
        lines = (json.dumps({"tools": tools, "messages": messages(episode)}) + "\n" for episode in own)
        (folder / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")
