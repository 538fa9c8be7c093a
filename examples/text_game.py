"""A TextWorldExpress game as an environment for `maskworld record --lines`. It needs Java.

Usage: text_game.py GAME [PARAMETERS]
"""

import json
import sys
from contextlib import closing

from textworld_express import TextWorldExpressEnv


def main(name: str, parameters: str = "") -> None:
    with closing(TextWorldExpressEnv()) as game:
        for line in sys.stdin:
            message = json.loads(line)
            if "reset" in message:
                text, info = game.reset(seed=message["reset"], gameFold="train", gameName=name, gameParams=parameters)
                answer = {"name": name, "prompt": f"{info['taskDescription']}\n\n{text}"}
            else:
                text, reward, done, info = game.step(message["action"])
                answer = {"observation": text, "reward": reward, "done": done}
            print(json.dumps(answer | {"actions": sorted(info["validActions"])}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
