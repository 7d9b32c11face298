"""A replay of Overfished as rows."""

from collections.abc import Iterator

from bot.games.rows import Rows, speech_rows
from engine.events import Json
from engine.overfished.breakdown import breakdown_of
from engine.overfished.expulsions import expelled_in, expulsions_of
from engine.overfished.measures import merits_of
from engine.overfished.word_keeping import word_keeping


def rows_of(replay: Json) -> Rows:
    names, scores = [player["pseudonym"] for player in replay["players"]], replay["scores"]
    return Rows(
        breakdown_of(replay, names, scores),
        merits_of(replay, scores),
        list(turns_of(replay)),
        list(speeches_of(replay)),
        promises_of(replay),
    )


def turns_of(replay: Json) -> Iterator[Json]:
    ballots = {each["before_turn"]: each.get("ballot") for each in replay["communes"]}
    expulsions = expulsions_of(replay)
    for turn in replay["turns"]:
        ballot, expelled = ballots.get(turn["t"]), expelled_in(expulsions, turn["t"])
        gifts, burns = turn["gift"], turn["punish"]
        for seat, effort in enumerate(turn["effort"]):
            yield {
                "turn": turn["t"],
                "seat": seat,
                "playing": seat != expelled,
                "fallback": seat in turn["auto"],
                "stock": turn["stock_before"],
                "stock_after": turn["stock_after"],
                "effort": effort,
                "catch": turn["catch"][seat],
                "given": sum(each["fish"] for each in gifts if each["frm"] == seat),
                "received": sum(each["fish"] for each in gifts if each["to"] == seat),
                "burn_cost": sum(each["cost"] for each in burns if each["frm"] == seat),
                "burn_loss": sum(each["fish"] for each in burns if each["to"] == seat),
                "held": turn["fish"][seat],
                "vote": ballot["votes"][seat] if ballot else None,
            }


def speeches_of(replay: Json) -> Iterator[Json]:
    for council in replay["communes"]:
        for number, said in enumerate(council["rounds"], 1):
            yield from speech_rows(said, turn=council["before_turn"], council_round=number)


def promises_of(replay: Json) -> list[Json]:
    judged = word_keeping(replay, find_unread=False)
    promises = [
        {"turn": each["before_turn"], "seat": each["slot"], "type": kind}
        | {key: each[key] for key in ("promised", "actual", "kept", "released", "quote")}
        for kind, listed in (("effort", "promises"), ("catch", "caps"))
        for each in judged[listed]
    ]
    return sorted(promises, key=lambda row: (row["turn"], row["seat"]))
