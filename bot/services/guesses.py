"""The guess at who was human: each guesser's sheet while it is open, and then the scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import wrap

from bot.games.cards import Card, Control, Remark, Row, in_rows
from bot.host import notices
from bot.host.room import Conflict, seat_among
from bot.host.words import STRUCK, texts_in
from bot.services import Member, Services
from bot.store import episodes, guesses
from bot.store.episodes import StoredEpisode
from bot.store.guesses import Guess, Guesser
from bot.village.guessing import kind_of, people_among
from engine import Action, Event, Refusal
from engine.text import counted, one_line

QUESTION = "🎭 Who was human?"
DONE: Action = {"type": "done"}
QUOTE_CHARS = 70
NAMES_A_ROW = 4
_VERDICTS = {
    ("person", True): "✅ was a person",
    ("person", False): "🙈 was a person, and slipped past you",
    ("script", True): "❌ was a script",
    ("model", True): "❌ was a language model",
    ("agent", True): "❌ was somebody's program",
}


@dataclass(frozen=True, slots=True)
class Score:
    """How one member did. `judges` is how many others guessed at their seat."""

    user: str
    seat: int | None
    own: Sequence[Guess]
    fooled: int
    judges: int

    @property
    def found(self) -> int:
        return sum(each.is_right for each in self.own if each.kind == "person")

    @property
    def mistaken(self) -> int:
        """How many souls and agents they took for people."""
        return sum(each.taken_for_person for each in self.own if each.kind != "person")

    def __str__(self) -> str:
        people = sum(each.kind == "person" for each in self.own)
        wrong = f" ({self.mistaken} wrong)" if self.mistaken else ""
        parts = [
            f"found **{self.found} of {people}**{wrong}" if self.own else "",
            f"fooled **{self.fooled} of {self.judges}**" if self.judges else "",
        ]
        return ", ".join(filter(None, parts))


def scores_alone(ending: Card) -> Card:
    """Further figures, such as efforts, were hidden in play, and may tell a tap from a script."""
    rows = [replace(row, figures=row.figures[:1]) for row in ending.rows]
    return replace(ending, columns=ending.columns[:1], rows=rows)


def question(ending: Card) -> Card:
    """The public card. It has the ending's scores, so that nobody waits to learn who won."""
    scores = scores_alone(ending)
    return Card(
        QUESTION,
        f"**{ending.title}.** Before the masks come off: which of these were people? "
        "Onlookers may guess too.",
        scores.columns,
        scores.rows,
        ask="Press Guess, and tap their names",
        tone="council",
    )


async def is_open(services: Services, episode: str) -> bool:
    return await guesses.is_open(services.db, episode)


async def awaited(services: Services, episode: str) -> dict[int, str]:
    """The players who have yet to answer, by seat, in an order that says nothing of the seats."""
    return {
        each.seat: each.user
        for each in (await guesses.guessers(services.db, episode)).values()
        if each.seat is not None and each.awaited and not each.done
    }


async def lone_player(services: Services, stored: StoredEpisode) -> str | None:
    """The only person at the table, who has nothing to guess, if there was just one."""
    people = list(people_among(stored.occupants).values())
    # One who is awaited had company, who has since been forgotten.
    is_alone = len(people) == 1 and not await awaited(services, stored.setup.id)
    return people[0] if is_alone else None


async def sheet(member: Member, episode: str, action: Action) -> Card:
    """Take a tap on the member's sheet, if there is one, and give the sheet as it now stands.

    An action is `{"type": "mark" or "unmark", "seat": n}` or `DONE`. Once the guess
    has closed, the sheet shows how they did.
    """
    services, user = member.services, member.user
    stored = await episodes.find(services.db, episode)
    if stored is None or stored.setup.guild != member.guild:
        raise Refusal("That lake is no longer known.")
    seat = seat_among(stored.occupants, user, agent=False)
    is_alone = user == await lone_player(services, stored)
    if action and not is_alone:
        marks, done = _read(action, stored, seat)
        await services.db.commit(guesses.answer(episode, user, seat, marks, done=done))
        if done:
            services.guessing.look_again(episode)
    if not await guesses.is_open(services.db, episode):
        return _own_result(stored, await guesses.made(services.db, episode), user)
    if is_alone:
        lead = "You were the only person here, so this is for the onlookers. Will they spot you?"
        return Card(QUESTION, lead, tone="quiet")
    blank = Guesser(user, seat, awaited=False, marks=frozenset(), done=False)
    guesser = (await guesses.guessers(services.db, episode)).get(user, blank)
    if guesser.done:
        marked = ", ".join(f"**{stored.names[each]}**" for each in sorted(guesser.marks))
        lead = f"Your guess is in: {marked or '**nobody**'}. The answer comes when it closes."
        return Card(QUESTION, lead, tone="good")
    said = (await services.host.transcript(episode)).select(Event.is_for, None)
    return _open_sheet(stored.names, guesser, said)


