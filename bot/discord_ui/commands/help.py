"""The commands that explain a game: `/status`, `/rules` and `/help`."""

from dataclasses import replace

from bot.discord_ui.commands import Commands, command
from bot.discord_ui.commands.village import note_line
from bot.discord_ui.interactions.click_handlers import on_click
from bot.discord_ui.interactions.context import Context
from bot.discord_ui.interactions.moves import show
from bot.discord_ui.messages.custom_ids import Verb
from bot.discord_ui.messages.play_card import MORE_HELP, play_button, practice_button, ways_to_play
from bot.discord_ui.messages.render import embed
from bot.games import presenter_for
from bot.host.moderation import Removed
from bot.host.table import Table
from bot.services import DEFAULT_VARIANT, moves, village
from engine.game import AnyGame
from souls.games import rules_for

_FIVE_THINGS = (
    "**1. Start** with the buttons below, or `/play`.",
    "**2. Aim.** {aim}",
    "**3. Move** with the buttons on the newest message. Only you see the answer.",
    "**4. Stay masked.** You have a false name, but what you type in a channel shows your own.",
    "**5. Lost?** `/status` shows who you are. If you are called away, your seat plays itself.",
)
_MORE = (
    "`/rules` the full rules\n"
    "`/lake open` choose a variant, a pace and guests\n"
    "`/league enter` play a season\n"
    "`/soul write` make a player of your own\n"
    "`/village me`, `/standings`, `/replay` how it has gone\n"
    "`/report` tell the moderators, and `/privacy` what is stored"
)

COMMANDS: Commands = []


@command(COMMANDS, "Your name, fish and orders, and what is asked of you")
async def status(context: Context) -> None:
    room = context.room()
    if not isinstance(room, Table):
        seated = room.seat_of(context.user) is not None
        own = "You have one." if seated else "`/lake join` takes one."
        taken = f"{len(room.occupants)} of {room.setup.seats} seats are taken"
        await context.reply(f"This lake has not started yet: {taken}. {own}")
        return
    seat = await moves.show_up(context, room)
    table_view = room.view_for(seat)
    notes = []
    if table_view.paused:
        notes.append("⏸️ The lake is paused.")
    elif table_view.waiting_for:
        notes.append(f"-# Waiting for {table_view.waiting_for} of {len(room.occupants)}.")
    if is_removed := room.has_removed(context.user):
        notes.append(str(Removed()))
    elif seat is not None and room.presence(seat) in ("left", "vacant"):
        notes.append("You left this lake. `/lake join` takes your seat back.")
    if room.setup.has_lasting_names:
        noted = await village.notes(context)
        notes += [note_line(name, noted[name], 120) for name in room.game.names if name in noted]
    card = presenter_for(room.game).status(table_view)
    if is_removed:
        card = replace(card, ask="", controls=())
    step, closing = table_view.board.step, "\n".join(notes)
    await show(context, room, card, step=step, deadline=table_view.deadline, closing=closing)


@command(COMMANDS, "The full rules, with this lake's numbers")
async def rules(context: Context) -> None:
    room, (variant, game), view = context.find_room(), _game_here(context), None
    if isinstance(room, Table):
        view = room.view_for(await moves.show_up(context, room)).view
    headed = {section.title: section.text for section in rules_for(game, view)}
    await context.reply(embed=embed(f"The rules of {variant}", [], sections=headed))


def _game_here(context: Context) -> tuple[str, AnyGame]:
    """This lake's variant name and game, or outside a lake those of the usual variant."""
    room = context.find_room()
    variant = room.setup.variant if room else context.services.variants[DEFAULT_VARIANT].live()
    if isinstance(room, Table):
        return variant.name, room.game
    return variant.name, variant.unnamed_game(room.setup.seats if room else variant.dials.seats)


@command(COMMANDS, "How to play, in a minute", name="help")
async def help_(context: Context) -> None:
    if isinstance(room := context.find_room(), Table):
        await moves.show_up(context, room)
    _, game = _game_here(context)
    presenter = presenter_for(game)
    aim, *pitch = presenter.pitch()
    five = "\n".join(_FIVE_THINGS).format(aim=aim.partition(" ")[2])
    typed = " ".join(f"`/{name}`" for name in (*presenter.moves(), "rules", "lake open"))
    sections = {"The game": "\n".join(pitch), "If you prefer typing": typed}
    now, _ = ways_to_play()
    await context.reply(
        embed=embed(f"🪷 How to play {game.name.title()}", [five], sections=sections),
        rows=[[practice_button(), now, play_button("More", MORE_HELP)]],
    )


async def more_help(context: Context) -> None:
    moves_here = presenter_for(_game_here(context)[1]).moves()
    listed = "\n".join(f"`/{name}` {help}" for name, help in moves_here.items())
    await context.reply(embed=embed("🪷 Commands", [], sections={"Moves": listed, "More": _MORE}))


on_click(Verb.RULES)(lambda context, _: rules(context))
on_click(Verb.STATUS)(lambda context, _: status(context))
