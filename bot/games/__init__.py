"""One presenter a game: views and events in, neutral cards out."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.games.commons.presenter import CommonsPresenter
from bot.games.meadow.presenter import MeadowPresenter
from bot.games.overfished.presenter import OverfishedPresenter
from bot.games.presenter import Presenter
from bot.games.trials.presenter import TrialsPresenter
from bot.games.werewolf.presenter import WerewolfPresenter
from engine.game import AnyGame

_PRESENTERS: Mapping[str, Callable[[Any], Presenter]] = {
    "overfished": OverfishedPresenter,
    "trials": TrialsPresenter,
    "meadow": MeadowPresenter,
    "commons": CommonsPresenter,
    "werewolf": WerewolfPresenter,
}


def presenter_for(game: AnyGame) -> Presenter:
    return _PRESENTERS[game.name](game)
