"""Autocomplete. People can submit what it never offered, so handlers check again."""

from collections.abc import Mapping

from discord import app_commands

from bot.discord_ui.visit import Interaction, Visit
from engine.text import shorten
from souls.cast import blurbs

MOST_CHOICES = 25

Choices = list[app_commands.Choice[str]]


def matching(labels: Mapping[str, str], typed: str) -> Choices:
    """`labels` is by value."""
    wanted = typed.strip().casefold()
    found = [(value, label) for value, label in labels.items() if wanted in label.casefold()]
    found.sort(key=lambda each: not each[1].casefold().startswith(wanted))
    return [
        app_commands.Choice(name=shorten(label, 100), value=value)
        for value, label in found[:MOST_CHOICES]
    ]


async def seatable_souls(visit: Visit) -> dict[str, str]:
    """A line about each soul that the caller could seat here, their own first."""
    services, room = visit.services, visit.find_room()
    own = await services.library.owned_by(visit.guild, visit.user)
    souls = {
        name: (saved.soul, f"Yours: {services.bylaws.short_name(saved.soul.model)}")
        for name, saved in own.items()
    }
    for name, blurb in blurbs(room.heading.variant.game_type.name if room else None).items():
        souls.setdefault(name, (services.library.bundled(name), blurb))
    return {
        name: about
        for name, (soul, about) in souls.items()
        if services.casting.can_seat(visit.guild, soul, room.heading.variant if room else None)
    }


async def any_soul(interaction: Interaction, typed: str) -> Choices:
    souls = await seatable_souls(Visit(interaction))
    return matching({name: f"{name}: {about}" for name, about in souls.items()}, typed)


async def own_soul(interaction: Interaction, typed: str) -> Choices:
    visit = Visit(interaction)
    own = await visit.services.library.owned_by(visit.guild, visit.user)
    return matching({name: name for name in own}, typed)


async def variant(interaction: Interaction, typed: str) -> Choices:
    variants = interaction.client.services.variants
    return matching({name: f"{name}: {each.summary}" for name, each in variants.items()}, typed)


async def fisher(interaction: Interaction, typed: str) -> Choices:
    """Every name at this channel's lake."""
    return matching({name: name for name in await Visit(interaction).names()}, typed)
