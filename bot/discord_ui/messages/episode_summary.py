"""A finished episode as one message: scores, the report's best lines, a chart and the replay."""

import asyncio
import json
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from bot.discord_ui.gateway.base_client import BaseClient
from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.render import Painter, Post
from bot.games import presenter_for
from bot.replay.highlights import Highlight, highlights
from bot.replay.page import replay_page
from bot.replay.pictures import chart_png, film_gif
from bot.replay.report import report_of
from bot.services import episodes, league_rounds
from bot.services.values import StoredEpisode
from engine.events import Json

log = logging.getLogger(__name__)

HIGHLIGHTS = 3
CHART_WAIT_SECONDS = 12
MOST_FILE_BYTES = 10 * 2**20
MOST_FILM_BYTES = 4_000_000

# One thread, or each of many endings would take its turn with the interpreter before any answer.
_REPORTER = ThreadPoolExecutor(1, "reporter")


@dataclass(frozen=True, slots=True)
class Summary:
    stored: StoredEpisode
    replay: Json
    painter: Painter
    link: str | None
    best: Sequence[Highlight]
    chart: bytes | None
    film: bytes | None
    page: bytes
    is_void: bool

    @classmethod
    async def of(
        cls, client: BaseClient, stored: StoredEpisode, *, filmed: bool = True
    ) -> "Summary":
        """A busy bot goes without the film, and then without the chart too."""
        services, portraits = client.services, client.portraits
        replay, episode = await episodes.replay(services, stored), stored.setup.id
        link = services.public_link(f"/replays/{episode}")
        loop, queue, film = asyncio.get_running_loop(), client.picture_queue, None
        report = await loop.run_in_executor(_REPORTER, report_of, replay)
        # Asked first, since the queue rests after the chart.
        has_time = queue.is_idle and not client.rate_limiter.is_used_up
        chart = await queue.draw(lambda: chart_png(replay), CHART_WAIT_SECONDS)
        if filmed and has_time and services.settings.films:
            film = await queue.draw(lambda: _film(replay, report), CHART_WAIT_SECONDS)

        is_void = await league_rounds.is_void(services, stored)

        def draw() -> "Summary":
            page = replay_page(replay, url=link or "", report=report, chart=lambda _: chart)
            return cls(
                stored,
                replay,
                Painter(episode, stored.names, portraits),
                link,
                best=highlights(replay, report)[:HIGHLIGHTS],
                chart=chart,
                film=film,
                page=page.encode(),
                is_void=is_void,
            )

        return await loop.run_in_executor(_REPORTER, draw)

    def post(self, file_stem: str, title_suffix: str = "") -> Post:
        stored = self.stored
        card = presenter_for(stored.setup.variant.game(stored.names)).ending(self.replay)
        lines = [
            f"• {line.text}" + (f" *“{as_text(line.quote, 160)}”*" if line.quote else "")
            for line in self.best
        ]
        card = replace(
            card, title=card.title + title_suffix, sections={"The report": lines} if lines else {}
        )
        is_unrated = not (stored.rated or stored.setup.is_practice)
        unrated = "The models ran short of time or could not play, so this episode is unrated."
        if self.is_void:
            unrated = "Its round was voided, so this episode is unrated."
        elif stored.friendly:
            unrated = (
                f"-# A friendly: standings count only tables of {stored.setup.variant.dials.seats} "
                "where no member has two seats."
            )
        post = replace(
            self.painter.post(card, closing=unrated if is_unrated else ""),
            content=f"🎞️ Watch the replay: {self.link}" if self.link else "",
            files=_if_it_fits(f"{file_stem}.html", self.page)
            | _if_it_fits("film.gif", self.film, MOST_FILM_BYTES),
        )
        return self.with_chart(post)

    async def post_with_record(self, file_stem: str) -> Post:
        """As `post`, with the replay's JSON too."""
        record = await asyncio.to_thread(json.dumps, self.replay, ensure_ascii=False)
        post, file = self.post(file_stem), _if_it_fits(f"{file_stem}.replay.json", record.encode())
        return replace(post, files={**post.files, **file})

    def with_chart(self, post: Post) -> Post:
        return post.illustrated("chart.png", self.chart) if self.chart else post


def _film(replay: Json, report: Json) -> bytes:
    """The ending must be posted even if its film cannot be drawn."""
    try:
        return film_gif(replay, report)
    except Exception:
        log.exception("A film could not be drawn")
        return b""


def _if_it_fits(name: str, data: bytes | None, most: int = MOST_FILE_BYTES) -> dict[str, bytes]:
    return {name: data} if data and len(data) <= most else {}
