"""The games of a fork. They come in pairs with the same luck: one as seated, and one changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import orjson

from bot.lab.fork.luck import DrawName, MixedChance
from bot.lab.fork.recorded_run import RecordedRun
from bot.lab.headless import Run
from bot.lab.model_access import ModelAccess
from bot.lab.outcome import Outcome
from bot.lab.run_record import Branch, Memories
from bot.lab.spending import decisions_by_seat
from engine import Chance, Episode, Event, Refusal
from engine.events import Json
from souls.games import script_for
from souls.soul_file import Soul


@dataclass(frozen=True, slots=True)
class Position:
    """A run as it stood when a turn began, before any council that leads up to it."""

    run: RecordedRun
    turn: int
    episode: Episode
    events: Sequence[Event]
    drawn: frozenset[DrawName]
    notebooks: Mapping[int, str]
    memories: Memories
    share_left: float


def position_at(run: RecordedRun, turn: int) -> Position:
    """Raises `Refusal` if the run has no such turn."""
    turns = [step.turn for _, step, _ in run.steps()]
    if turn > turns[-1]:
        raise Refusal(f"--turn: that run ended with turn {turns[-1]}, so it has no turn {turn}.")
    drawn: set[DrawName] = set()

    def note(name: DrawName) -> bool:
        drawn.add(name)
        return True

    game, memories, chance = run.table.game, run.table.memories, Chance(run.results.seed)
    players = {
        seat: script_for(soul, game, memories.impressions.get(seat, {}))
        for seat, soul in run.souls.items()
        if soul.is_scripted
    }
    steps = run.steps(MixedChance(chance, chance, note))
    episode, step, events = next(steps)
    while step.turn < turn:
        # The recorded moves are played. The scripts only show which draws they have made.
        for seat in players.keys() & step.asked:
            players[seat](episode.view(seat), episode.chance_for(seat))
        episode, step, events = next(steps)
    past = [move for move in run.moves if move.step < episode.number]
    have_read = {move.seat for move in past if move.has_read_playbook}
    unread = {seat: text for seat, text in memories.playbooks.items() if seat not in have_read}
    return Position(
        run,
        turn,
        episode,
        events,
        frozenset(drawn),
        {move.seat: move.notebook for move in past if move.notebook is not None},
        replace(memories, playbooks=unread),
        sum(each >= turn for each in turns) / len(turns),
    )


@dataclass(frozen=True, slots=True)
class ForkGame:
    """Even numbers are played as the run was seated, and the odd one after each is changed."""

    position: Position
    seat: int
    souls: Sequence[Soul]
    number: int
    follows = None
    may_run_out_of_time = False

    @property
    def pair(self) -> int:
        return self.number // 2

    @property
    def is_changed(self) -> bool:
        return self.number % 2 == 1

    @property
    def described(self) -> Json:
        where = {"turn": self.position.turn, "seat": self.seat}
        return where | {"pair": self.pair, "changed": self.is_changed}

    def run(self, model_access: ModelAccess | None = None) -> Run:
        at = self.position
        episode, chance = at.episode.copy(), Chance(at.run.results.seed)
        future = chance.fork("fork", at.turn, self.pair)
        episode.draw_from(MixedChance(chance, future, at.drawn.__contains__))
        branch = Branch(
            episode, at.events, at.memories, at.notebooks, at.share_left, self.described
        )
        # The scores tell this run from another that had the same seed and souls.
        occasion = self.described | {"scores": at.run.results.scores}
        return Run(
            at.run.variant, self.souls, episode.seed, model_access, occasion=occasion, branch=branch
        )

    def line(self, outcome: Outcome) -> bytes:
        """Return this game's row of fork.csv, as JSON."""
        results, merits = outcome.results, outcome.game.merits(outcome.events)
        scores, has_commons = results["scores"], merits.welfare is not None
        survived = not merits.lost and results.get("gate_passed", True)
        row = {
            "episode": self.number,
            **self.described,
            "soul": self.souls[self.seat].name,
            "score": scores[self.seat],
            "others": fmean(score for seat, score in enumerate(scores) if seat != self.seat),
            "welfare": merits.welfare,
            "survived": int(survived) if has_commons else None,
            "turns_played": results["turns_played"],
            "fallbacks": sum(each["fallbacks"] for each in decisions_by_seat(results).values()),
            "cost": results["llm"]["cost"],
        }
        return orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY)
