"""Whether a token may be used, given what has become of the member who answers for it."""

from bot.services import Services
from bot.store import episodes
from bot.store.tokens import Bearer
from engine import Refusal

_WHY = {
    "banned": "You are banned from this Discord server's games. Its moderators can lift that.",
    "timed out": "You are timed out in the Discord server. You can play again when that ends.",
    "gone": "You are no longer in the Discord server. Join it again to play.",
}


class Unconfirmed(Refusal):
    """The same request may work in a moment."""


async def why_barred(services: Services, bearer: Bearer) -> str | None:
    """A seat link is as good as the opener of its room. Its guest is not told their business."""
    if not bearer.guild.isdecimal():
        return None
    if bearer.episode is None:
        status = await _status(services, bearer.guild, bearer.user)
        return _WHY.get(status)
    room = services.host.find(bearer.episode) or await episodes.load(services.db, bearer.episode)
    if await _status(services, bearer.guild, room.setup.opener or "") in _WHY:
        return "Whoever made this link cannot play here now, so it does not work."
    return None


async def _status(services: Services, guild: str, user: str) -> str:
    if services.bans.is_banned(guild, user):
        return "banned"
    has_discord = services.membership.lookup or services.settings.discord_token
    # The operator's own tokens have names, and belong to no member.
    if not (has_discord and user.isdecimal()):
        return "member"
    if (status := await services.membership.status(guild, user)) is None:
        raise Unconfirmed("Discord cannot be reached to check who may play. Try again shortly.")
    return status
