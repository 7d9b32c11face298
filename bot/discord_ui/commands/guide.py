"""Finding one's feet: `/status`, `/rules` and `/help`."""

from discord import app_commands

from bot.discord_ui.commands.village import note_line
from bot.discord_ui.render import Post, embed
from bot.discord_ui.visit import Commands, Interaction, Visit
from bot.games import presenter_for
from bot.host.table import Table
from bot.services import DEFAULT_VARIANT
from bot.store import villagers
from souls.briefings import rules_for

_GIST = (
    "You and a few other fishers share a lake. Some are people and some are language models, and "
    "all go by false names. Land as many fish as you can, without killing the lake."
)
_HELP = {
    "Start": "`/lake open` makes a channel with a lobby. Friends press **Join**, you press "
    "**Start**, and house souls fill the empty seats. `/lake list` shows what is on.",
    "Play": "Every move has a button, and only you see the answer.\n"
    "`/fish` how hard to fish this turn\n"
    "`/gift` give fish away\n"
    "`/burn` spend yours to hurt a rival\n"
    "`/say`, `/pass` in council, or before\n"
    "`/vote` where the council votes\n"
    "`/status` your name, fish and orders\n"
    "`/rules` the full rules of your lake",
    "Stay masked": "Speak with the button or `/say`. What you type into a channel has your own "
    "name on it.",
    "Called away?": "Your boat repeats your last effort. After two missed deadlines nobody waits "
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
    await visit.reply(
        visit.painter(room).post(
            card, step=outlook.board.step, deadline=outlook.deadline, closing="\n".join(notes)
        )
    )


async def show_rules(visit: Visit) -> None:
    room = visit.find_room()
    if isinstance(room, Table):
        variant = room.heading.variant
        sections = rules_for(room.game, room.outlook(await visit.show_up(room)).view)
    else:
        variant = room.heading.variant if room else visit.services.variants[DEFAULT_VARIANT].live()
        seats = room.heading.seats if room else variant.dials.seats
        sections = rules_for(variant.unnamed_game(seats), None)
    headed = {section.title: section.text for section in sections}
    await visit.reply(Post(embed=embed(f"The rules of {variant.name}", [], sections=headed)))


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
    await visit.reply(Post(embed=embed("🪷 How to play overfished", [_GIST], sections=_HELP)))


COMMANDS: Commands = (status, rules, help_)
