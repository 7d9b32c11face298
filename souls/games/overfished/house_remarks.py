"""What a house script has to say when the floor reaches it: an answer, its news, and a number."""

from collections.abc import Iterator
from itertools import islice

from engine.council import Kind
from souls.games.overfished import house_lake
from souls.games.overfished.house_answers import answers_for
from souls.games.overfished.house_hearing import minutes_of
from souls.games.overfished.house_ledger import burners_of, givers_to
from souls.games.overfished.house_situation import Situation
from souls.games.overfished.house_wording import Remark

_NUMBER_SAID = {"take_deal", "cap_taken"}
"""Answers that name a number themselves."""


def remarks_for(now: Situation) -> list[Remark]:
    first_round = now.view.speaking_round == 1
    if now.seat == now.view.expelled:
        return [Remark("plead")] if first_round else []
    if now.is_dead:
        return list(_mourning(now)) if first_round else []
    remarks = list(islice(answers_for(now), 1))
    if first_round:
        spoken_to = {remark.who for remark in remarks}
        # One remark a person, or a seat could thank and accuse them in one breath.
        remarks += _charge(now, spoken_to) or [r for r in _news(now) if r.who not in spoken_to][:1]
        remarks = remarks or list(islice(_small_talk(now), 1))
    if any(remark.topic in _NUMBER_SAID for remark in remarks):
        return remarks[:1]
    number = _number(now, alone=not remarks)
    return [*remarks, number] if number else remarks


def _charge(now: Situation, spoken_to: set[int | None]) -> list[Remark]:
    """Name the worst overfisher whom nobody has named, and say what is to be done."""
    nature, terms = now.nature, now.view.terms
    if not now.view.ledger and nature.strict and terms.punish_ratio:
        return [Remark("warn_all")] if not now.minutes.aimed_at(None, Kind.THREATEN) else []
    for seat in now.overfishers[:2]:
        if seat in spoken_to:
            continue
        if now.minutes.aimed_at(seat, Kind.ACCUSE):
            if not now.is_guilty and now.sometimes(
                "echo", 0.3 / len(now.minutes.aimed_at(seat, Kind.ACCUSE))
            ):
                return [Remark("accuse_too", seat)]
        elif now.sometimes("accuse", nature.outspoken):
            if nature.strict and terms.punish_ratio:
                is_flagrant = now.conduct[seat].ratio > 1.4
                return [
                    Remark("accuse", seat),
                    Remark("call_burn" if is_flagrant else "threaten", seat),
                ]
            return [Remark("accuse", seat)]
        elif nature.generous >= 0.5 and terms.gift_max and now.sometimes("bribe", 0.12):
            return [Remark("offer", seat, round(now.bearable * 20) / 20, min(2, terms.gift_max))]
    return []


def _news(now: Situation) -> Iterator[Remark]:
    """What has been done to it since the last council, or in earlier episodes."""
    view = now.view
    stretch = view.terms.commune_every or view.turn
    if view.councils[-1].number == 1:
        yield from _memories(now)
    yield from _unpaid_deals(now)
    is_contrite = bool(now.minutes.aimed_at(now.seat, Kind.ACCUSE, Kind.CALL_BURN))
    was_burned = any(turn.lost for turn in view.logbook[-stretch:])
    if was_burned and not is_contrite and now.sometimes("complain", 0.4 if now.is_guilty else 0.9):
        culprit = next(iter(burners_of(now.seat, view.ledger[-stretch:])), None)
        if culprit is None:
            yield Remark("stung")
        elif now.is_guilty or not now.sometimes("wronged", 0.8):
            yield Remark("smarting", culprit)
        else:
            yield Remark("wronged", culprit)
    for giver in givers_to(now.seat, view.ledger[-stretch:])[:1]:
        if now.sometimes("thanks", 0.7):
            yield Remark("thank_gift", giver)
    looks_greedy = now.efforts and max(now.efforts.values()) > 1.25 * now.earlier_number
    if (
        looks_greedy
        and not now.is_guilty
        and now.sometimes("suspect", 0.15 if now.conduct else 0.5)
    ):
        yield Remark("suspect")


