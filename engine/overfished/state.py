"""Overfished's values: orders, what is remembered, the whole state, and a seat's view of it."""

from dataclasses import dataclass
from typing import Literal

from engine.overfished.lake import Lake

FIRST_EFFORT = 0.4

Phase = Literal["turn", "speech", "ballot", "over"]
Parcels = tuple[tuple[int, int], ...]
"""Pairs of a seat and a number of fish, in the order given."""


@dataclass(frozen=True, slots=True)
class Orders:
    effort: float | None = None
    keep: bool = False
    gifts: Parcels = ()
    burns: Parcels = ()
    speech: str | None = None
    """This is the draft for the seat's next time on the floor. An empty one passes."""
    voted: bool = False
    vote: int | None = None

    def with_speech(self, speech: str | None) -> "Orders":
        """This is `replace`, at a third of its cost."""
        return Orders(self.effort, self.keep, self.gifts, self.burns, speech, self.voted, self.vote)


@dataclass(frozen=True, slots=True)
class Gift:
    frm: int
    to: int
    fish: int


@dataclass(frozen=True, slots=True)
class Burn:
    frm: int
    to: int
    fish: int
    """This is how many of the target's fish were destroyed."""
    cost: int


@dataclass(frozen=True, slots=True)
class PublicTurn:
    """What everybody knows of a turn. What the dials keep private is None or empty."""

    turn: int
    fleet_catch: int
    catch: tuple[int, ...] | None
    fish: tuple[int, ...] | None
    """These are the holdings afterwards. Where burners are secret, what they paid is left out."""
    gifts: tuple[Gift, ...]
    burns: tuple[Burn, ...]
    losses: Parcels
    """This says who lost how many fish, where burners are secret."""


@dataclass(frozen=True, slots=True)
class OwnTurn:
    """What one seat knows of its own turn."""

    turn: int
    effort: float
    catch: int
    fish: int
    lost: int
    burned: Parcels


@dataclass(frozen=True, slots=True)
class Speech:
    seat: int
    text: str


@dataclass(frozen=True, slots=True)
class Ballot:
    votes: tuple[int | None, ...]
    outcome: Literal["none", "expelled", "restored"]
    seat: int | None


@dataclass(frozen=True, slots=True)
class Council:
    number: int
    before_turn: int
    order: tuple[int, ...]
    speeches: tuple[Speech, ...] = ()
    ballot: Ballot | None = None
    replies: tuple[int, ...] = ()
    """These seats have earned a reply so far. They are in the council's order."""
    replying: bool = False
    """Whether the replies have begun. The last speaker has none, so the round is never full."""

    @property
    def speakers(self) -> tuple[int, ...]:
        """The seats that have the floor in this round, in order."""
        return self.replies if self.replying else self.order

    @property
    def this_round(self) -> tuple[Speech, ...]:
        return self.speeches[(self.round - 1) * len(self.order) :]

    @property
    def round(self) -> int:
        """The round of the next speech, from 1."""
        return len(self.speeches) // len(self.order) + 1

    @property
    def floor(self) -> int:
        return self.speakers[len(self.speeches) % len(self.order) % len(self.speakers)]

    def next_round_of(self, seat: int) -> int:
        """Returns the round in which the floor would next reach a seat."""
        return 1 + [speech.seat for speech in self.speeches].count(seat)


@dataclass(frozen=True, slots=True)
class State:
    lake: Lake
    last_turn: int
    stock: float
    fish: tuple[int, ...]
    efforts: tuple[float, ...]
    logbooks: tuple[tuple[OwnTurn, ...], ...]
    phase: Phase = "turn"
    turn: int = 1
    """The turn that is open, or during a council the one that comes next."""
    ledger: tuple[PublicTurn, ...] = ()
    councils: tuple[Council, ...] = ()
    expelled: int | None = None
    expulsion_spent: bool = False
    total_catch: int = 0
    collapse_turn: int | None = None

    def scored(self, fish: tuple[int, ...]) -> tuple[int, ...]:
        """Returns the final scores that the present holdings would give."""
        return tuple(0 if seat == self.expelled else held for seat, held in enumerate(fish))


@dataclass(frozen=True, slots=True)
class Terms:
    """The dials that seats are told."""

    turns_range: tuple[int, int]
    fortune: tuple[float, float]
    gift_max: int
    punish_ratio: int
    punishments_public: bool
    ledger_public: bool
    commune_at_start: bool
    commune_every: int
    commune_rounds: int
    speech_chars: int
    ballots: bool
    votes_needed: int
    end_when_empty: bool
    right_of_reply: bool = False

    @property
    def has_councils(self) -> bool:
        return self.commune_rounds > 0 and (self.commune_at_start or self.commune_every > 0)


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    names: tuple[str, ...]
    terms: Terms
    boat: int
    phase: Phase
    turn: int
    ledger: tuple[PublicTurn, ...]
    councils: tuple[Council, ...]
    """These are the latest few councils. During a council, that one is the last."""
    expelled: int | None
    expulsion_spent: bool
    logbook: tuple[OwnTurn, ...]
    """The seat's own latest turns. A spectator has none."""
    last_effort: float | None
    """The fallback would repeat this effort."""
    earlier_ledger: tuple[PublicTurn, ...] = ()
    """These turns came before `ledger`, and are told only in prompts."""
    earlier_logbook: tuple[OwnTurn, ...] = ()

    @property
    def fish(self) -> int:
        return self.logbook[-1].fish if self.logbook else 0

    @property
    def council(self) -> Council | None:
        """Returns the council that is being held, if any is."""
        return self.councils[-1] if self.phase in ("speech", "ballot") else None

    @property
    def speaking_round(self) -> int | None:
        """The round of this council in which the seat next has the floor, if it has it again."""
        if (council := self.council) is None or self.seat is None:
            return None
        coming = council.next_round_of(self.seat)
        rounds = self.terms.commune_rounds + (self.seat in council.replies)
        return coming if coming <= rounds else None
