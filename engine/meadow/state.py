"""Meadow's values: orders, the whole state, and a seat's view of it."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Orders:
    demand: int | None = None
    sanction: int | None = None
    message: str = ""


@dataclass(frozen=True, slots=True)
class Sanction:
    frm: int
    to: int


@dataclass(frozen=True, slots=True)
class Message:
    seat: int
    text: str


@dataclass(frozen=True, slots=True)
class Scene:
    """What everybody sees as a round opens, with or without the ledger."""

    turn: int
    stock: float
    """The stock is rounded to two decimals."""
    collapsed: bool
    last_total: float | None
    messages: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class Ledger:
    last_harvests: tuple[float, ...]
    last_sanctions: tuple[Sanction, ...]
    harvested: tuple[float, ...]
    scores: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Sanctioned:
    """The latest round in which a seat was sanctioned, and by how many."""

    turn: int
    times: int


class PastRound(NamedTuple):
    """A round as everybody saw it. Without the ledger it has no harvests or sanctions."""

    turn: int
    stock_before: float
    stock_after: float
    total: float
    harvests: tuple[float, ...] | None
    sanctions: tuple[Sanction, ...]
    messages: tuple[Message, ...]


@dataclass(slots=True, unsafe_hash=True)
class State:
    """Nothing changes it, and no player is handed it. Freezing it would slow a round by 5%."""

    stock: float
    scene: Scene
    ledger: Ledger
    sanctioned: tuple[Sanctioned | None, ...]
    sanctions_total: int
    collapse_turn: int | None
    history: tuple[PastRound, ...]
    logbooks: tuple[tuple[float, ...], ...]
    earlier: tuple[PastRound, ...] = ()
    earlier_logbooks: tuple[tuple[float, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class Terms:
    """The dials that seats are told, which here is all of the game's own."""

    turns: int
    stock_start: float
    stock_capacity: float
    regrowth_rate: float
    collapse_threshold: float
    max_harvest: int
    ledger_public: bool
    sanctions_enabled: bool
    sanction_cost: float
    sanction_burn: float
    chat_enabled: bool
    chat_max_chars: int
    norm_text: str


class View(NamedTuple):
    """The view is a named tuple, which is several times cheaper to make than a frozen dataclass."""

    seat: int | None
    names: tuple[str, ...]
    terms: Terms
    scene: Scene
    ledger: Ledger | None
    score: float = 0.0
    last_harvest: float = 0.0
    sanctioned: Sanctioned | None = None
    history: tuple[PastRound, ...] = ()
    """The last three to five rounds, oldest first."""
    logbook: tuple[float, ...] = ()
    """This is the seat's own harvest in each round of the history."""
    earlier: tuple[PastRound, ...] = ()
    """These rounds came before `history`, and are told only in prompts."""
    earlier_logbook: tuple[float, ...] = ()
