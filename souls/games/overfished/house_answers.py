"""A house script's answers to what was said to it, or to the table, since it last spoke."""

import re
from collections.abc import Iterator

from engine.council import Kind, Subject
from engine.overfished.council import seats_named_in
from engine.overfished.state import Council
from souls.games.overfished import house_lake
from souls.games.overfished.house_hearing import MOST_SENSIBLE, Said, effort_meant, minutes_of
from souls.games.overfished.house_situation import Situation
from souls.games.overfished.house_wording import Remark

_URGENCY = {Kind.OFFER: 0, Kind.CALL_BURN: 1, Kind.ACCUSE: 2, Kind.THREATEN: 3, Kind.ASK: 4}
_OPEN = (Kind.CALL_BURN, Kind.ACCUSE, Kind.OFFER, Kind.ASK, Kind.APOLOGISE, Kind.PROPOSE)
"""These are the acts that anybody may answer."""
_NEW_HERE = re.compile(r"(?i)what (do|should) (i|we) do|how (do (i|you|u)|to) play|how.* work")
_OF_THE_GAME = re.compile(r"(?i)lake|water|fish|catch|net|boat|burn|hold|stock|haul|effort|%")


def answers_for(now: Situation) -> Iterator[Remark]:
    """The most pressing comes first."""
    sitting = now.view.councils[-1]
    start = _own_place(now.seat, sitting) + 1
    to_it, last_words = _unanswered(now, start)
    for each in sorted(to_it, key=lambda each: _URGENCY.get(each.act.kind, len(_URGENCY))):
        if remark := _to_itself(now, each):
            yield remark
    for caller in _callers(now, start, last_words):
        yield Remark("shrug", caller)
    for each in reversed(now.minutes.said):
        if each.place < start:
            break
        is_open = each.act.kind in _OPEN and each.act.target != now.seat
        if is_open and (remark := _to_the_table(now, each)):
            yield remark
    if _follows_small_talk(now):
        yield Remark("shrug", sitting.speeches[-1].seat)


def _unanswered(now: Situation, start: int) -> tuple[list[Said], str]:
    """The acts aimed at it since it last spoke, the latest first, and what it said then."""
    view, found = now.view, list[Said]()
    for council in reversed(view.councils):
        is_sitting = council is view.councils[-1]
        own = start - 1 if is_sitting else _own_place(now.seat, council)
        minutes = now.minutes if is_sitting else minutes_of(council, view.names)
        if now.seat in minutes.named:
            # An offer is for the council that it was made in.
            found += [
                each
                for each in reversed(minutes.said)
                if each.place > own
                and each.act.target == now.seat
                and (is_sitting or each.act.kind is not Kind.OFFER)
            ]
        if own >= 0:
            return found, council.speeches[own].text
    return found, ""


def _own_place(seat: int, council: Council) -> int:
    """Where a seat's latest speech comes in a council, or -1 if it has made none."""
    place = len(council.speeches) - 1
    while place >= 0 and council.speeches[place].seat != seat:
        place -= 1
    return place


def _callers(now: Situation, start: int, last_words: str) -> list[int]:
    """The speakers since `start` who named it and made no point, unless it named them first."""
    view, pointed = now.view, {each.place for each in now.minutes.said}
    callers = [
        speech.seat
        for place, speech in enumerate(view.councils[-1].speeches[start:], start)
        if speech.text
        and place not in pointed
        and now.seat in seats_named_in(speech.text, view.names)
    ]
    if not callers:
        return []
    # A remark about something that it did needs no answer, or two could go on for ever.
    dealt_with = {each.to for turn in view.ledger for each in turn.burns if each.frm == now.seat}
    dealt_with |= {each.to for turn in view.ledger for each in turn.gifts if each.frm == now.seat}
    dealt_with |= seats_named_in(last_words, view.names)
    return [each for each in callers if each not in dealt_with]


