"""Each member's latest private answer at a lake, kept so that the next one can remove it."""

from collections import OrderedDict
from typing import NamedTuple

from bot.host.clock import MINUTE

REMOVABLE_SECONDS = 14 * MINUTE
"""Only its interaction's token can delete a private message, and that lasts 15 minutes."""


class Answer(NamedTuple):
    """The interaction itself is not kept: it is large, and once old it is seldom collected."""

    interaction: int
    token: str
    message: int
    sent_at: float


class PrivateAnswers:
    def __init__(self) -> None:
        self._latest: OrderedDict[tuple[str | None, str], Answer] = OrderedDict()

    def supersede(self, episode: str | None, user: str, answer: Answer) -> Answer | None:
        """Keep the member's newest answer, and give back the one to delete, if there is one."""
        latest, too_old = self._latest, answer.sent_at - REMOVABLE_SECONDS
        while latest and next(iter(latest.values())).sent_at < too_old:
            latest.popitem(last=False)
        kept = latest.get((episode, user))
        older: Answer | None = answer
        # The answers to two quick taps may be confirmed in either order.
        if kept is None or kept.interaction < answer.interaction:
            older, latest[episode, user] = kept, answer
            latest.move_to_end((episode, user))
        return older if kept and kept.message != answer.message else None
