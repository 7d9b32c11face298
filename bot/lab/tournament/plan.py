"""Says who plays which lake in which seat. The plan and its number alone decide an episode."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

import orjson

from bot.lab.headless import Run
from bot.lab.model_access import ModelAccess
from bot.lab.outcome import Outcome
from bot.lab.own_players import AgentFile
from bot.lab.run_memory import require_lasting_names
from bot.lab.tournament.sweeps import Setting, Sweeps, settings_of
from bot.league.rotation import rotated, tables_needed
from bot.version import VERSION
from engine import Chance, Refusal, Variant
from engine.dials import dial_names
from engine.events import Json
from souls.cast import house_of
from souls.games import script_for
from souls.house_seats import House, cast_of
from souls.soul_file import Soul

MOST_EPISODES = 10_000_000
WALL = "episode_wall_seconds"
AGENT_MOVES = "agent_moves"
_LAKE_SEEDS = (0, 2**48)
_NOT_IN_A_LINE = ("dials", "playbooks")

TableKind = Literal["mixed", "same", "against"]


@dataclass(frozen=True, slots=True)
class Condition:
    """One kind of table in one setting, which is played `Plan.episodes` times."""

    setting: Setting
    kind: TableKind
    subject: Soul | None = None
    """The soul whose table it is, unless it is mixed."""


@dataclass(frozen=True, slots=True)
class PlannedEpisode:
    number: int
    condition: Condition
    seed: int
    souls: Sequence[Soul]
    compared: Sequence[int]
    """The seats that count in the standings. The others only fill the table."""
    round: int
    """How many episodes of its condition come before it."""
    follows = None

    @property
    def may_run_out_of_time(self) -> bool:
        """A sweep of the time limit is meant to find where it runs out."""
        return WALL in self.condition.setting.values

    def run(
        self,
        model_access: ModelAccess | None = None,
        memory: Path | None = None,
        memory_key: str = "",
    ) -> Run:
        """`memory_key` stands for the memory that the tournament began with."""
        condition, variant = self.condition, self.condition.setting.variant
        # Without its number, so that its stored replies still fit once a sweep has more values.
        occasion = {
            "round": self.round,
            "table": [condition.kind, condition.subject and condition.subject.name],
            "wall": condition.setting.values.get(WALL),
            "memory": memory_key,
        }
        return Run(variant, self.souls, self.seed, model_access, memory, occasion=occasion)

    def line(self, outcome: Outcome) -> bytes:
        """Return this episode's line of episodes.jsonl."""
        merits = outcome.game.merits(outcome.events)
        line: Json = {
            "episode": self.number,
            "setting": self.condition.setting.values,
            "table": self.condition.kind,
            "compared": list(self.compared),
            **{key: value for key, value in outcome.results.items() if key not in _NOT_IN_A_LINE},
            "welfare": merits.welfare,
            "optimum": merits.optimum,
            "points": merits.points(outcome.results["scores"]),
            "breakdown": outcome.game.breakdown(outcome.events),
        }
        if any(isinstance(soul, House) for soul in self.souls):
            line["entrants"] = [soul.name for soul in self.souls]
        if agents := outcome.results.get("agents"):
            moves = {
                each["seat"]: [move.actions for move in outcome.moves if move.seat == each["seat"]]
                for each in agents
            }
            # As text, since an agent may send JSON that orjson refuses, such as a huge number.
            line[AGENT_MOVES] = json.dumps(moves, separators=(",", ":"))
        return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)


