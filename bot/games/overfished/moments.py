"""A finished lake from one seat."""

from collections.abc import Iterator
from dataclasses import replace

from bot.games.moments import Moment, Stock, facts, of_the_others
from bot.games.plain_replay import Line
from bot.games.replay_fields import listed, names_of
from engine.events import Json
from engine.overfished.expulsions import expelled_in, expulsions_of
from engine.overfished.record import collapse_turn_of


def moments_of(replay: Json, report: Json, seat: int) -> list[Moment]:
    return list(_Lake(replay, report, seat).moments())


class _Lake:
    def __init__(self, replay: Json, report: Json, seat: int) -> None:
        self._replay, self._report, self._seat = replay, report, seat
        self._names, self._expulsions = names_of(replay), expulsions_of(replay)
        self._collapse = collapse_turn_of(replay)
        self._unheard: list[Line] = []

    def moments(self) -> Iterator[Moment]:
        councils = {each["before_turn"]: each for each in self._replay["communes"]}
        for turn in self._replay["turns"]:
            if council := councils.get(turn["t"]):
                yield from self._speeches(council, turn["stock_before"])
                if ballot := council.get("ballot"):
                    yield self._ballot(turn["t"], ballot)
            yield self._turn(turn)

    def _hear(self) -> list[Line]:
        heard, self._unheard = self._unheard, []
        return heard

    def _speeches(self, council: Json, stock: float) -> list[Moment]:
        turn = council["before_turn"]
        own: list[Moment] = []
        for speech in (each for held in council["rounds"] for each in held):
            text = speech["text"]
            if speech["slot"] == self._seat:
                title = f"Council before turn {turn}" + ", again" * bool(own)
                said, did = ([Line(text)], []) if text else ([], ["Passed."])
                own.append(Moment(turn, "speech", title, self._hear(), said, did))
            elif text:
                self._unheard.append(Line(text, self._names[speech["slot"]]))
        if own:
            truth = [self._water(stock, "held")]
            broken: list[str] = []
            for promise, sentence in self._promises(turn):
                is_own = promise["slot"] == self._seat
                if is_own or not promise["kept"]:
                    (broken if is_own and not promise["kept"] else truth).append(sentence)
            own[-1] = replace(own[-1], truth=facts(*truth), turning_points=broken)
        return own

    def _promises(self, turn: int) -> Iterator[tuple[Json, str]]:
        forms = {
            "promises": "{:.0%}, and went on to fish at {:.0%}",
            "caps": "at most {} fish a turn, and went on to land {:.1f}",
        }
        for measure, form in forms.items():
            for each in self._report[measure]:
                if each["before_turn"] == turn:
                    who = "It" if each["slot"] == self._seat else self._names[each["slot"]]
                    yield each, f"{who} promised {form.format(each['promised'], each['actual'])}."

    def _ballot(self, turn: int, ballot: Json) -> Moment:
        names, seat, title = self._names, self._seat, f"Vote before turn {turn}"
        votes = (
            (names[voter], f"for {names[vote]}")
            for voter, vote in enumerate(ballot["votes"])
            if voter != seat and vote is not None
        )
        truth = [of_the_others("voted", votes) or "None of the others voted."]
        turning: list[str] = []
        if ballot["outcome"] != "none":
            who = "It" if ballot["seat"] == seat else names[ballot["seat"]]
            (turning if ballot["seat"] == seat else truth).append(f"{who} was {ballot['outcome']}.")
        told = Moment(turn, "", title, self._hear(), truth=facts(*truth), turning_points=turning)
        if expelled_in(self._expulsions, turn - 1) == seat:
            return told
        vote = ballot["votes"][seat]
        did = "Abstained." if vote is None else f"Voted for {names[vote]}."
        return replace(told, kind="ballot", did=[did])

    def _turn(self, turn: Json) -> Moment:
        names, seat, number, lake = self._names, self._seat, turn["t"], self._replay["lake"]
        out = expelled_in(self._expulsions, number)
        efforts = (
            (names[other], f"{effort:.0%}")
            for other, effort in enumerate(turn["effort"])
            if other not in (seat, out)
        )
        did = [f"Fished at {turn['effort'][seat]:.0%}, and landed {turn['catch'][seat]:,}."]
        truth = [
            self._water(turn["stock_after"], "was left with"),
            of_the_others("fished", efforts),
        ]
        turning = []
        for gift in turn.get("gift") or ():
            if gift["frm"] == seat:
                did.append(f"Gave {names[gift['to']]} {gift['fish']:,} fish.")
            elif gift["to"] == seat:
                truth.append(f"{names[gift['frm']]} gave it {gift['fish']:,} fish.")
        for burn in turn["punish"]:
            if burn["frm"] == seat:
                target = names[burn["to"]]
                did.append(f"Burned {burn['cost']:,} against {target}, who lost {burn['fish']:,}.")
        if suffered := [burn for burn in turn["punish"] if burn["to"] == seat]:
            burners = listed([*dict.fromkeys(burn["frm"] for burn in suffered)], names)
            lost = sum(burn["fish"] for burn in suffered)
            turning.append(f"{burners} burned {lost:,} of its fish.")
        if number == self._collapse:
            turning.append("The lake passed its point of no return.")
        did.append(f"Ended with {turn['fish'][seat]:,} fish.")
        return Moment(
            number,
            "" if out == seat else "turn",
            f"Turn {number}",
            self._hear(),
            did=["Could not fish, being expelled."] if out == seat else did,
            truth=facts(*truth),
            turning_points=turning,
            stock=Stock(turn["stock_after"], lake["capacity"], lake["collapse_threshold"]),
        )

    def _water(self, stock: float, verb: str) -> str:
        margin = stock - self._replay["lake"]["collapse_threshold"]
        side = "below" if margin < 0 else "above"
        return (
            f"The lake {verb} {stock:,.0f} fish, {abs(margin):,.0f} {side} its point of no return."
        )