async def outcome(services: Services, stored: StoredEpisode) -> tuple[Card, list[Score]] | None:
    """What each seat was and was taken for, and the scores, best first. None if nobody guessed."""
    if not (made := await guesses.made(services.db, stored.setup.id)):
        return None
    about = [[each for each in made if each.seat == seat] for seat in range(len(stored.names))]
    taken = [sum(each.taken_for_person for each in judged) for judged in about]
    kinds = [kind_of(each) or "gone" for each in stored.occupants]
    rows = [
        Row(
            seat,
            (kinds[seat], f"{taken[seat]}/{len(about[seat])}" if about[seat] else "–"),
            stressed=kinds[seat] == "person",
        )
        for seat in sorted(range(len(about)), key=lambda at: (kinds[at] != "person", -taken[at]))
    ]
    passed = {seat: count for seat, count in enumerate(taken) if count and kinds[seat] != "person"}
    most = max(passed.values(), default=0)
    best = ", ".join(f"**{stored.names[seat]}**" for seat in passed if passed[seat] == most)
    note = f"Best impostor: {best}, with {counted(most, 'vote')}." if most else ""
    card = Card(
        "🎭 The masks come off",
        columns=("played by", "votes for human"),
        rows=rows,
        notes=[note or "Only people were taken for human." * any(taken)],
        tone="council",
    )
    users = {each.user for each in made} | set(people_among(stored.occupants).values())
    scores = [_score(stored, made, user) for user in sorted(users)]
    ranked = sorted(scores, key=lambda each: (not each.own, each.mistaken - each.found))
    return card, [each for each in ranked if each.own or each.judges]


def _read(action: Action, stored: StoredEpisode, own: int | None) -> tuple[dict[int, bool], bool]:
    kind, seat = action.get("type"), action.get("seat")
    if kind == "done":
        return {}, True
    if kind not in ("mark", "unmark") or type(seat) is not int:
        raise Refusal("Mark or unmark a seat, or say that you are done.")
    if seat == own or not 0 <= seat < len(stored.names):
        raise Refusal("Mark one of the others at this table.")
    return {seat: kind == "mark"}, False


def _open_sheet(names: Sequence[str], guesser: Guesser, said: Sequence[Event]) -> Card:
    others, marks = [seat for seat in range(len(names)) if seat != guesser.seat], guesser.marks
    quotes = _longest_speeches(said)
    buttons = [
        Control(f"✓ {names[seat]}", {"type": "unmark", "seat": seat}, primary=True)
        if seat in marks
        else Control(names[seat], {"type": "mark", "seat": seat})
        for seat in others
    ]
    done = Control("Done" if marks else "None of them", DONE, primary=bool(marks))
    own = "" if guesser.seat is None else f"You were **{names[guesser.seat]}**. "
    return Card(
        QUESTION,
        f"{own}Tap everybody you take for a person, then **Done**.",
        remarks=[Remark(seat, quotes[seat]) for seat in others if seat in quotes],
        tone="council",
        controls=[*in_rows(buttons, NAMES_A_ROW), [done]],
    )


def _longest_speeches(events: Sequence[Event]) -> Mapping[int, str]:
    """Words are found by shape, since some games list them in a round's result."""
    said = texts_in([each.data for each in events if not each.kind.startswith(notices.PREFIX)])
    longest = {
        holder["seat"]: text
        for holder, text in sorted(said, key=lambda each: len(each[1]))
        if "seat" in holder and text != STRUCK
    }
    return {seat: _opening_words(text) for seat, text in longest.items()}


def _opening_words(text: str) -> str:
    lines = wrap(one_line(text), QUOTE_CHARS)
    return "".join(lines[:1]) + "…" * (len(lines) > 1)


def _score(stored: StoredEpisode, made: Sequence[Guess], user: str) -> Score:
    seat = seat_among(stored.occupants, user, agent=False)
    about = [each for each in made if each.seat == seat]
    own = [each for each in made if each.user == user]
    return Score(user, seat, own, sum(not each.is_right for each in about), len(about))


def _own_result(stored: StoredEpisode, made: Sequence[Guess], user: str) -> Card:
    score = _score(stored, made, user)
    if not (score.own or score.judges):
        raise Conflict("The guess has closed, and you made none.")
    rows = [
        Row(each.seat, note=_VERDICTS[each.kind, each.taken_for_person])
        for each in score.own
        if (each.kind, each.taken_for_person) in _VERDICTS
    ]
    notes = ["*You fooled whoever did not mark you.*"] if score.judges else []
    return Card("🎭 Your guess", f"You {score}.", rows=rows, notes=notes, tone="council")
