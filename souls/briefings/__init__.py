"""The games in words: their rules, what a seat observes, and how its reply is read."""

from collections.abc import Mapping
from typing import Any

from engine.game import AnyGame
from souls.briefings.briefing import Briefing, Section, Style, Styled
from souls.briefings.commons import CommonsBriefing
from souls.briefings.meadow import MeadowBriefing
from souls.briefings.notebook import Notebook
from souls.briefings.overfished import OverfishedBriefing
from souls.briefings.trials import TrialsBriefing
from souls.briefings.werewolf import WerewolfBriefing

__all__ = ["Section", "briefing_for", "rules_for", "style_for"]

_BRIEFINGS: Mapping[str, Briefing] = {
    "overfished": OverfishedBriefing(),
    "trials": TrialsBriefing(),
    "commons": CommonsBriefing(),
    "meadow": MeadowBriefing(),
    "werewolf": WerewolfBriefing(),
}


def briefing_for(game: AnyGame) -> Briefing:
    return _BRIEFINGS[game.name]


def style_for(game: AnyGame) -> Style:
    if isinstance(briefing := briefing_for(game), Styled):
        return briefing.style(game)
    chars = game.dials.llm.notebook_chars
    return Style(Notebook(chars) if chars else None)


def rules_for(game: AnyGame, view: Any | None) -> list[Section]:
    """The rules with this table's numbers. `view` is None in a lobby, when nothing is drawn yet."""
    return briefing_for(game).rules(game, view)