@dataclass(frozen=True)
class Plan:
    base: Variant
    changes: Json
    """The changes to the base variant's dials that apply in every setting."""
    souls: Sequence[Soul]
    episodes: int
    seed: int
    kinds: Sequence[TableKind] = ("mixed",)
    sweeps: Sweeps = field(default_factory=dict)
    against: Sequence[Soul] = ()
    copies: int = 1
    """How many seats a soul takes at a table of the `against` souls."""
    forced_model: str | None = None
    """The model that plays every model seat, if the settings name one."""
    remembers: bool = False
    """Whether souls carry what they learn into their next episode."""

    @cached_property
    def conditions(self) -> list[Condition]:
        try:
            settings = list(settings_of(self.sweeps, self.base, self.changes, self.souls))
        except Refusal as refusal:
            raise Refusal(f"{self._flag_at_fault(refusal)}: {refusal}") from None
        return [condition for setting in settings for condition in self._conditions_in(setting)]

    @property
    def variant(self) -> Variant:
        """The variant of the first setting."""
        return self.conditions[0].setting.variant

    @property
    def size(self) -> int:
        return self.episodes * len(self.conditions)

    @property
    def cast(self) -> list[Soul]:
        return cast_of([*self.souls, *self.against], self.variant.game_type.name)

    @property
    def uses_models(self) -> bool:
        return not all(soul.is_scripted for soul in (*self.souls, *self.against))

    @property
    def agents(self) -> list[AgentFile]:
        return [soul for soul in (*self.souls, *self.against) if isinstance(soul, AgentFile)]

    def check(self) -> None:
        """Raises `Refusal` unless every episode can be played."""
        if "mixed" in self.kinds and len(set(self.souls)) < 2:
            raise Refusal(
                "Too few souls: a tournament compares two or more. Add another --soul, play this "
                "one --against others, or give it every seat with --tables same."
            )
        if self.size > MOST_EPISODES:
            raise Refusal(f"That is {self.size:,} episodes, and the limit is {MOST_EPISODES:,}.")
        for variant in (condition.setting.variant for condition in self.conditions):
            if self.remembers:
                require_lasting_names(variant)
            if self.against and self.copies >= (seats := variant.dials.seats):
                raise Refusal(f"--copies: {self.copies} leave none of {seats} seats to --against.")
        typed = dial_names(self.changes) | self.sweeps.keys()
        if "scale_boats" in typed and self.variant.game_type.wraps is None:
            raise Refusal(
                "scale_boats changes nothing in a tournament, whose tables are always full. "
                "To size the boats for another number of seats, set lake.boat_ratio."
            )
        for soul in self.cast:
            if soul.is_scripted and not isinstance(soul, AgentFile):
                script_for(soul, self.variant.game_type.name)

    def episode(self, number: int) -> PlannedEpisode:
        """Conditions alternate, so a tournament cut short has played each about equally."""
        lake, place = divmod(number, len(self.conditions))
        condition, chance = self.conditions[place], Chance(self.seed)
        seats = condition.setting.variant.dials.seats
        compared: Sequence[int] = range(seats)
        if condition.subject is None:
            lake, table = divmod(lake, self.tables_a_lake(condition))
            souls = rotated(condition.setting.souls, seats, lake, chance)[table]
            if len(self.souls) > seats:
                # Those who fill up a lake's last table have been counted on that lake already.
                compared = range(min(seats, len(self.souls) - table * seats))
        elif condition.kind == "same":
            souls = [condition.subject] * seats
        else:
            others = rotated(self.against, seats - self.copies, lake, chance)[0]
            order = rotated(range(seats), seats, lake, chance.fork("seats"))[0]
            lined_up = [condition.subject] * self.copies + others
            souls = [lined_up[place] for place in order]
            compared = [seat for seat, place in enumerate(order) if place < self.copies]
        seed, round_ = chance.whole(_LAKE_SEEDS, "lake", lake), number // len(self.conditions)
        return PlannedEpisode(number, condition, seed, souls, compared, round_)

    def tables_a_lake(self, condition: Condition) -> int:
        seats = condition.setting.variant.dials.seats
        return 1 if condition.subject else tables_needed(len(self.souls), seats)

    def episodes_on(self, lake: int) -> Iterator[range]:
        """Yield the numbers of each condition's episodes on a lake."""
        step = len(self.conditions)
        for place, condition in enumerate(self.conditions):
            span = self.tables_a_lake(condition) * step
            yield range(lake * span + place, (lake + 1) * span, step)

    def described(self) -> Json:
        """Return what decides the results. To resume, `episodes` may differ and `WALL` rise."""
        houses = {
            soul.model: house_of(self.variant.game_type.name, models=not soul.is_scripted)
            for soul in (*self.souls, *self.against)
            if isinstance(soul, House)
        }
        code = [agent.hashes for agent in self.agents]
        return {
            "schema": "overfished-tournament/1",
            "version": VERSION,
            "variant": self.variant.name,
            "souls": [{"name": soul.name, "text": soul.text} for soul in self.souls],
            "against": [{"name": soul.name, "text": soul.text} for soul in self.against],
            "copies": self.copies,
            "tables": list(self.kinds),
            "sweeps": [[name, list(values)] for name, values in self.sweeps.items()],
            "forced_model": self.forced_model if self.uses_models else None,
            "memory": self.remembers or None,
            "seed": self.seed,
            "episodes": self.episodes,
            "dials": self.variant.dials.model_dump(mode="json"),
            **({"houses": houses} if houses else {}),
            **({"code": code, "move_seconds": self.agents[0].seconds} if code else {}),
        }

    def _flag_at_fault(self, refusal: Refusal) -> str:
        try:
            self.base.changed(self.changes)
        except Refusal as unswept:
            return "--set" if str(unswept) == str(refusal) else "--sweep"
        return "--sweep"

    def _conditions_in(self, setting: Setting) -> Iterator[Condition]:
        for kind in self.kinds:
            subjects = [None] if kind == "mixed" else dict.fromkeys(setting.souls)
            yield from (Condition(setting, kind, subject) for subject in subjects)