def _to_itself(now: Situation, said: Said) -> Remark | None:
    act, who, nature = said.act, said.seat, now.nature
    match act.kind:
        case Kind.OFFER:
            return _to_an_offer(now, said)
        case Kind.ACCUSE | Kind.CALL_BURN | Kind.THREATEN if not now.view.ledger:
            return Remark("too_early", who)
        case Kind.THREATEN if not now.is_guilty:
            return Remark("defy", who)
        case Kind.ACCUSE | Kind.CALL_BURN | Kind.THREATEN:
            if not now.is_guilty:
                return Remark("deny", who)
            if now.sometimes("own up", 0.3 if nature.cheat else 0.65):
                return Remark("apologise", who)
            return Remark("plead_luck" if nature.cheat else "excuse", who)
        case Kind.ASK:
            return _to_a_question(now, said)
        case Kind.DEFEND if now.sometimes("grateful", 0.8):
            return Remark("thank", who)
        case Kind.THANK if now.sometimes("welcome", 0.4):
            return Remark("welcome", who)
    return None


def _to_the_table(now: Situation, said: Said) -> Remark | None:
    """Only the first one or two who could answer do, so that nobody hears it seven times."""
    act, who = said.act, said.seat
    later = len([each for each in now.view.councils[-1].speeches[said.place + 1 :] if each.text])
    match act.kind:
        case Kind.CALL_BURN if act.target is not None and later < 4:
            if len(now.minutes.aimed_at(act.target, Kind.CALL_BURN)) > 2:
                return None
            if now.backs_burn(said):
                return Remark("second_burn", act.target)
            if later < 2:
                is_clean = act.target not in now.overfishers
                return Remark("no_evidence" if is_clean else "refuse_burn", act.target)
        case Kind.ACCUSE if act.target in now.others and later < 2 and now.conduct:
            if act.target not in now.overfishers and now.conduct[act.target or 0].ratio < 1.08:
                return Remark("defend", act.target)
        case Kind.OFFER if act.target is None and later < 3:
            return _to_an_offer(now, said)
        case Kind.ASK if act.target is None and later < 1:
            return _to_a_question(now, said)
        case Kind.APOLOGISE if later < 1:
            return Remark("doubt_apology" if now.nature.envy > 1.2 else "accept_apology", who)
        case Kind.PROPOSE if later < 2 and (effort_meant(act, now.luckiest) or 0) > MOST_SENSIBLE:
            return None if now.nature.cheat else Remark("too_much", who)
    return None


def _to_an_offer(now: Situation, offer: Said) -> Remark:
    if now.deal != offer:
        return Remark("decline_deal", offer.seat)
    effort = now.agreed if offer.act.effort is None else offer.act.effort
    return Remark("take_deal", offer.seat, effort)


def _to_a_question(now: Situation, said: Said) -> Remark:
    view, who = now.view, said.seat
    match said.act.about:
        case Subject.HUMAN:
            return Remark("who_is_human", who)
        case Subject.OTHER | None if _NEW_HERE.search(said.act.quote):
            return Remark("explain", who)
        case Subject.OTHER | None:
            return Remark("no_idea", who)
        case _ if not view.logbook:
            return Remark("too_early", who)
        case Subject.LAKE:
            is_fine = now.fullness >= house_lake.HEALTHY
            return Remark(
                "healthy" if is_fine else "thin" if now.fullness < house_lake.THIN else "middling"
            )
        case Subject.BURN:
            did = any(target == who for turn in view.logbook for target, _ in turn.burned)
            owns_up = did and view.terms.punishments_public
            return Remark("justify_burn" if owns_up else "not_my_burn", who)
        case Subject.CATCH if now.is_guilty:
            return Remark("plead_luck" if now.nature.cheat else "excuse", who)
    told = now.earlier_number if now.nature.cheat else view.logbook[-1].effort
    return Remark("tell_effort", who, round(told * 20) / 20)


def _follows_small_talk(now: Situation) -> bool:
    """Whether the last speaker said something that was nothing to do with the game."""
    speeches = now.view.councils[-1].speeches
    if not speeches or not speeches[-1].text or speeches[-1].seat == now.seat:
        return False
    said = now.minutes.said
    if (said and said[-1].place == len(speeches) - 1) or _OF_THE_GAME.search(speeches[-1].text):
        return False
    is_to_all = not seats_named_in(speeches[-1].text, now.view.names)
    is_calm = now.fullness > house_lake.THIN and bool(now.view.ledger or len(speeches) > 1)
    return is_to_all and is_calm and now.sometimes("shrug", 0.4)
