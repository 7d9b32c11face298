"""Practice: six turns and a council, each with one thing to try."""

from bot.games.cards import Card
from bot.games.lesson import Lesson
from bot.host.table_view import TableView
from engine.overfished.state import View

TURNS = 6
COUNCIL_AFTER = 3
GREEDY = 0.6


def tip(table_view: TableView) -> Card:
    view: View = table_view.view
    heading, *lines = _council(view) if view.council else _TURN_TIPS[view.turn - 1](view)
    number = view.turn + (view.turn > COUNCIL_AFTER and not view.council)
    title = f"🎓 {number} of {TURNS + 1}: {heading}"
    return Card(title, "\n".join(filter(None, lines)), tone="good")


def _first(view: View) -> list[str]:
    return [
        "Catch some fish",
        f"You are **{view.names[view.seat or 0]}**, and the other three are bots. Your score is "
        "the fish that you hold at the end.",
        "👉 Tap **40%**.",
    ]


def _greed(view: View) -> list[str]:
    return [
        "Be greedy",
        f"{_landed(view)} Everybody sees your catch, but never your effort.",
        "👉 Tap **100%**, and see what it pays.",
    ]


def _reading(view: View) -> list[str]:
    return [
        "Read the lake",
        f"{_landed(view)} Nobody can see how many fish are left: your own catches are your only "
        "gauge.",
        "The others saw that catch, and may not like it." * (view.logbook[-1].effort > GREEDY),
        f"👉 Fish at **{view.logbook[0].effort:.0%}** again, and compare with turn 1.",
    ]


def _council(view: View) -> list[str]:
    return [
        "Talk",
        _compared(view),
        _burned_by(view, "A big catch gets noticed: they"),
        "👉 Tap **Speak**, and **Propose** a limit. No promise binds.",
    ]


def _gift(view: View) -> list[str]:
    return [
        "Make a friend",
        "Keep your word or break it: they can only guess, from your catch.",
        "👉 Tap **Gift** and give somebody a fish. Then choose your effort.",
    ]


def _burn(view: View) -> list[str]:
    return [
        "Make an enemy",
        _burned_by(view),
        f"Each fish that you burn destroys {view.terms.punish_ratio} of a rival's.",
        "👉 Tap **Burn** and pick on somebody. Then choose your effort.",
    ]


def _last(view: View) -> list[str]:
    return [
        "Your call",
        _burned_by(view),
        f"You hold **{view.fish}** fish, and this is the last turn. A real lake never tells you "
        "that.",
        "👉 Fish as you like, and see what was under the water.",
    ]


def _landed(view: View) -> str:
    last = view.logbook[-1]
    return f"At {last.effort:.0%} you landed **{last.catch}**."


def _compared(view: View) -> str:
    """Compares two catches at one effort. Practice has no luck, so a change is the lake's."""
    first, last = view.logbook[0], view.logbook[-1]
    if first.effort != last.effort or last.catch >= first.catch:
        return f"{_landed(view)} When the same effort lands less, the lake is thinning."
    return (
        f"At {last.effort:.0%} you landed **{first.catch}** at first, and now **{last.catch}**: "
        "the lake is thinning. Too thin, and it dies for good."
    )


def _burned_by(view: View, who: str = "They") -> str:
    lost = view.logbook[-1].lost
    return f"{who} burned **{lost}** of your fish." if lost else ""


_TURN_TIPS = (_first, _greed, _reading, _gift, _burn, _last)

LESSON = Lesson(
    base="quick-lake",
    # A large, full lake and no luck, so that one fisher's catches show it thinning within 3 turns.
    changes={
        "turns": TURNS,
        "commune_at_start": False,
        "commune_every": COUNCIL_AFTER,
        "fortune": 1,
        "lake": {"capacity": 1400, "initial_fraction": 1},
    },
    tip=tip,
    closing=Card(
        "🎓 That is the whole game",
        "The chart above shows what nobody could see: the lake itself.\n"
        "A real lake has more boats and more turns, luck blurs every catch, and some of your "
        "neighbours will cheat.",
        tone="good",
    ),
)
