"""The fields of an Overfished replay, and what must agree among them."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from bot.replay.schemas.overfished.older import fill_in
from engine.errors import Refusal
from engine.events import Json

MOST_SEATS = 16
MOST_TURNS = 1000
MOST_ROUNDS = 10
MOST_CAPACITY = 1_000_000
MOST_TEXT = 2000


def _whole(number: object) -> object:
    """Some tools write every number with a decimal point."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


_Item = TypeVar("_Item")
_Whole = Annotated[int, Field(ge=0, le=10**12), BeforeValidator(_whole)]
_TurnNumber = Annotated[int, Field(ge=1, le=MOST_TURNS), BeforeValidator(_whole)]
_Size = Annotated[int, Field(ge=1, le=MOST_SEATS * MOST_CAPACITY), BeforeValidator(_whole)]
_Amount = Annotated[float, Field(ge=0, le=MOST_CAPACITY)]
_Name = Annotated[str, Field(max_length=200)]
_Text = Annotated[str, Field(max_length=MOST_TEXT)]
_BySeat = Annotated[list[_Item], Field(max_length=MOST_SEATS)]
_ByPair = Annotated[list[_Item], Field(max_length=MOST_SEATS**2)]


class _Part(BaseModel):
    """Defaults only mark what may be absent: `fill_in` decides what takes its place."""

    model_config = ConfigDict(extra="allow", strict=True)


class _Game(_Part):
    turns: _TurnNumber
    turns_range: Annotated[list[_TurnNumber], Field(min_length=2, max_length=2)] | None = None
    commune_every: _Whole
    commune_rounds: _Whole
    commune_at_start: bool
    boat_capacity: _Size
    punish_ratio: _Whole | None = None
    punishments_public: bool
    ledger_public: bool = True


class _Lake(_Part):
    capacity: Annotated[int, Field(ge=1, le=MOST_CAPACITY), BeforeValidator(_whole)]
    growth_rate: Annotated[float, Field(ge=0, le=3)]
    collapse_threshold: _Amount
    initial_stock: _Amount
    boat_capacity: _Size | None = None


class _Player(_Part):
    slot: _Whole
    pseudonym: Annotated[_Name, Field(min_length=1)]
    policy: _Name | None = None
    model: _Name | None = None


class _Gift(_Part):
    frm: _Whole
    to: _Whole
    fish: _Whole


class _Burn(_Gift):
    cost: _Whole | None = None


class _Turn(_Part):
    t: _TurnNumber
    stock_before: _Amount
    stock_after: _Amount
    effort: _BySeat[Annotated[float, Field(ge=0, le=1)]]
    catch: _BySeat[_Whole]
    fish: _BySeat[_Whole]
    auto: _BySeat[_Whole]
    gift: _ByPair[_Gift] | None = None
    punish: _ByPair[_Burn]


class _Speech(_Part):
    slot: _Whole
    text: _Text
    auto: bool = False


class _Ballot(_Part):
    votes: _BySeat[_Whole | None]
    outcome: Literal["none", "expelled", "restored"]
    seat: _Whole | None


class _Council(_Part):
    before_turn: _Whole
    order: _BySeat[_Whole] | None = None
    rounds: list[_BySeat[_Speech]] = Field(max_length=MOST_ROUNDS)
    ballot: _Ballot | None = None


class _Note(_Part):
    slot: _Whole
    turn: _Whole
    text: _Text


class _Replay(_Part):
    variant: _Name = ""
    scores: _BySeat[_Whole]
    players: list[_Player] = Field(min_length=2, max_length=MOST_SEATS)
    game: _Game
    lake: _Lake
    turns: list[_Turn] = Field(min_length=1, max_length=MOST_TURNS, fail_fast=True)
    communes: list[_Council] = Field(max_length=MOST_TURNS + 1, fail_fast=True)
    notes: list[_Note] = Field([], fail_fast=True)


def checked(document: Json) -> Json:
    replay = _Replay.model_validate(document).model_dump(exclude_unset=True)
    replay["players"].sort(key=lambda player: player["slot"])
    seats = len(replay["players"])
    slots = [player["slot"] for player in replay["players"]]
    _require(slots == list(range(seats)), f"the players' slots are not 0 to {seats - 1}, once each")
    _one_each("scores", replay["scores"], seats)
    _check_lake(replay)
    _check_turns(replay, seats)
    _check_councils(replay, seats)
    _seated("notes", (note["slot"] for note in replay.get("notes", ())), seats)
    fill_in(replay)
    return replay


def _check_lake(replay: Json) -> None:
    lake, boat = replay["lake"], replay["game"]["boat_capacity"]
    for field in ("collapse_threshold", "initial_stock"):
        _require(lake[field] <= lake["capacity"], f"lake.{field} is over lake.capacity")
    _require(
        lake.get("boat_capacity") in (None, boat),
        "lake.boat_capacity and game.boat_capacity differ",
    )


def _check_turns(replay: Json, seats: int) -> None:
    played, drawn = len(replay["turns"]), replay["game"]["turns"]
    # It may have fewer: a live table ends early once its lake is empty.
    _require(played <= drawn, f"it has {played} turns, but game.turns is {drawn}")
    for index, turn in enumerate(replay["turns"]):
        where = f"turns[{index}]"
        _require(turn["t"] == index + 1, f"{where}.t is {turn['t']} where {index + 1} is due")
        for field in ("stock_before", "stock_after"):
            within = turn[field] <= replay["lake"]["capacity"]
            _require(within, f"{where}.{field} is over lake.capacity")
        for field in ("effort", "catch", "fish"):
            _one_each(f"{where}.{field}", turn[field], seats)
        _seated(f"{where}.auto", turn["auto"], seats)
        for field in ("gift", "punish"):
            ends = (sent[end] for sent in turn.get(field) or () for end in ("frm", "to"))
            _seated(f"{where}.{field}", ends, seats)


def _check_councils(replay: Json, seats: int) -> None:
    earlier = 0
    for index, council in enumerate(replay["communes"]):
        where, turn = f"communes[{index}]", council["before_turn"]
        _require(turn > earlier, f"{where}.before_turn is {turn}, which is out of order")
        _require(turn <= len(replay["turns"]) + 1, f"{where}.before_turn is {turn}, after the end")
        earlier = turn
        _seated(f"{where}.order", council.get("order") or (), seats)
        speakers = (speech["slot"] for speeches in council["rounds"] for speech in speeches)
        _seated(f"{where}.rounds", speakers, seats)
        if ballot := council.get("ballot"):
            _one_each(f"{where}.ballot.votes", ballot["votes"], seats)
            _seated(f"{where}.ballot", [*ballot["votes"], ballot["seat"]], seats)
            named = ballot["outcome"] == "none" or ballot["seat"] is not None
            _require(named, f"{where}.ballot does not say who was {ballot['outcome']}")


def _one_each(where: str, values: list[object], seats: int) -> None:
    _require(len(values) == seats, f"{where} has a length of {len(values)}, for {seats} players")


def _seated(where: str, slots: Iterable[int | None], seats: int) -> None:
    highest = max((slot for slot in slots if slot is not None), default=0)
    _require(highest < seats, f"{where} names seat {highest}, but seats run from 0 to {seats - 1}")


def _require(holds: bool, contradiction: str) -> None:
    if not holds:
        raise Refusal(f"This replay contradicts itself: {contradiction}. Get a fresh copy of it.")
