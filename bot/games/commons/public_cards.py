"""The public card of a turn of Commons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.cards import Card, Control, Row, fixed, gauge, number
from bot.host.notices import Board
from engine.commons.state import Terms
from engine.events import Json

BUTTON_SHARES = (1 / 3, 2 / 3, 1, 5 / 3)
"""Buttons offer these shares of the starting limit, so that they mean the same all game."""
ALL_OF_THE_LIMIT = 1e14
SHOWN_PACTS = 5
_TALK = (
    (("Say", "broadcast"), ("Whisper", "send_private")),
    (("Announce", "announce_intended_harvest"), ("Pact", "propose_pact"), ("Pledge", "pledge")),
)


def described(names: Sequence[str], pact: Json) -> str:
    parties = ", ".join(names[seat] for seat in pact["parties"])
    if len(pact["parties"]) == len(names):
        parties = "Everybody"
    if pact["cap"] is not None:
        return f"{parties}: at most {pact['cap']:g}{'' if pact['kind'] == 'pledge' else ' each'}"
    leeway = f" plus {pact['tolerance']:.0%}" if pact["tolerance"] else ""
    return f"{parties}: nobody above their mean{leeway}"


def pact_lines(
    names: Sequence[str],
    pacts: Sequence[Json],
    broken: Sequence[Json],
    most: int = SHOWN_PACTS,
    reader: int | None = None,
) -> list[str]:
    """Lists pacts: first those that bind the reader, then those just broken, then the newest."""
    breakers = {
        pact["id"]: [names[each["seat"]] for each in broken if each["pact"] == pact["id"]]
        for pact in pacts
    }
    listed = sorted(
        pacts, key=lambda pact: (reader in pact["parties"], bool(breakers[pact["id"]]))
    )[::-1]
    lines = [
        f"💔 {described(names, pact)}. **Broken** by {', '.join(breakers[pact['id']])}"
        if breakers[pact["id"]]
        else f"{'✋' if pact['kind'] == 'pledge' else '🤝'} {described(names, pact)}"
        for pact in listed[:most]
    ]
    return lines + [f"*and {len(pacts) - most} more*"] * (len(pacts) > most)


@dataclass(frozen=True, slots=True)
class Boards:
    names: Sequence[str]
    terms: Terms

    def controls(self, limit: float) -> list[list[Control]]:
        """No button names more than the limit, since it would take less than it says."""
        amounts = {f"{self.terms.base_limit * share:.2g}" for share in BUTTON_SHARES}
        buttons = {
            f"{amount:g}": amount for amount in sorted(map(float, amounts)) if amount <= limit
        }
        harvests = [
            Control(label, {"type": "harvest", "amount": amount}, primary=True, this_step=True)
            for label, amount in (buttons | {"Max": ALL_OF_THE_LIMIT}).items()
        ]
        talk = [
            [Control(label, {"type": kind}, form=True) for label, kind in row]
            for row in (_TALK if self.terms.talk_enabled else ((),))
        ]
        talk[0].insert(0, Control("Other", {"type": "harvest"}, form=True))
        return [harvests, *talk]

    def highest_limit(self, turn: int) -> float:
        """The limit of a seat that always took the most. It gives away nobody's wealth."""
        wealth = 0.0
        for _ in range(1, turn):
            wealth = min(wealth + self.terms.limit(wealth), ALL_OF_THE_LIMIT)
        return self.terms.limit(wealth)

    def turn(self, board: Board) -> Card:
        return replace(self.ledger(board.shown), title=f"🎣 {board.title} of {self.terms.turns}")

    def last_turn(self, replay: Json) -> Card:
        """Makes the last turn's card from the replay, since nothing is secret any more."""
        turn = replay["turns"][-1]
        shown = turn | {
            "stock": turn["stock_after_regrowth"],
            "intends": [None] * len(self.names),
            "pacts": [pact for pact in replay["pacts"] if pact["from_turn"] <= turn["t"]],
        }
        return replace(self.ledger(shown), title="⚓ The last turn", tone="quiet")

    def ledger(self, shown: Json, about: str = "") -> Card:
        """Makes the card of stock, seats and pacts. `about` goes before a noisy stock."""
        columns = {
            heading: figures
            for heading, figures in (("took", shown["harvests"]), ("wealth", shown["wealth"]))
            if any(figures)
        }
        rows = [
            Row(
                seat,
                tuple(
                    "?" if each[seat] is None else fixed(each[seat]) for each in columns.values()
                ),
                _word_given(shown["announced"][seat], shown["intends"][seat]),
            )
            for seat in range(len(self.names))
        ]
        notes = pact_lines(self.names, shown["pacts"], shown["violations"] or ())
        return Card(
            lead=self.stock_line(shown["stock"], about),
            columns=tuple(columns),
            rows=rows,
            notes=notes,
        )

    def stock_line(self, stock: float | None, about: str = "") -> str:
        terms = self.terms
        gate = f"It must end above {number(terms.gate_fraction * terms.stock_capacity)}."
        if stock is None:
            hidden = terms.sight.stock == "hidden"
            seen = "Nobody can see the stock." if hidden else "Each sees the stock differently."
            return f"🌫️ {seen} {gate}"
        bar = gauge(stock / terms.stock_capacity)
        return f"{bar} {about}**{number(stock)}** of {number(terms.stock_capacity)}\n{gate}"


def _word_given(announced: float | None, intends: float | None) -> str:
    words = [
        *([] if announced is None else [f"said {number(announced)}"]),
        *([] if intends is None else [f"will take {number(intends)}"]),
    ]
    return f"*{', '.join(words)}*" if words else ""
