"""The rules of muting, kicking and banning at a table, which does the locking and committing."""

from collections.abc import Callable, Sequence

from bot.host.position import Position
from bot.host.room import Conflict
from bot.host.step_rules import StepRules
from bot.store.episodes import Occupant
from engine import Action
from engine.actions import written_fields

IsBanned = Callable[[str | None], bool]
"""Says whether a user is banned in the table's guild."""


class Removed(Conflict):
    def __init__(self) -> None:
        super().__init__("A moderator has taken you out of this lake. You can still watch.")


def with_mute(rules: StepRules, before: Position, seat: int, *, muted: bool) -> Position:
    if before.seats[seat].muted == muted:
        state = "already muted" if muted else "not muted"
        raise Conflict(f"{before.episode.game.names[seat]} is {state}.")
    position = before.copy()
    rules.mute(position, seat, muted=muted)
    return position


def with_kick(rules: StepRules, before: Position, seat: int) -> Position:
    if before.seats[seat].removed == "kicked":
        raise Conflict(f"{before.episode.game.names[seat]} has been kicked already.")
    position = before.copy()
    rules.remove(position, seat, "kicked")
    return position


def with_next_ban(rules: StepRules, before: Position, is_banned: IsBanned) -> Position | None:
    """Remove the first banned member who still has a seat, or give None if there is none."""
    for seat, occupant in enumerate(rules.occupants):
        if is_banned(occupant.user) and not before.seats[seat].removed:
            position = before.copy()
            rules.remove(position, seat, "banned")
            return position
    return None


def has_removed(position: Position, occupants: Sequence[Occupant], user: str | None) -> bool:
    return any(
        state.removed and occupant.is_player and occupant.user == user
        for state, occupant in zip(position.seats, occupants, strict=True)
    )


def refuse_if_muted(position: Position, seat: int, holder: Occupant, action: Action) -> None:
    """A person is told. A program's words are dropped, so that the rest of its move counts."""
    if position.seats[seat].muted and holder.is_person:
        episode = position.episode
        if written_fields(episode.game.offers(episode.view(seat)), action):
            raise Conflict("A moderator has muted you here. You can still play, without words.")
