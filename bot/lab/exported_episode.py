"""One finished episode as an export may show it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from bot.games import game_of
from bot.host import notices
from bot.host.archive import replay_from
from bot.host.words import reworded, words_in
from bot.lab.measures import measures_by_seat
from bot.lab.withholding import Said, Withholding
from bot.store import episodes, guesses, journal, results, seasons, spending
from bot.store.database import Database
from bot.store.episodes import StoredEpisode
from bot.store.guesses import Guess, PlayerKind
from bot.store.seasons import Season
from bot.village.guessing import kind_of
from bot.village.standings import label_of
from engine.events import Event, Json

_Kinds = set[PlayerKind | None]
"""What has held a seat. None is somebody who has been forgotten."""


@dataclass(frozen=True, slots=True)
class Disclosure:
    """What the operator has asked for, beyond what is exported anyway."""

    words: bool = False
    unmask: bool = False


@dataclass(frozen=True, slots=True)
class ExportedEpisode:
    summary: Json
    """Its entry in episodes.json."""
    replay: Json
    decisions: Sequence[Json]
    is_masked: bool


async def exported(
    db: Database, episode: str, known: Mapping[int, Season], asked: Disclosure
) -> ExportedEpisode:
    stored, entries = await episodes.load(db, episode), await journal.entries(db, episode)
    events = [entry.event for entry in entries]
    is_masked = not (stored.setup.variant.dials.reveal_models or asked.unmask)
    kinds = [set(map(kind_of, held)) for held in await episodes.holders_by_seat(db, episode)]
    withholding = Withholding(
        (Said(each.seat, each.text) for each in words_in(episode, entries)),
        stored.names,
        [seat for seat, held in enumerate(kinds) if _is_withheld(held, is_masked, asked)],
        # Behind masks, a line that was spared would give a script away.
        [seat for seat, held in enumerate(kinds) if held == {"script"} and not is_masked],
    )
    replay = replay_from(stored, events)
    rows = game_of(replay).rows(replay)
    if withholding.is_needed:
        replay = replay_from(stored, [withholding.event(event) for event in events])
        # Promises are read from the words, so they could not be found again.
        replay["promises"] = withholding.promises(rows.promises)

    summary = await _summary(db, stored, known)
    guessed, measures = await guesses.made(db, episode), measures_by_seat(rows, stored.scores)
    called = await spending.models_called(db, episode)
    for seat, (row, occupant) in enumerate(zip(summary["seats"], stored.occupants, strict=True)):
        own = [guess for guess in guessed if guess.seat == seat]
        model = called.get(seat, occupant.soul.model) if occupant.soul else None
        row |= measures[seat] | _who({None} if is_masked else kinds[seat], model, own)
    decisions = [] if is_masked else _decisions(events, kinds, withholding)
    return ExportedEpisode(summary, replay, decisions, is_masked)


def league_of(season: Season | None) -> Json:
    return {"league": season and season.charter.name, "season": season and season.number}


def _is_withheld(held: _Kinds, is_masked: bool, asked: Disclosure) -> bool:
    """Behind masks all words go, since gaps in only the people's would show who they are."""
    return None in held or (not asked.words and (is_masked or "person" in held))


def _who(held: _Kinds, model: str | None, guessed: Sequence[Guess]) -> Json:
    if None in held:
        return dict.fromkeys(("kind", "model", "guesses", "taken_for_human"))
    is_mixed = len(held) > 1
    return {
        "kind": "mixed" if is_mixed else next(iter(held)),
        "model": None if is_mixed else model,
        "guesses": len(guessed),
        "taken_for_human": sum(guess.taken_for_person for guess in guessed),
    }


async def _summary(db: Database, stored: StoredEpisode, known: Mapping[int, Season]) -> Json:
    setup = stored.setup
    round_ = None if setup.round is None else await seasons.find_round(db, setup.round)
    players = {
        seat: label_of(villager, lasting=setup.has_lasting_names)
        for seat, villager in (await results.rated_seats(db, setup.id)).items()
    }
    return {
        "episode": setup.id,
        "ended_at": datetime.fromtimestamp(stored.ended_at or 0, UTC).isoformat("T", "seconds"),
        "game": setup.variant.game_type.name,
        "variant": setup.variant.name,
        **league_of(known.get(round_.season) if round_ else None),
        "round": round_ and round_.number,
        "rated": stored.rated,
        "version": stored.version,
        "seats": [
            {
                "seat": seat,
                "fisher": stored.names[seat],
                "player": players.get(seat),
                "policy": occupant.tag,
                "score": stored.scores[seat],
            }
            for seat, occupant in enumerate(stored.occupants)
        ],
    }


def _decisions(
    events: Iterable[Event], kinds: Sequence[_Kinds], withholding: Withholding
) -> list[Json]:
    """List what each seat sent in each step. A forgotten member's seat is left out."""

    def shown(seat: int, _: Json, text: str) -> str:
        return withholding.excerpt(seat, text)

    steps: dict[int, Json] = {}
    sent: dict[tuple[int, int], list[Json]] = {}
    for event in events:
        if event.kind == notices.BOARD:
            steps[event.data["step"]] = {key: event.data[key] for key in ("turn", "kind", "title")}
        elif event.kind == notices.ACTION and event.audience:
            seat = event.audience[0]
            if None not in kinds[seat]:
                actions = reworded(event.data["actions"], partial(shown, seat))
                sent.setdefault((event.data["step"], seat), []).extend(actions)
    return [
        {"step": step, **steps.get(step, {}), "seat": seat, "actions": actions}
        for (step, seat), actions in sorted(sent.items())
    ]
