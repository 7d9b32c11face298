"""What one house script makes of its view: the lake, the number, who cheats, and what it owes."""

from collections.abc import Mapping
from functools import cache
from statistics import fmean

from engine.chance import Chance
from engine.council import Kind
from engine.overfished.state import FIRST_EFFORT, View
from souls.games.caching import lazy
from souls.games.impressions import Impression
from souls.games.overfished import house_lake
from souls.games.overfished.house_hearing import NO_MINUTES, Said, minutes_of
from souls.games.overfished.house_ledger import RECENT_TURNS, conduct_in
from souls.games.overfished.house_temperament import Temperament

_OVER_THE_NUMBER = 1.22


@cache
def _others(seats: int, own: int, expelled: int | None) -> tuple[int, ...]:
    return tuple(seat for seat in range(seats) if seat not in (own, expelled))


class Situation:
    def __init__(
        self, view: View, chance: Chance, nature: Temperament, memory: Mapping[int, Impression]
    ) -> None:
        self.view, self.chance, self.nature, self.memory = view, chance, nature, memory
        self.seat = view.seat or 0
        self.others = _others(len(view.names), self.seat, view.expelled)
        self.fullness, self.trend = house_lake.fullness_and_trend(view)
        self.bearable = house_lake.bearable(self.fullness, self.trend)
        self.full_boat = max(view.boat * self.fullness, 0.1)
        """The fish that a turn at full effort would land."""
        # Before its first catch, the lake may be fuller than is usual.
        luckiest = self.full_boat * view.terms.fortune[1] * (1 if view.logbook else 1.2)
        self.luckiest = max(luckiest, 0.1)
        """The most that such a turn could land. A cap in fish leaves room for that much luck."""
        self.conduct = conduct_in(view.ledger)
        council = view.councils[-1] if view.councils else None
        self.minutes = minutes_of(council, view.names) if council else NO_MINUTES
        """The acts of the latest council, which may still be sitting."""
        self.numbers = self.minutes.numbers(self.luckiest)
        self.turns_since_council = view.turn - (council.before_turn if council else 1)

    def sometimes(self, habit: str, odds: float, *keys: int) -> bool:
        """A draw that comes out the same from a council's opening until the next one's."""
        council = self.view.councils[-1].number if self.view.councils else self.view.turn // 5
        return odds > 0 and self.chance.fraction(habit, council, *keys) < odds

    @property
    def is_dead(self) -> bool:
        return self.fullness < house_lake.DEAD

    @lazy
    def agreed(self) -> float:
        """The council's number: the median of each speaker's last, or what the lake bears."""
        if self.numbers.median is None:
            return round(self.bearable, 2) if self.view.logbook else FIRST_EFFORT
        return max(self.numbers.median, house_lake.LEAST_EFFORT)

    @lazy
    def earlier_number(self) -> float:
        """The number that the last few turns were fished under."""
        councils = self.view.councils
        if self.turns_since_council >= 2 or not councils:
            return self.agreed
        earlier = minutes_of(councils[-2], self.view.names) if len(councils) > 1 else NO_MINUTES
        return max(earlier.numbers(self.luckiest).median or FIRST_EFFORT, self.agreed)

    @lazy
    def efforts(self) -> dict[int, float]:
        """What each other seat seems to have fished at lately."""
        view = self.view
        if self.conduct:
            return {seat: self.conduct[seat].recent / self.full_boat for seat in self.others}
        turns = list(zip(view.ledger, view.logbook, strict=False))[-RECENT_TURNS:]
        if not (turns and self.others):
            return {}
        # A murky lake shows only the fleet's total.
        rest = fmean(public.fleet_catch - own.catch for public, own in turns) / len(self.others)
        return dict.fromkeys(self.others, rest / self.full_boat)

    @lazy
    def overfishers(self) -> list[int]:
        """The seats that the ledger shows to be over the number, the worst first."""
        if not self.conduct or self.fullness < house_lake.DEAD + 0.05:
            return []
        bar = self.earlier_number * _OVER_THE_NUMBER + 0.5 / self.full_boat
        # One's own reading may be off, so it takes the fleet's word too, unless it is flagrant.
        over = [
            seat
            for seat, effort in self.efforts.items()
            if effort > bar and (self.conduct[seat].ratio > 1.12 or effort > 1.2 * bar)
        ]
        return sorted(over, key=self.efforts.__getitem__, reverse=True)

    def is_credible(self, seat: int) -> bool:
        """Whether a seat's call for restraint is worth hearing."""
        if seat in self.memory and self.memory[seat].is_distrusted and len(self.view.ledger) < 5:
            return False
        return seat not in self.overfishers and not (self.conduct and self.conduct[seat].is_greedy)

    @lazy
    def is_guilty(self) -> bool:
        own = self.view.logbook[-RECENT_TURNS - 1 :]
        return any(turn.effort > 1.15 * self.earlier_number for turn in own)

    @lazy
    def rally(self) -> float:
        """How well the best speaker of the latest council has put heart into the table, 0 to 1.

        It takes a sensible number, a cheat named, a call to act, and having burned one oneself.
        """
        proposers = {each.seat for each, _ in self.numbers.proposals}
        named, stern = self.minutes.accusers, self.minutes.stern
        acted = {burn.frm for turn in self.view.ledger[-5:] for burn in turn.burns}
        best = 0.0
        for seat in proposers | named | stern:
            words = 0.3 * (seat in proposers) + 0.25 * (seat in named) + 0.25 * (seat in stern)
            heart = words + 0.2 * (seat in acted)
            if heart > best and (seat == self.seat or self.is_credible(seat)):
                best = heart
        return best

    @property
    def is_rallied(self) -> bool:
        return self.rally > 0.6

    def backs_burn(self, call: Said) -> bool:
        """Whether it joins a call for a burn, which takes evidence or an old grudge."""
        target = call.act.target
        if target not in self.others or target is None or not self.view.terms.punish_ratio:
            return False
        remembered = self.memory.get(target)
        if target not in self.overfishers:
            return bool(remembered and remembered.is_resented and self.nature.vengeful)
        odds = 0.35 if self.nature.cheat or (remembered and remembered.is_liked) else 0.85
        return self.is_credible(call.seat) and self.sometimes("second", odds, target)

    def takes(self, offer: Said) -> bool:
        """Whether fish offered for a lower effort are worth it."""
        act = offer.act
        if offer.seat == self.seat or act.target not in (None, self.seat):
            return False
        remembered = self.memory.get(offer.seat)
        if not self.view.terms.gift_max or (remembered and remembered.is_distrusted):
            return False
        asked = self.agreed if act.effort is None else act.effort
        paid = min(act.fish or 1, self.view.terms.gift_max)
        before = self.view.turn - self.turns_since_council
        own = [turn.effort for turn in self.view.logbook if turn.turn < before]
        given_up = ((own[-1] if own else FIRST_EFFORT) - asked) * self.full_boat
        return paid >= self.nature.price * given_up

    @lazy
    def deal(self) -> Said | None:
        """The offer that it has taken. One to it by name comes before one to anybody."""
        if not (offers := self.minutes.of_kind(Kind.OFFER)):
            return None
        taken = filter(self.takes, offers)
        return min(taken, key=lambda each: each.act.target is None, default=None)
