"""Speeches, under the fisher's name and portrait."""

from contextlib import suppress

import discord

from bot.discord_ui.gateway.outages import FAULTS, Throttled
from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.render import Post
from bot.discord_ui.publishing.lake_poster import LakePoster
from bot.discord_ui.publishing.outbox import FILTERED

_WEBHOOK_IS_DEAD = {10015, 50027}
_UNPOSTABLE = {*FILTERED, 50006, 50035}
"""Besides filtered text, Discord refuses text that it finds empty or invalid."""
_PLACEHOLDER = "*This speech was blocked by the server's filters. It is in the replay.*"


class SpeechPoster:
    def __init__(self, poster: LakePoster) -> None:
        self._poster = poster
        self._webhooks_refused = self._awaits_an_answer = False

    async def post(self, key: str, place: int, seat: int, text: str) -> None:
        poster = self._poster
        signature = f"**{poster.episode.names[seat]}:** "

        async def send() -> int:
            try:
                return await self._send(key, place, seat, as_text(text))
            except discord.HTTPException as error:
                if error.code not in _UNPOSTABLE:
                    raise
                return await self._send(key, place, seat, _PLACEHOLDER)

        def recognise(message: discord.Message) -> bool:
            if message.webhook_id is not None:
                hook = poster.lake.webhook
                return hook is not None and message.webhook_id == hook[0]
            return message.author == poster.client.user and signature in message.content

        await poster.outbox.once(key, place, send, recognise)

    async def prepare(self) -> None:
        """Make the channel's webhook, if there is none and the bot may do so now."""
        if self._poster.lake.webhook is None and not self._webhooks_refused:
            try:
                await self._make_webhook()
            except Throttled:
                self._awaits_an_answer = False

    async def _make_webhook(self) -> None:
        poster = self._poster
        made, channel = None, await poster.channel()
        with poster.outbox.optional("portraits on its speeches"):
            # The last try may have made one, though its answer was lost.
            known = await channel.webhooks() if self._awaits_an_answer else []
            self._awaits_an_answer = True
            made = next((each for each in known if each.user == poster.client.user), None)
            made = made or await channel.create_webhook(name="Council")
        self._awaits_an_answer = False
        if made is None or made.token is None:
            self._webhooks_refused = True
        else:
            poster.lake.webhook = (made.id, made.token)
            await poster.save()

    async def _send(self, key: str, place: int, seat: int, content: str) -> int:
        poster, name = self._poster, self._poster.episode.names[seat]
        await self.prepare()
        if poster.lake.webhook is not None:
            with suppress(Throttled):
                if sent := await self._send_as(name, poster.lake.webhook, place, content):
                    return sent
        post = Post(f"{poster.painter.face(seat)}**{name}:** {content}")
        return await poster.outbox.send(key, place, post)

    async def _send_as(
        self, name: str, hook: tuple[int, str], place: int, content: str
    ) -> int | None:
        """Give None if an admin has moved the webhook to another channel."""
        poster = self._poster
        webhook = discord.Webhook.partial(*hook, client=poster.client)
        portrait = poster.portraits.emoji(name)
        missing = discord.utils.MISSING
        try:
            message = await webhook.send(
                content,
                username=name,
                avatar_url=portrait.url if portrait else missing,
                thread=missing if place == poster.lake.channel else discord.Object(place),
                allowed_mentions=discord.AllowedMentions.none(),
                suppress_embeds=True,
                silent=True,
                wait=True,
            )
        except discord.HTTPException as error:
            if error.code in _WEBHOOK_IS_DEAD:
                poster.lake.webhook = None
            raise
        if message.channel.id == place:
            return message.id
        # Left there, the speech would be missed here, and later struck as one that was deleted.
        poster.lake.webhook = None
        with suppress(*FAULTS):
            await message.delete()
        return None
