"""Telling Discord's passing faults from its refusals."""

import aiohttp
import discord

FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Whatever a request can raise. A timeout is an OSError."""


def is_outage(error: BaseException) -> bool:
    """Whether the same request may well work in a moment."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, FAULTS)


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None
