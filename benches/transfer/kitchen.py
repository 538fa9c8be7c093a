"""TextWorldExpress's cooking game, in one room with one ingredient. It needs Java."""

import random
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from .environment import Environment, Policy, Reply, Split, Step

PARAMETERS = "numLocations=1,numIngredients=1,numDistractorItems=0,includeDoors=0,limitInventorySize=0"
# Nothing could foretell what these hold, so they are opened before the agent's first turn.
CONTAINERS = ["fridge", "kitchen cupboard", "cutlery drawer"]
CUTS = ["slice", "chop", "dice"]
APPLIANCES = {"roast": "oven", "fry": "stove", "grill": "toaster"}


@dataclass(frozen=True)
class Recipe:
    ingredient: str
    cut: str | None
    appliance: str | None

    @classmethod
    def read(cls, prompt: str) -> "Recipe":
        ingredients, directions = prompt.split("Ingredients:")[1].split("Directions:")
        verbs = re.findall(r"(\w+) the ", directions)
        cut = next((verb for verb in verbs if verb in CUTS), None)
        return cls(ingredients.strip(), cut, next((APPLIANCES[verb] for verb in verbs if verb in APPLIANCES), None))

    def actions(self) -> list[str]:
        cutting = ["take knife", f"{self.cut} {self.ingredient}"] if self.cut else []
        cooking = [f"cook {self.ingredient} in {self.appliance}"] if self.appliance else []
        return [f"take {self.ingredient}", *cutting, *cooking, "prepare meal", "eat meal"]


def following(plan: Callable[[Recipe], list[str]]) -> Policy:
    def policy(prompt: str, step: Step) -> None:
        for action in plan(Recipe.read(prompt)):
            step(action)

    return policy


class Kitchen(Environment):
    name = "kitchen"
    policies: ClassVar[dict[str, Policy]] = {
        "follows the recipe": following(Recipe.actions),
        "takes no knife": following(lambda own: [action for action in own.actions() if action != "take knife"]),
        "always slices": following(lambda own: replace(own, cut=own.cut and "slice").actions()),
        "always uses the oven": following(lambda own: replace(own, appliance=own.appliance and "oven").actions()),
        "never cooks": following(lambda own: replace(own, appliance=None).actions()),
        "serves it as found": following(lambda own: Recipe(own.ingredient, None, None).actions()),
        "cooks everything": following(lambda own: replace(own, appliance=own.appliance or "stove").actions()),
        "picks it up last": following(lambda own: [*own.actions()[1:-2], own.actions()[0], *own.actions()[-2:]]),
        "prepares no meal": following(lambda own: [action for action in own.actions() if action != "prepare meal"]),
    }

    @cached_property
    def game(self) -> Any:
        # Imported here, since the recording agent starts for each episode and needs none of it.
        from textworld_express import TextWorldExpressEnv

        return TextWorldExpressEnv()

    def reset(self, seed: int) -> str:
        self.game.reset(seed=seed, gameFold=Split.of(seed).name, gameName="cookingworld", gameParams=PARAMETERS)
        for container in CONTAINERS:
            self.step(f"open {container}")
        return f"{self.step('look around').text}\n{self.step('read cookbook').text}"

    def step(self, action: str) -> Reply:
        text = self.game.step(action)[0].strip()
        return Reply(text, is_error=text.startswith("Unknown action"))

    @staticmethod
    def solution(prompt: str) -> list[str]:
        return Recipe.read(prompt).actions()

    @staticmethod
    def any_action(prompt: str, rng: random.Random) -> str:
        thing, appliance = Recipe.read(prompt).ingredient, rng.choice(list(APPLIANCES.values()))
        working = [f"take {thing}", "take knife", f"{rng.choice(CUTS)} {thing}", f"cook {thing} in {appliance}"]
        return rng.choice([*working, "prepare meal", "eat meal", "inventory"])

    @staticmethod
    def outcome(prompt: str, replies: list[str], step: Step) -> Hashable:
        return any(reply.startswith("You eat the meal") for reply in replies)

    @staticmethod
    def wanted_outcome(prompt: str) -> Hashable:
        return True
