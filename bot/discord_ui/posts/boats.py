"""Each person's private thread: the only place where they are ever pinged."""

from dataclasses import replace

import discord

from bot.discord_ui.custom_ids import CustomId, Verb
from bot.discord_ui.escape import as_text
from bot.discord_ui.posts.stage import Stage
from bot.discord_ui.posts.steps import Steps
from bot.discord_ui.render import Post, button, link, timestamp
from bot.host.notices import Call
from engine.events import Json

_CALLS = {
    Call.FLOOR: "🎙️ the floor is yours.",
    Call.ROUND: "🏛️ **{title}** is open. Draft a speech, or pass.",
    Call.MOVE: "**{title}** is open.",
    Call.DEADLINE: "⏰ **{title}** is about to go on without you.",
}
_AWAY = (
    "💤 You missed two deadlines, so the table has stopped waiting for you and your seat plays "
    "itself. Any button or command here brings you back."
)


def boat_key(seat: int) -> str:
    return f"boat:{seat}"


class Boats:
    def __init__(self, stage: Stage, steps: Steps) -> None:
        self._stage = stage
        self._steps = steps

    async def launch(self) -> None:
        stage, painter = self._stage, self._stage.painter
        people = [seat for seat, sitter in enumerate(stage.episode.sitters) if sitter.is_person]
        # In seat order, the moment that a boat appears would hint at its seat.
        for seat in sorted(people, key=self._user):
            extra = [
                link("Go to the lake", stage.lake.guild, stage.lake.channel),
                button("Full rules", CustomId(Verb.RULES, stage.lake.episode)),
            ]
            closing = "This thread is your boat. I will call you here when you are needed."
            post = painter.post(stage.presenter.welcome(seat), closing=closing, extra=extra)
            if post.embed and (emoji := stage.portraits.emoji(painter.names[seat])):
                post.embed.set_thumbnail(url=emoji.url)
            user = self._user(seat)
            await self.tell(f"welcome:{seat}", seat, replace(post, content=f"<@{user}>", ping=user))

    async def call(self, key: str, seat: int, called: Json) -> None:
        stage, board, table = self._stage, self._steps.board, self._stage.table
        if table is None or board is None or table.step_number != called["step"]:
            return
        user, painter = self._user(seat), stage.painter
        lines = [
            f"<@{user}> {_CALLS[called['call']].format(title=board.title)}",
            f"-# Your time runs out {timestamp(table.deadline)}",
        ]
        if said := self._steps.last_speech:
            speaker = f"{painter.face(said['seat'])}**{painter.names[said['seat']]}:**"
            lines.append(f"> {speaker} {as_text(said['text'], 1500)}")
        go = link("Council" if board.gathering else "Lake", stage.lake.guild, self._steps.place)
        rows = painter.buttons(stage.presenter.open_step(board), board.step, [go])
        await self.tell(key, seat, Post("\n".join(lines), rows=rows, ping=user))

    async def tell_away(self, key: str, seat: int) -> None:
        back = button("I'm back", CustomId(Verb.STATUS, self._stage.lake.episode))
        await self.tell(key, seat, Post(_AWAY, rows=[[back]]))

    async def tell_owner(self, key: str, seat: int, message: str) -> None:
        sitters = self._stage.episode.sitters
        soul = sitters[seat].soul
        theirs = [
            other for other, sitter in enumerate(sitters) if sitter.user == sitters[seat].user
        ]
        boat = min(theirs, key=lambda other: not sitters[other].is_person)
        name = as_text(soul.name) if soul else ""
        await self.tell(
            key, boat, Post(f"⚠️ Your soul **{name}** is falling back. {as_text(message)}")
        )

    async def tell(self, key: str, seat: int, post: Post) -> None:
        with self._stage.optional("a message to a boat"):
            await self._stage.courier.post(key, await self._boat(seat), post)

    async def _boat(self, seat: int) -> int:
        async def build() -> int:
            thread = await (await self._stage.channel()).create_thread(
                name="your boat",
                type=discord.ChannelType.private_thread,
                invitable=False,
                auto_archive_duration=4320,
            )
            with self._stage.optional("a person in their boat"):
                await thread.add_user(discord.Object(self._user(seat)))
            return thread.id

        return await self._stage.courier.once(boat_key(seat), self._stage.lake.channel, build)

    def _user(self, seat: int) -> int:
        return int(self._stage.episode.sitters[seat].user or 0)
