"""`overfished serve`, with the rigs that are named as its arguments."""

import random
import secrets
import sys
from unittest.mock import patch

from bot.cli import main


def seed(number):
    """Every table gets the same seed, whatever the order in which they start."""
    secrets.randbits = lambda bits: random.Random(number).getrandbits(bits)


def short_nights():
    """Werewolf's nights never end early, and would take minutes."""
    patch.multiple("bot.host.manners", VEILED_SECONDS=0.1, UNVEILING_SECONDS=0.2).start()


if __name__ == "__main__":
    rigs, sys.argv[1:] = sys.argv[1:], ["serve"]
    for name, *arguments in (rig.split("=") for rig in rigs):
        globals()[name](*arguments)
    main()
