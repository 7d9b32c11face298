"""A villager's story, as the sections of its page."""

from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.portraits import Portraits
from bot.discord_ui.messages.standings import amount
from bot.services.values import Dealings, Guesswork, Record
from bot.village.standings import label_of
from bot.village.stories import Chapter, Story
from engine.text import counted
from engine.variants import GAMES

SHOWN_VARIANTS = 5


def story_sections(story: Story, name: str, portraits: Portraits) -> dict[str, str]:
    chapters = {f"As {name}": story.lasting, "Under fresh names": story.fresh}
    sections = {
        f"{heading}: {counted(chapter.conduct.games, 'game')}": _chapter(chapter, portraits)
        for heading, chapter in chapters.items()
        if chapter
    }
    if story.guesswork and (guesses := _guesswork(story.guesswork)):
        sections["Who was human?"] = guesses
    return sections or {f"As {name}": "No game yet. Names last at a `village` lake."}


def _chapter(chapter: Chapter, portraits: Portraits) -> str:
    def named(dealings: Dealings) -> str:
        face = portraits.face(dealings.other.name) if chapter.lasting else ""
        return f"{face}**{as_text(label_of(dealings.other, lasting=chapter.lasting), 60)}**"

    did = chapter.conduct
    lines = [_record(each, did.games) for each in chapter.records[:SHOWN_VARIANTS]]
    if unshown := len(chapter.records[SHOWN_VARIANTS:]):
        lines.append(f"*and {counted(unshown, 'other variant')}*")
    if did.saved or did.lost:
        lines.append(f"🪷 Saved **{counted(did.saved, 'lake')}**, and lost {did.lost}")
    if made := did.kept + did.broken:
        lines.append(f"🤝 Kept **{did.kept} of {counted(made, 'promise')}**")
    spent = {
        f"gave away {did.given:,.0f} fish": did.given,
        f"spent {did.burned:,.0f} on burns": did.burned,
    }
    if ways := ", and ".join(filter(spent.get, spent)):
        lines.append(f"🐟 {ways.capitalize()}")
    if friend := chapter.friend:
        gifts = _both_ways(("given", friend.gave), ("received", friend.got))
        lines.append(f"🎁 Best friend: {named(friend)} ({gifts})")
    if rival := chapter.rival:
        burns = _both_ways(("dealt", rival.burned), ("suffered", rival.suffered))
        lines.append(f"🔥 Rival: {named(rival)} ({burns})")
    return "\n".join(lines)


def _record(record: Record, games_in_all: int) -> str:
    variant, friendlies = as_text(record.variant, 32), record.games - record.rated
    if record.points is None or record.score is None:
        return f"🎣 {variant}: {counted(friendlies, 'unrated game')}"
    unit = GAMES[record.game].score_unit
    score = f" ({amount(record.score)} {unit})" if unit else ""
    games = counted(record.rated, "rated game" if friendlies else "game")
    over = "" if record.rated == games_in_all else f" over {games}"
    return f"🏆 {variant}: **{record.points:z.0f} points**{score}{over}"


def _both_ways(*ways: tuple[str, float]) -> str:
    return ", ".join(f"{total:,.0f}\xa0{verb}" for verb, total in ways if total)


def _guesswork(did: Guesswork) -> str:
    lines = []
    if did.people:
        people = f"{did.people} {'person' if did.people == 1 else 'people'}"
        lines.append(f"🔎 Found **{did.found} of {people}**")
    if did.mistaken:
        lines.append(f"🤖 Took **{counted(did.mistaken, 'bot')}** for human")
    if did.judged:
        lines.append(f"🎭 Fooled **{did.fooled} of {counted(did.judged, 'guesser')}**")
    return "\n".join(lines)
