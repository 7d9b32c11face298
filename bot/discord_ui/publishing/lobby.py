"""The lobby's message, and the Join card where the lake was opened."""

from collections.abc import Sequence

import discord

from bot.discord_ui.messages.custom_ids import CustomId, Verb
from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.render import Item, Post, button, embed, link, outside_link, timestamp
from bot.discord_ui.publishing.lake_poster import LakePoster
from bot.host.clock import HOUR
from bot.host.lobby import Lobby
from bot.host.paces import PACES
from bot.services import invitations, lobbies, privacy
from bot.store.episodes import EpisodeSetup, Occupant

LOBBY = "lobby"
JOIN_CARD = "join card"


async def show_lobby(poster: LakePoster) -> None:
    lobby, lake = poster.room, poster.lake
    if not isinstance(lobby, Lobby):
        return
    title = await _title(poster)
    join = button("Join", CustomId(Verb.JOIN, lake.episode), discord.ButtonStyle.success)
    length, company = await invitations.describe(poster.services, lobby)
    facts = _facts(lobby.setup, length)
    by_itself = "once all who played are back, or " if lobby.setup.rematch_of else ""
    starting = (
        f"It begins {by_itself}when the opener presses **Start**. Otherwise this lobby closes "
        f"{timestamp(lobby.expires_at)}."
    )
    sections = {"This lake": f"{facts}\n{company}", "Ready?": starting}
    buttons = [
        join,
        button("Leave", CustomId(Verb.LEAVE, lake.episode)),
        button("Add soul", CustomId(Verb.LIST_SOULS, lake.episode)),
        button("Start", CustomId(Verb.START, lake.episode), discord.ButtonStyle.primary),
    ]
    post = Post(
        _roster(lobby.setup, lobby.occupants),
        embed(title, [_pitch(poster)], sections=sections),
        [buttons],
    )
    message = await poster.outbox.show(LOBBY, lake.channel, post)
    await poster.open_thread("onlookers", message, "Onlookers")
    taken = _seats_taken(lobby.setup, lobby.occupants)
    # A person can still take the seat of a soul.
    is_full = sum(not each.soul for each in lobby.occupants) >= lobby.setup.seats
    if is_full and lobbies.is_open_to_all(lobby.setup):
        join = second_table_button(lobby.setup)
    card = Post(
        embed=embed(
            f"{title} is open", [poster.presenter.pitch()[0], company, f"{taken}\n{facts}"]
        ),
        rows=[[join, link("Go to the lake", lake.guild, lake.channel)]],
    )
    if poster.outbox.result(JOIN_CARD):
        _edit_join_card_later(poster, card)
    else:
        with poster.outbox.optional("its Join card"):
            await poster.outbox.post(JOIN_CARD, lake.origin, card)


def second_table_button(full: EpisodeSetup) -> Item:
    another = CustomId(Verb.SECOND_TABLE, full.id)
    return button("Join a second table", another, discord.ButtonStyle.success)


async def close_lobby(poster: LakePoster, *, started: bool) -> None:
    """Close the lobby's messages, after which no public message says who is playing."""
    title, lake = await _title(poster), poster.lake
    state = "The lake has started" if started else "This lake was called off"
    live = poster.services.public_link(f"/lakes/{lake.episode}")
    painting = [outside_link("Live painting", live)] if live else []
    rules = [button("Full rules", CustomId(Verb.RULES, lake.episode)), *painting] if started else []
    setup = poster.episode.setup
    facts = _facts(setup, await _length_once_started(poster) if started else "")
    if started and (notice := privacy.notice(poster.services, setup)):
        facts += f"\n{notice} `/privacy` says more."
    post = Post(embed=embed(title, [_pitch(poster)], "quiet", {state: facts}), rows=[rules])
    # A lake that started at once has shown no lobby, and its players still need the rules.
    if setup.round is not None or (
        started and not setup.is_guided and not poster.outbox.result(LOBBY)
    ):
        await poster.outbox.show(LOBBY, lake.channel, post)
    else:
        await poster.outbox.edit(LOBBY, post)
    watch = [link("Watch", lake.guild, lake.channel), *painting] if started else []
    _edit_join_card_later(poster, Post(embed=embed(title, [f"{state}."], "quiet"), rows=[watch]))


def _edit_join_card_later(poster: LakePoster, card: Post) -> None:
    async def edit() -> None:
        with poster.outbox.optional("its Join card"):
            await poster.outbox.edit(JOIN_CARD, card)

    poster.deferred_edits[JOIN_CARD] = edit


async def _title(poster: LakePoster) -> str:
    return f"🪷 {as_text((await poster.channel()).name.replace('-', ' ').title(), 100)}"


def _pitch(poster: LakePoster) -> str:
    return "\n".join(poster.presenter.pitch())


def _facts(setup: EpisodeSetup, length: str = "") -> str:
    seconds = PACES[setup.pace].move_seconds
    per_move = f"{seconds / HOUR:g} h" if seconds >= HOUR else f"{seconds:g} s"
    facts = (f"**{as_text(setup.variant.name)}**", length, f"{per_move} a move")
    return " · ".join(filter(None, facts))


async def _length_once_started(poster: LakePoster) -> str:
    """A league's players see no lobby, so they are told here."""
    setup = poster.episode.setup
    if setup.round is None:
        return ""
    return await invitations.length_of_round(
        poster.services, setup.guild, setup.variant, setup.pace
    )


def _seats_taken(setup: EpisodeSetup, occupants: Sequence[Occupant]) -> str:
    kept = ", kept for invited players" if setup.invited else ""
    return f"**{len(occupants)} of {setup.seats} seats taken**{kept}"


def _roster(setup: EpisodeSetup, occupants: Sequence[Occupant]) -> str:
    """List who has joined. It goes outside the embed, where phones show mentions as names."""
    count = _seats_taken(setup, occupants)
    if setup.has_lasting_names:
        return count
    names = (f"{as_text(o.soul.name)} (a soul)" if o.soul else mention_of(o) for o in occupants)
    return "\n".join([count, ", ".join(names)]).strip()


def mention_of(occupant: Occupant) -> str:
    """Mention a person or their agent. A token from the command line has only a name."""
    if (user := occupant.user) is None:
        return "somebody who has gone"
    owner = f"<@{user}>" if user.isdecimal() else as_text(user.partition(":")[2], 32)
    return f"{owner}'s agent" if occupant.agent else owner
