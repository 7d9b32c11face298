"""A Kaggle agent knows seat 0 as `Player 1`, and everybody else knows it by a fisher's name."""

import re
from collections.abc import Iterable, Sequence

ABSTAIN = "-1"
_NUMBER = r"[1-7](?!\w|\.\d)"
_MENTION = re.compile(
    rf"\bplayer[ _]?#?(?P<one>{_NUMBER})"
    rf"|\bplayers (?P<many>{_NUMBER}(?:(?:,? (?:and|or|&) |, ?){_NUMBER})+)",
    re.IGNORECASE,
)


def player_id(seat: int | None) -> str:
    return ABSTAIN if seat is None else f"Player {seat + 1}"


def player_ids(seats: Iterable[int]) -> list[str]:
    return [player_id(seat) for seat in seats]


def with_ids(text: str, names: Sequence[str]) -> str:
    # The longest first, as a lasting name may begin with another.
    seats = sorted(range(len(names)), key=lambda seat: -len(names[seat]))
    any_name = "|".join(f"({re.escape(names[seat])})" for seat in seats)
    return re.sub(
        rf"(?<![^\W_])(?:{any_name})(?![^\W_])",
        lambda found: player_id(seats[(found.lastindex or 1) - 1]),
        text,
        flags=re.IGNORECASE,
    )


def with_names(text: str, names: Sequence[str]) -> str:
    def named(found: re.Match[str]) -> str:
        return re.sub(r"\d", lambda digit: names[int(digit[0]) - 1], found["one"] or found["many"])

    return _MENTION.sub(named, text)
