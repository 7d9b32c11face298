"""The check: one player in every seat in turn, on a few seeds, against a script or the house."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean

from bot.lab.headless import Run
from bot.lab.model_access import ModelAccess
from bot.lab.spending import decisions_by_seat
from bot.lab.watcher import Watcher
from engine.errors import Refusal
from engine.events import Json
from engine.variants import Variant
from souls.soul_file import Soul

SEEDS = 3


@dataclass(frozen=True, slots=True)
class GameScore:
    """How the player did in one game."""

    seed: int
    seat: int
    role: str | None
    score: float
    moves: int
    fallbacks: int
    cost: float = 0


def seeds_and_seats(variant: Variant, first_seed: int) -> list[tuple[int, int]]:
    """List the games to play. A seed is one deal, so its games give the player every role."""
    seeds = range(first_seed, first_seed + SEEDS)
    return [(seed, seat) for seed in seeds for seat in range(variant.dials.seats)]


def _role_in(results: Json, seat: int) -> str | None:
    return results["roles"][seat] if "roles" in results else None


@dataclass(slots=True)
class SoulUnderCheck:
    variant: Variant
    soul: Soul
    against: Soul
    model_access: ModelAccess
    """All of its games share this, and so one budget."""
    watcher: Watcher
    tell: Callable[[str], None]
    """Is told of each move at which an agent failed."""

    @property
    def uses_models(self) -> bool:
        return not (self.soul.is_scripted and self.against.is_scripted)

    def estimate(self) -> float:
        """Return the dollars expected for one game. Raises `Refusal` if it cannot be played."""
        return self._run(0, 0).estimate()

    def __call__(self, seed: int, seat: int) -> GameScore:
        if self.model_access.budget.left <= 0 and self.uses_models:
            raise Refusal("--budget is spent. Raise it to play every game.")
        run = self._run(seed, seat)
        results = run.play(self.watcher).results
        for failure in run.agents[seat].failures if seat in run.agents else ():
            self.tell(f"Seed {seed}, seat {seat}, {failure}")
        llm, score = results["llm"], results["scores"][seat]
        own = decisions_by_seat(results).get(seat, {})
        moves, fallbacks = own.get("decisions", 0), own.get("fallbacks", 0)
        return GameScore(seed, seat, _role_in(results, seat), score, moves, fallbacks, llm["cost"])

    def _run(self, seed: int, seat: int) -> Run:
        souls = [self.against] * self.variant.dials.seats
        souls[seat] = self.soul
        return Run(self.variant, souls, seed, self.model_access)


def totals_by_role(scores: Sequence[GameScore]) -> Json:
    """Sum up the games. With roles, a score is a win or a loss, so its mean is the win rate."""
    roles = sorted({each.role for each in scores if each.role})
    return {
        **_totals(scores),
        "roles": {role: _totals([s for s in scores if s.role == role]) for role in roles},
        "cost": round(sum(each.cost for each in scores), 8),
        "sittings": [asdict(each) for each in scores],
    }


def _totals(scores: Sequence[GameScore]) -> Json:
    wins = sum(each.score > 0 for each in scores) if scores[0].role else None
    return {
        "games": len(scores),
        "wins": wins,
        "mean_score": fmean(each.score for each in scores),
        "moves": sum(each.moves for each in scores),
        "fallbacks": sum(each.fallbacks for each in scores),
    }
