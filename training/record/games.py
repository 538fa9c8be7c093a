"""Short stretches of TextWorldExpress games. It needs Java."""

import random
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle

from textworld_express import TextWorldExpressEnv

from .episode import Episode, Settings, Step

STEPS = 80
STEPS_IN_EPISODE = 4
REPLY_LETTERS = 330
OPENING_LETTERS = 650
# Small maps keep the descriptions short.
GAMES = {
    "twc": "numLocations=1,numItemsToPutAway=2,includeDoors=0",
    "coin": "numLocations=4,numDistractorItems=1,includeDoors=1",
    "cookingworld": "numLocations=1,numIngredients=2,numDistractorItems=1,includeDoors=0",
    "mapreader": "numLocations=4,maxDistanceApart=2,maxDistractorItemsPerLocation=1,includeDoors=0",
    "arithmetic": "",
    "sorting": "",
}


def record(settings: Settings) -> Iterator[Episode]:
    with closing(TextWorldExpressEnv()) as game:
        for name in cycle(GAMES):
            yield play(game, name, settings.rng)


def tidy(observation: str) -> str:
    return re.sub(r" +(?=\n)|(?<=\S) +(?= )", "", observation).strip()


def play(game: TextWorldExpressEnv, name: str, rng: random.Random) -> Episode:
    opening, info = game.reset(seed=rng.randrange(10_000), gameFold="train", gameName=name, gameParams=GAMES[name])
    episode = Episode(f"text-game-{name}", [Step("look around", tidy(opening), history_only=True)])
    if len(opening) > OPENING_LETTERS:
        return episode
    for _ in range(STEPS_IN_EPISODE):
        # The verb first, since most valid actions are ways to put something down.
        done = {step.call for step in episode.steps}
        actions = sorted(set(info["validActions"]) - done)
        verb = rng.choice(sorted({action.split()[0] for action in actions} - {"look"}))
        action = rng.choice([action for action in actions if action.split()[0] == verb])
        observation, _, finished, info = game.step(action)
        if len(observation) > REPLY_LETTERS:
            break
        episode.steps.append(Step(action, tidy(observation), failed=observation.startswith("You can't")))
        if finished:
            break
    return episode
