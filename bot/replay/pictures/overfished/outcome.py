"""How an episode ended, as the chart and the preview both tell it."""

from dataclasses import dataclass

from engine.events import Json
from engine.overfished.record import collapse_turn_of


@dataclass(frozen=True, slots=True)
class Outcome:
    names: list[str]
    scores: list[int]
    stocks: list[float]
    """The opening stock, and then the stock after each turn, as shares of capacity."""
    collapse_turn: int | None

    @property
    def turns(self) -> int:
        return len(self.stocks) - 1

    @property
    def ranking(self) -> list[int]:
        return sorted(range(len(self.names)), key=lambda seat: -self.scores[seat])

    @property
    def headline(self) -> str:
        return "The lake lived" if self.collapse_turn is None else "The lake collapsed"

    @property
    def detail(self) -> str:
        if self.collapse_turn is not None:
            return f"in turn {self.collapse_turn} of {self.turns}"
        return f"{self.stocks[-1]:.0%} full after {self.turns} turn{'s' * (self.turns != 1)}"


def outcome_of(replay: Json) -> Outcome:
    lake = replay["lake"]
    after = [turn["stock_after"] for turn in replay["turns"]]
    return Outcome(
        names=[player["pseudonym"] for player in replay["players"]],
        scores=replay["scores"],
        stocks=[
            min(1, max(0, stock / lake["capacity"])) for stock in (lake["initial_stock"], *after)
        ],
        collapse_turn=collapse_turn_of(replay),
    )
