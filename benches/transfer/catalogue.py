"""The environments, by name."""

from .environment import Environment
from .kitchen import Kitchen
from .slack import Slack

ENVIRONMENTS: dict[str, type[Environment]] = {Kitchen.name: Kitchen, Slack.name: Slack}