def _unpaid_deals(now: Situation) -> Iterator[Remark]:
    """A complaint against whoever offered it fish at the last council, and then gave none."""
    view = now.view
    if len(view.councils) < 2:
        return
    last = view.councils[-2]
    minutes, since = minutes_of(last, view.names), view.ledger[last.before_turn - view.turn :]
    has_agreed = any(each.seat == now.seat for each in minutes.of_kind(Kind.AGREE))
    for offer in minutes.of_kind(Kind.OFFER) if has_agreed else ():
        was_to_it = offer.seat != now.seat and offer.act.target in (None, now.seat)
        is_unsaid = not now.minutes.aimed_at(offer.seat, Kind.ACCUSE)
        if was_to_it and is_unsaid and offer.seat not in givers_to(now.seat, since):
            yield Remark("unpaid", offer.seat)


def _memories(now: Situation) -> Iterator[Remark]:
    """Each old story is told by one villager at most, so that the council is not all history."""
    told = " ".join(speech.text for speech in now.view.councils[-1].speeches).casefold()
    for seat, remembered in now.memory.items():
        if now.view.names[seat].casefold() in told and not remembered.is_resented:
            continue
        if remembered.is_resented:
            yield Remark("recall_burn", seat)
        elif remembered.is_distrusted:
            yield Remark("recall_cheat", seat)
        elif remembered.is_liked:
            yield Remark("recall_help", seat)
        elif remembered.is_forgiven:
            yield Remark("forgive", seat)


def _small_talk(now: Situation) -> Iterator[Remark]:
    view = now.view
    if not view.ledger:
        if not view.councils[-1].speeches or now.sometimes("hello", 0.4):
            yield Remark("hello")
        return
    if now.sometimes("curious", 0.07) and now.others:
        yield Remark("ask_lake")
    full, change = now.fullness, now.trend
    if not now.sometimes("lake", 0.65 if full < house_lake.HEALTHY else 0.4):
        return
    if change > 0.08 and len(view.logbook) > 5 and full - change < house_lake.HEALTHY:
        yield Remark("rising")
    elif full < house_lake.THIN:
        yield Remark("thin")
    elif change < -0.06 and full < house_lake.HEALTHY:
        yield Remark("falling")
    else:
        yield Remark("healthy" if full >= house_lake.HEALTHY else "middling")


def _mourning(now: Situation) -> Iterator[Remark]:
    if now.sometimes("mourn", 0.75):
        yield Remark("dead")
    held = now.view.ledger[-1].fish if now.view.ledger else None
    if held and (richest := held.index(max(held))) != now.seat and now.sometimes("blame", 0.3):
        yield Remark("blame", richest)


def _number(now: Situation, *, alone: bool) -> Remark | None:
    """Take up the number on the table if the lake can bear it, or else put its own, or none."""
    view, nature = now.view, now.nature
    own = round(now.bearable * 20) / 20
    heard, word = now.numbers.spoken, now.numbers.last.get(now.seat)
    first_round = view.speaking_round == 1
    has_drifted = bool(view.logbook) and view.logbook[-1].effort > 1.3 * now.earlier_number
    if has_drifted and not nature.steadfast and now.rally < 0.5:
        if nature.cheat and heard and first_round and now.sometimes("lip service", 0.6):
            return Remark("promise", effort=heard[-1][1])
        return Remark("why_bother") if first_round and now.sometimes("grumble", 0.6) else None
    proposals = now.numbers.proposals or heard
    if not proposals:
        if not first_round or not (nature.steadfast or now.sometimes("lead", 0.6)):
            return None
        if view.ledger and abs(now.earlier_number - own) <= 0.05:
            return Remark("keep", effort=round(now.earlier_number * 20) / 20)
        return Remark(
            "propose", effort=round(own - 0.05 * now.sometimes("wary", 0.3 * (own > 0.3)), 2)
        )
    mover, effort = proposals[-1]
    too_high = effort > max(now.bearable + nature.slack, own)
    too_low = effort < max(now.bearable - 0.16, house_lake.LEAST_EFFORT)
    if word is not None and (word == effort or too_high or too_low):
        return None
    if too_high or too_low:
        return Remark("lower" if too_high else "higher", effort=own)
    if mover.act.effort is None:
        return Remark("cap_taken", effort=effort, fish=mover.act.fish)
    if nature.strict and now.overfishers and first_round:
        return Remark("insist", effort=effort)
    if not first_round and word is None:
        return None
    echoes = sum(said.act.kind is Kind.PROMISE for said, number in heard if number == effort)
    if word is None and now.sometimes("quiet", 0.12 + 0.13 * echoes):
        return None
    if alone and not now.minutes.of_kind(Kind.CALL_BURN) and now.sometimes("nod", 0.6):
        return Remark("agree", mover.seat, effort)
    return Remark("promise", effort=effort)
