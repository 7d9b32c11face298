"""What goes wrong: a seeded share of all calls, and the calls that a test chooses."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tests.standin.errors import Rejected

HANG_UP = 0


class Fault(NamedTuple):
    status: int
    """500, 502, 503, 429 or `HANG_UP`."""
    after: bool = False
    """Whether the request takes effect all the same."""

    def __str__(self):
        return f"{self.status or 'hang-up'} {'after' if self.after else 'before'}"


FAULTS = (
    Fault(429),
    *(Fault(status, after) for status in (500, 502, 503, HANG_UP) for after in (False, True)),
)


@dataclass(eq=False)
class Rule:
    route: str
    outcome: Fault | Rejected
    times: float
    """How many more calls it spoils. Set it to 0 to lift the rule."""
    when: Callable | None
    spoiled: int = 0


class Faults:
    def __init__(self):
        self.dealt = Counter()
        self._rules = []
        self.at_random(0)

    def at_random(self, share, seed=0, kinds=FAULTS):
        self._share, self._lots, self._kinds = share, random.Random(seed), kinds

    def fail(self, route, outcome, *, times=1, when=None):
        """Spoil calls to a route, such as "POST /channels/{channel_id}/messages", or "" for any.

        `outcome` is a Discord error code or a `Fault`, and `when` is a test of the `Call`.
        """
        outcome = Rejected(outcome) if isinstance(outcome, int) else outcome
        self._rules.append(rule := Rule(route, outcome, times, when))
        return rule

    def draw(self, call):
        """The call's fault, if any. Raises `Rejected` for an error code."""
        for rule in self._rules:
            if rule.times > 0 and rule.route in ("", call.route):
                if rule.when and not rule.when(call):
                    continue
                rule.times -= 1
                rule.spoiled += 1
                if isinstance(rule.outcome, Rejected):
                    raise rule.outcome
                return rule.outcome
        if self._lots.random() >= self._share:
            return None
        fault = self._lots.choice(self._kinds)
        self.dealt[str(fault)] += 1
        return fault
