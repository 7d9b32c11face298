"""The council: speeches in a fixed order, then the ballot."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import replace
from functools import lru_cache

from engine.council.spoken import name_pattern, plain, spoken_names
from engine.events import SEALED, SPEECH, Event
from engine.overfished.dials import OverfishedDials
from engine.overfished.record import BALLOT, BALLOT_AUTO, COUNCIL_OPENED, SPEECH_AUTO
from engine.overfished.state import Ballot, Council, Orders, Speech, State

_ACCENTS = re.compile(r"[\u0300-\u036f]")
_QUOTES_AND_ITALICS = re.compile(r"(?<![^\W_])['_]|_(?![^\W_])")


def votes_needed(seats: int) -> int:
    """Returns three quarters of the seats, rounded up."""
    return -(-3 * seats // 4)


def open_council(dials: OverfishedDials, state: State) -> tuple[State, list[Event]]:
    seats = len(state.fish)
    held = state.councils[-1].number if state.councils else 0
    order = tuple((held + place) % seats for place in range(seats))
    council = Council(held + 1, state.turn, order)
    councils = (*state.councils, council)[-dials.history_councils :]
    opened = {"council": council.number, "before_turn": state.turn, "order": list(order)}
    return replace(state, phase="speech", councils=councils), [Event(COUNCIL_OPENED, opened)]


@lru_cache(maxsize=256)
def seats_named_in(text: str, names: tuple[str, ...]) -> frozenset[int]:
    """Finds the fishers whom a speech names, even in quotes, in italics or with an accent added."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", plain(text)))
    found = name_pattern(names).findall(_QUOTES_AND_ITALICS.sub(" ", bare))
    return frozenset(spoken_names(names)[name] for name in found)


def hear_speech(
    dials: OverfishedDials, names: tuple[str, ...], state: State, text: str, auto: Set[int]
) -> tuple[State, list[Event]]:
    council = state.councils[-1]
    floor, replies = council.floor, council.replies
    said = {"seat": floor, "text": text, "council": council.number, "round": council.round}
    events = [Event(SPEECH, said | {"reply": True} if council.replying else said)]
    if auto:
        events.append(Event(SPEECH_AUTO, {"seat": floor}, SEALED))
    if dials.right_of_reply and council.round == dials.commune_rounds:
        owed = {*replies, *seats_named_in(text, names)}
        replies = tuple(speech.seat for speech in council.this_round if speech.seat in owed)
    speeches = (*council.speeches, Speech(floor, text))
    in_rounds = dials.commune_rounds * len(council.order)
    replying = bool(replies) and len(speeches) >= in_rounds
    council = Council(
        council.number, council.before_turn, council.order, speeches, None, replies, replying
    )
    phase = state.phase
    if len(speeches) == in_rounds + len(replies):
        # After the one expulsion has been undone, a ballot could decide nothing.
        votable = state.expelled is not None or not state.expulsion_spent
        phase = "ballot" if dials.ballots and votable else "turn"
    return replace(state, phase=phase, councils=(*state.councils[:-1], council)), events


def count_ballot(
    state: State, orders: Sequence[Orders], auto: Set[int]
) -> tuple[State, list[Event]]:
    votes = tuple(order.vote for order in orders)
    tally = Counter(vote for vote in votes if vote is not None)
    chosen = next((seat for seat in tally if tally[seat] >= votes_needed(len(votes))), None)
    if chosen is None:
        ballot = Ballot(votes, "none", None)
    elif state.expelled is None:
        ballot = Ballot(votes, "expelled", chosen)
        state = replace(state, expelled=chosen, expulsion_spent=True)
    else:
        ballot = Ballot(votes, "restored", chosen)
        state = replace(state, expelled=None)
    council = replace(state.councils[-1], ballot=ballot)
    events = [
        Event(BALLOT, {"votes": list(votes), "outcome": ballot.outcome, "seat": ballot.seat}),
        Event(BALLOT_AUTO, {"auto": sorted(auto)}, SEALED),
    ]
    return replace(state, phase="turn", councils=(*state.councils[:-1], council)), events
