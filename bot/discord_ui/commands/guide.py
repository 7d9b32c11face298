"""Finding one's feet: `/status`, `/rules` and `/help`."""

from discord import app_commands

from bot.discord_ui.acting import show
from bot.discord_ui.commands.village import note_line
from bot.discord_ui.render import Post, embed
from bot.discord_ui.visit import Commands, Interaction, Visit
from bot.games import presenter_for
from bot.host.table import Table
from bot.services import DEFAULT_VARIANT
from bot.store import villagers
from engine.game import AnyGame
from souls.briefings import rules_for

_GIST = (
    "You and a few others share a table. Some are people and some are language models, and all go "
    "by false names."
)
_HELP = {
    "Start": "`/lake open` makes a channel with a lobby. Friends press **Join**, you press "
    "**Start**, and house souls fill the empty seats. `/lake list` shows what is on.",
    "Play": "Every move has a button, and only you see the answer.\n{moves}\n"
    "`/status` your name, score and orders\n"
    "`/rules` the full rules of your lake",
    "Stay masked": "Speak with the button or `/say`. What you type into a channel has your own "
    "name on it.",
    "Called away?": "Your seat plays itself. After two missed deadlines nobody waits "
    "for you, until you press any button.",
    "Come back": "`/village me` your lasting name\n"
    "`/league enter` play a season\n"
    "`/soul write` make a player of your own\n"
    "`/standings`, `/replay` how it has gone",
}


async def show_status(visit: Visit) -> None:
    room = visit.room()
    if not isinstance(room, Table):
        seated = room.seat_of(visit.user) is not None
        own = "You have one." if seated else "`/lake join` takes one."
        taken = f"{len(room.sitters)} of {room.heading.seats} seats are taken"
        await visit.reply(f"This lake has not started yet: {taken}. {own}")
        return
    seat = await visit.show_up(room)
    outlook = room.outlook(seat)
    notes = []
    if outlook.paused:
        notes.append("⏸️ The lake is paused.")
    elif outlook.waiting_for:
        notes.append(f"-# Waiting for {outlook.waiting_for} of {len(room.sitters)}.")
    if seat is not None and room.presence(seat) in ("left", "vacant"):
        notes.append("You left this lake. `/lake join` takes your seat back.")
    if room.heading.has_lasting_names:
        noted = await villagers.notes_by(visit.services.db, visit.guild, visit.user)
        notes += [note_line(name, noted[name], 120) for name in room.game.names if name in noted]
    card = presenter_for(room.game).status(outlook)
    step, closing = outlook.board.step, "\n".join(notes)
    await show(visit, room, card, step=step, deadline=outlook.deadline, closing=closing)


async def show_rules(visit: Visit) -> None:
    room, (variant, game) = visit.find_room(), _game_here(visit)
    view = room.outlook(await visit.show_up(room)).view if isinstance(room, Table) else None
    headed = {section.title: section.text for section in rules_for(game, view)}
    await visit.reply(Post(embed=embed(f"The rules of {variant}", [], sections=headed)))


def _game_here(visit: Visit) -> tuple[str, AnyGame]:
    """With its variant's name. Outside a lake, the usual one."""
    room = visit.find_room()
    variant = room.heading.variant if room else visit.services.variants[DEFAULT_VARIANT].live()
    if isinstance(room, Table):
        return variant.name, room.game
    return variant.name, variant.unnamed_game(room.heading.seats if room else variant.dials.seats)


@app_commands.command(description="Your name, fish and orders, and what is asked of you")
async def status(interaction: Interaction) -> None:
    await show_status(Visit(interaction))


@app_commands.command(description="The full rules, with this lake's numbers")
async def rules(interaction: Interaction) -> None:
    await show_rules(Visit(interaction))


@app_commands.command(name="help", description="How to play, in a minute")
async def help_(interaction: Interaction) -> None:
    visit = Visit(interaction)
    if isinstance(room := visit.find_room(), Table):
        await visit.show_up(room)
    _, game = _game_here(visit)
    presenter = presenter_for(game)
    moves = "\n".join(f"`/{name}` {help}" for name, help in presenter.moves().items())
    sections = {heading: text.format(moves=moves) for heading, text in _HELP.items()}
    title, gist = f"🪷 How to play {game.name.title()}", [_GIST, "\n".join(presenter.pitch())]
    await visit.reply(Post(embed=embed(title, gist, sections=sections)))


COMMANDS: Commands = (status, rules, help_)
