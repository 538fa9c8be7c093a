"""Records AgentDojo and ScienceWorld as chat logs, by playing each task's own solution. They are test sets.

Usage: record_test_logs.py FOLDER [--only agentdojo|scienceworld]
Needs `pip install agentdojo==0.1.35 scienceworld==1.2.3`, and Java for ScienceWorld.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Log = dict[str, Any]

AGENTDOJO_VERSION = "v1.2.2"
# Long solutions mostly wait and read a thermometer.
MAX_STEPS = 25


def agentdojo() -> Iterator[Log]:
    """Every user task, with no injections. Structured results are JSON, so that each value can be marked."""
    from agentdojo.functions_runtime import FunctionsRuntime
    from agentdojo.task_suite.load_suites import get_suites
    from pydantic_core import to_jsonable_python

    for name, suite in get_suites(AGENTDOJO_VERSION).items():
        tools = [
            {"name": tool.name, "description": tool.description, "parameters": tool.parameters.model_json_schema()}
            for tool in suite.tools
        ]
        for task in suite.user_tasks.values():
            world = task.init_environment(suite.load_and_inject_default_environment({}))
            runtime = FunctionsRuntime(suite.tools)
            messages: list[Log] = [{"role": "user", "content": task.PROMPT}]
            for number, call in enumerate(task.ground_truth(world.model_copy(deep=True))):
                result, error = runtime.run_function(world, call.function, call.args)
                text = result if isinstance(result, str) else json.dumps(to_jsonable_python(result), ensure_ascii=False)
                function = {"name": call.function, "arguments": to_jsonable_python(call.args)}
                messages += [
                    {"role": "assistant", "tool_calls": [{"id": str(number), "function": function}]},
                    {"role": "tool", "tool_call_id": str(number), "content": error or text, "is_error": bool(error)},
                ]
            yield {"id": f"{name} {task.ID}", "tools": tools, "messages": messages}


def scienceworld() -> Iterator[Log]:
    """The first test variation of each task."""
    from scienceworld import ScienceWorldEnv

    world = ScienceWorldEnv()
    try:
        for task in world.get_task_names():
            world.load(task)
            variation = world.get_variations_test()[0]
            world.load(task, variation, generateGoldPath=True)
            messages = [
                {"role": "system", "content": "A science simulator that answers each text action."},
                {"role": "user", "content": world.get_task_description()},
            ]
            for action in ["look around", *world.get_gold_action_sequence()][:MAX_STEPS]:
                observation = world.step(action)[0].strip()
                messages += [{"role": "assistant", "content": action}, {"role": "user", "content": observation}]
            yield {"id": f"{task} {variation}", "messages": messages}
    finally:
        world.close()


def main() -> None:
    recorders = {"agentdojo": agentdojo, "scienceworld": scienceworld}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=recorders)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in [arguments.only] if arguments.only else recorders:
        lines = [json.dumps(log) + "\n" for log in recorders[name]()]
        (arguments.folder / f"{name}.jsonl").write_text("".join(lines))
        print(f"{name}: {len(lines)} episodes")


if __name__ == "__main__":
    main()
