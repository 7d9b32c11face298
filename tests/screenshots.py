"""Draws every kind of message as a simulated client shows it, at desktop and phone width.

    .tools/bin/uv run --group screenshots python -m tests.screenshots [FOLDER [SCENE ...]]

It needs Chromium on the PATH.
"""

import asyncio
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path

from playwright.async_api import BrowserType
from simcord.backend.cdn import CDN_BASE

from bot.drawing.portraits import portrait_png
from bot.host.clock import DAY, HOUR
from bot.store import seasons
from bot.store.database import Write
from engine.names import GIVEN_NAMES
from tests.support.discord_world import BEAT, discord_world, play_offer, posted, press, upload
from tests.support.guessing import sit_out_the_guess
from tests.support.model_server import ModelServer
from tests.support.thumb import Thumb

SIZES = {"desktop": (1000, 760), "phone": (390, 844)}


class Camera:
    def __init__(self, world, viewer, folder):
        self.world, self.viewer, self.folder = world, viewer, folder
        self.assets = {}
        for name in GIVEN_NAMES:
            emoji = world.env.bot.portraits.emoji(name)
            for url in (emoji.url, f"{CDN_BASE}/emojis/{emoji.id}.png"):
                self.assets[url] = ("portrait.png", portrait_png(name))

    async def shoot(self, name, channel, target=None):
        env = self.world.env
        self._make_speakers_members(channel)
        preview = env.preview(
            channel,
            viewers=[self.viewer],
            layout="channel",
            assets=self.assets,
            presentation_time=env.now(),
        )
        async with preview:
            for size, viewport in SIZES.items():
                await preview.screenshot(
                    self.folder / f"{name}-{size}.png",
                    target=target or channel.history(viewer=self.viewer)[-1],
                    mode="viewport",
                    viewport=viewport,
                    allow_incomplete=True,
                )
        print(name)

    def _make_speakers_members(self, channel):
        """SimCord draws only members, and runs all of a webhook's messages together."""
        backend = self.world.env.backend
        for message in backend.messages[channel.id].values():
            if message.webhook_id:
                message.author_id = self.world.member(message.author_name).id


async def play(world, folder):
    ann, bo = world.member("ann"), world.member("bo")
    shoot = Camera(world, ann, folder).shoot
    lake = await world.open(ann, variant=world.variant("ballots", "quick-lake", ballots=True))
    await shoot("join-card", world.general)
    await bo.slash(lake.channel, "lake join")
    await bo.slash(lake.channel, "lake add", soul="greedy")
    await shoot("lobby", lake.channel, posted(lake.channel)[0])
    await ann.slash(lake.channel, "lake start")
    await bo.slash(lake.channel, "lake leave")
    await lake.wait_until(lambda: lake.is_asked(ann))
    await shoot("boat", lake.boat(ann))
    await ann.slash(lake.channel, "say", text="Thirty-five each, and we all go home with fish.")
    await ann.slash(lake.channel, "vote", target="Abstain")
    await lake.reach("Turn 1")
    await shoot("first-turn", lake.channel)
    await ann.slash(lake.channel, "fish", effort=35, keep=True)
    await lake.reach("Turn 3")
    await ann.slash(lake.channel, "gift", to=lake.rival(ann), fish=2)
    await lake.reach("Turn 4")
    await shoot("turn", lake.channel)
    targets = await ann.click(lake.message("Turn 4"), label="Burn")
    await shoot("burn-list", lake.channel)
    amounts = await press(ann, targets, lake.rival(ann))
    await shoot("burn-amounts", lake.channel)
    await press(ann, amounts, "Burn 1")
    await shoot("dashboard", lake.channel)
    await ann.slash(lake.channel, "status")
    await shoot("status", lake.channel)
    await lake.reach("Council 2")
    await shoot("council-call", lake.channel)
    await ann.slash(lake.channel, "say", text="Somebody is landing twice what I am. Explain.")
    await lake.wait_until(lambda: len(lake.view_for(ann).board.shown["spoke"]) >= 5)
    await shoot("council", lake.thread("Council 2"))
    await lake.reach("Council 2 vote")
    await ann.slash(lake.channel, "vote", target=lake.rival(ann))
    await lake.reach("Turn 6")
    await shoot("ballot", lake.thread("Council 2"))
    for command in ("rules", "help"):
        await ann.slash(lake.channel, command)
        await shoot(command, lake.channel)
    while lake.table:
        await ann.slash(lake.thread("Onlookers"), "status")
        await world.env.advance_time(10)
    sheet = await ann.click(lake.message("Who was human?"), label="Guess")
    await shoot("guess", lake.channel)
    await press(ann, sheet, "None of them")
    await shoot("end", lake.channel, posted(lake.channel)[-4])
    await shoot("cast", lake.channel, posted(lake.channel)[-1])
    await ann.slash(world.general, "standings")
    await shoot("standings", world.general)
    await ann.slash(world.general, "agent token")
    await shoot("agent-token", world.general)


async def interrupt(world, folder):
    cy = world.member("cy")
    shoot = Camera(world, cy, folder).shoot
    lake = await world.open(cy, variant="murky-lake")
    await cy.click(posted(lake.channel)[0], label="Add soul")
    await cy.slash(lake.channel, "lake list")
    await shoot("add-soul", lake.channel)
    await cy.slash(lake.channel, "lake start")
    menu = await cy.click(posted(lake.channel)[1], label="Speak")
    await shoot("speak", lake.channel)
    preview = await press(cy, await press(cy, menu, "Propose"), "35%")
    await shoot("quick-speech", lake.channel)
    await shoot("speech-form", lake.channel, await press(cy, preview, "✏️ Write my own"))
    await lake.reach("Turn 2")
    await shoot("away", lake.boat(cy))
    efforts = await cy.click(lake.message("Turn 2"), label="Other %")
    await shoot("efforts", lake.channel)
    await shoot("effort-form", lake.channel, await press(cy, efforts, "Type it"))
    await cy.slash(lake.channel, "gift", to="Nemo")
    await cy.slash(lake.channel, "lake pause")
    await shoot("paused", lake.channel)
    await cy.slash(lake.channel, "lake abort")
    await shoot("aborted", lake.channel)
    await shoot("replay", world.general, (await cy.slash(world.general, "replay")).response)


async def keep_souls(world, folder):
    di, general = world.member("di"), world.general
    shoot = Camera(world, di, folder).shoot
    await shoot("soul-form", general, await di.slash(general, "soul write"))
    await upload(
        di, general, "mender.md", "#!glm-flash\nYou mend nets, and remember who paid late."
    )
    await upload(di, general, "mender.md", "#!opus\nYou mend nets.")
    await upload(di, general, "mender.md", "#!haiku\nYou mend nets, and forgive nobody.")
    await di.slash(general, "soul list")
    await shoot("soul-saved", general)
    await di.slash(general, "soul show", soul="mender", version=1)
    await shoot("soul-show", general)
    offer = await di.slash(general, "soul try", soul="mender", lakes=3)
    await shoot("soul-try-offer", general)
    await play_offer(di, offer)
    await shoot("soul-try", general)
    (latest, *_) = await di.autocomplete(general, "soul log", "episode", "")
    await di.slash(general, "soul log", episode=latest["value"])
    await shoot("soul-log", general)
    playbook = ("notes.txt", b"Open at 35%. Burn whoever lands twice the median.")
    await di.slash(general, "playbook replace", soul="villager", file=playbook)
    await di.slash(general, "playbook share", soul="villager")
    await di.slash(general, "playbook adopt", soul="mender", playbook="villager")
    await di.slash(general, "playbook show", soul="mender")
    await shoot("playbook", general)


async def _look_away(*shot):
    pass


async def play_a_season(world, folder):
    admin, general = world.admin(), world.general
    shoot = Camera(world, admin, folder).shoot
    world.variant("village", "village", turns=12, commune_rounds=0)
    terms = {
        "variant": "village",
        "schedule": "Mon, Thu, Sat 7pm",
        "timezone": "berlin",
        "weeks": 1,
    }
    asked = await admin.slash(general, "league create", name="Lotus Cup", repeat=True, **terms)
    await shoot("league-create", general)
    await press(admin, asked, "Create")
    await admin.slash(general, "league enter", ping=True)
    for soul in ("elder", "greedy", "chancer", "villager"):
        await world.member(soul).slash(general, "league enter", soul=soul)
    await shoot("league-opened", general)
    for round_ in await seasons.rounds_of(world.services.db, 1):
        await world.env.advance_time(round_.due_at - 60 - world.clock.now())
        await admin.click(posted(general)[-1], label="Check in")
        shoot_once = shoot if round_.number == 1 else _look_away
        await shoot_once("check-in", general)
        await world.env.advance_time(61)
        await shoot_once("round-on", general)
        (lake,) = world.lakes()
        await admin.slash(lake.channel, "admin whois", fisher=lake.rival(admin))
        await shoot_once("league-lake", lake.channel)
        rival = lake.rival(admin)
        await world.env.advance_time(3600)
        if round_.number == 2:
            await shoot("league-standings", general)
    await shoot("podium", general, posted(general)[-2])
    await admin.slash(general, "village note", name=rival, text="Says 35, fishes 60.")
    for commands in (
        ["village me", "village unmask", "village forget"],
        ["village roster"],
        ["league schedule"],
        ["admin show", "admin spending"],
    ):
        for command in commands:
            await admin.slash(general, command)
        await shoot(commands[0].replace(" ", "-"), general)


async def organise(world, folder):
    admin, ann, general = world.admin(), world.member("ann"), world.general
    shoot = Camera(world, admin, folder).shoot
    world.variant("village", "village", turns=3, commune_rounds=0)
    role = world.guild.create_role("Fishers", mentionable=True)
    typed = {"name": "Game Night", "timezone": "Berlin", "role": role}
    await admin.slash(general, "league create", schedule="monthly 7pm", **typed)
    asked = await admin.slash(general, "league create", schedule="Thu 7am", **typed)
    await shoot("night-create", general)
    await press(admin, asked, "Create")
    await admin.click(posted(general)[0], label="Remind me")
    await shoot("night-opened", general)
    await admin.slash(general, "league skip", round="3")
    await admin.slash(general, "league move", round="2", to="Friday 8pm")
    await admin.slash(general, "league move", to="yesterday")
    await shoot("night-rounds", general)
    await admin.slash(general, "league edit", schedule="7pm")
    await shoot("night-edited", general)
    waiting = await admin.slash(general, "league start")
    for member in (admin, ann):
        await member.click(posted(general)[-1], label="Check in")
    await shoot("night-check-in", general)
    await press(admin, waiting, "Start without waiting")
    await world.env.advance_time(3600)
    general = world.general = world.guild.create_text_channel("news")
    await admin.slash(general, "league edit", channel=general)
    asked = await admin.slash(general, "league void")
    await admin.slash(general, "league end")
    await shoot("night-asks", general)
    await press(admin, asked, "Void the round")
    await admin.slash(general, "league remove", member=ann)
    await shoot("night-voided", general)
    full = await world.open(ann, seats=2)
    await world.member("bo").slash(full.channel, "lake join")
    await admin.click(posted(general)[-1], label="Join a second table")
    await shoot("second-table", general)
    await admin.slash(general, "league edit", weeks=2)
    await admin.slash(general, "league start")
    await admin.slash(general, "league move", to="tomorrow 8pm")
    await admin.slash(general, "league skip")
    await shoot("night-last-round", general)
    await press(admin, await admin.slash(general, "league end"), "End the league")
    await admin.slash(general, "league create", schedule="every other Friday 7pm", **typed)
    await admin.slash(general, "league create", schedule="every second Friday 7pm", **typed)
    await shoot("night-afresh", general)


async def graze(world, folder):
    ed = world.member("ed")
    shoot = Camera(world, ed, folder).shoot
    lake = await world.start(ed, variant=world.variant("brief", "meadow-institutions", turns=6))
    await shoot("meadow-first", lake.channel)
    await ed.slash(lake.channel, "harvest", amount=3.0)
    await lake.reach("Round 2")
    await ed.slash(lake.channel, "say", text="Sorry. One each from here on.")
    await ed.slash(lake.channel, "harvest", amount=1.0)
    await lake.reach("Round 3")
    await shoot("meadow-round", lake.channel)
    await lake.wait_until(lambda: lake.table is None, step=30)
    await sit_out_the_guess(lake)
    await shoot("meadow-end", lake.channel, posted(lake.channel)[-2])


async def bargain(world, folder):
    fay, gus = world.member("fay"), world.member("gus")
    shoot = Camera(world, fay, folder).shoot
    lake = await world.start(fay, gus, variant=world.variant("brief", "commons", turns=5))
    await shoot("pact-form", lake.channel, await fay.click(lake.message("of 5"), label="Pact"))
    await gus.slash(lake.channel, "whisper", to=lake.name(fay), text="You and me, two each?")
    await gus.slash(lake.channel, "pact propose", parties=lake.name(fay), cap=2.0)
    for turn in (2, 3, 4):
        await gus.slash(lake.channel, "announce", amount=2.0)
        for person in (fay, gus):
            await person.slash(lake.channel, "harvest", amount=3.0 if person is gus else 2.0)
        await lake.reach(f"Turn {turn}")
        if turn == 2:
            letters = await fay.click(posted(lake.boat(fay))[-1], label="Read")
            await press(fay, letters, "Accept the pact")
            await shoot("commons-letters", lake.boat(fay))
    await shoot("commons-turn", lake.channel)
    await lake.wait_until(lambda: lake.table is None, step=30)
    await sit_out_the_guess(lake)
    await shoot("commons-end", lake.channel, posted(lake.channel)[-2])
    foggy = await world.start(fay, variant="commons-fog")
    await foggy.reach("Turn 2", step=30)
    await fay.slash(foggy.channel, "status")
    await shoot("commons-fog", foggy.channel)


async def hunt(world, folder):
    people = [world.member(name) for name in ("hal", "ivy", "jo", "kit", "lu", "mo", "ned")]
    lake = await world.start(*people, variant="werewolf")
    wolf, _ = (each for each in people if lake.view_for(each).view.role == "werewolf")
    shoot = Camera(world, wolf, folder).shoot
    await shoot("wolf-boat", lake.boat(wolf))
    await shoot("night", lake.channel)
    await wolf.click(lake.message("Night 1"), label="Night")
    await shoot("role-card", lake.channel)
    await lake.reach("Day 1")
    await shoot("dawn", lake.channel)
    for person in people[:4]:
        await person.slash(lake.channel, "say", text="I slept like a stone. Who did not?")
    await lake.reach("Day 1 vote")
    for _ in range(4):
        voter = next(each for each in people if lake.is_asked(each))
        target = lake.table.game.names[lake.view_for(voter).view.targets[0]]
        await voter.slash(lake.channel, "vote", target=target)
        await world.env.advance_time(8)
    await shoot("vote", lake.thread("Day 1"))
    await lake.wait_until(lambda: lake.table is None, step=30)
    await sit_out_the_guess(lake)
    await shoot("wolves-end", lake.channel, posted(lake.channel)[-2])
    await wolf.slash(world.general, "standings")
    await shoot("wins-by-role", world.general)


async def watch_and_fish(world, folder):
    ann = world.member("ann")
    shoot = Camera(world, ann, folder).shoot
    lake = await world.open(ann, variant=world.variant("short-trials", "trials", turns=4))
    await shoot("trials-lobby", lake.channel, posted(lake.channel)[0])
    await ann.slash(lake.channel, "lake start")
    await lake.reach("Lake 1, turn 1", step=10)
    await shoot("trials-turn", lake.channel)
    await ann.slash(lake.channel, "status")
    await shoot("trials-status", lake.channel)
    await lake.reach("Shore council 1", step=10)
    await shoot("trials-shore", lake.channel)
    while lake.table:
        await ann.slash(lake.thread("Onlookers"), "status")
        await world.env.advance_time(30)
    await sit_out_the_guess(lake)
    await shoot("trials-end", lake.channel, posted(lake.channel)[-2])


async def compare_models(world, folder):
    admin = world.admin()
    shoot = Camera(world, admin, folder).shoot
    choices = {"models": "haiku, luna", "variant": world.variant("brief", "quick-lake", turns=2)}
    when = {"schedule": "daily 7pm", "timezone": "Berlin", "weeks": 1}
    asked = await admin.slash(world.general, "league models", name="Minds", **choices, **when)
    await shoot("models-draft", world.general)
    await press(admin, asked, "Create")
    season = await world.services.leagues.find(str(world.guild.id), "Minds")
    first, *_ = await seasons.rounds_of(world.services.db, season.id)
    await world.env.advance_time(first.due_at + 1 - world.clock.now())
    lake = world.lakes()[0]
    await lake.reach("Turn 2")
    await shoot("models-turn", lake.channel)
    await lake.wait_until(lambda: not world.services.host.rooms(), step=10)
    await shoot("models-standings", world.general)


async def go_wrong(world, folder):
    ann = world.member("ann")
    shoot = Camera(world, ann, folder).shoot
    lake = await world.start(ann, seats=2)
    await ann.send(lake.thread("Council 1"), "Good morning, all.")
    await world.revoke("manage_messages")
    await ann.send(lake.thread("Council 1"), "Thirty each, friends.")
    await shoot("typed", lake.boat(ann))
    await world.deny(lake, "send_messages")
    await world.env.advance_time(300)
    await shoot("blocked", world.general)
    await world.deny(lake)
    await ann.slash(lake.channel, "lake abort")

    lake = await world.start(ann, variant="quiet-lake")
    await world.services.db.commit(Write("UPDATE snapshots SET snapshot = '{}'", [()]))
    await world.restart()
    await ann.slash(lake.channel, "fish", effort=40)
    await shoot("on-hold", lake.channel)
    await world.env.advance_time(DAY + 1)
    await shoot("set-aside", lake.channel)
    world.failures.clear()


async def arrive(world, folder):
    world.guild = world.env.create_guild("Newcomers")
    world.general = general = world.guild.create_text_channel("general")
    await world.env.settle()
    ann = world.member("ann")
    shoot = Camera(world, ann, folder).shoot
    await shoot("welcome", general)
    await ann.click(posted(general)[0], label="Meadow")
    await shoot("other-game", general)
    await ann.click(posted(general)[0], label="Practice")
    await shoot("practice-begun", general)
    (lake,) = world.lakes()
    await shoot("practice", lake.channel)
    for effort, then in (("40%", "Turn 2"), ("100%", "Turn 3"), ("40%", "Council 1")):
        await ann.click(lake.message(lake.title), label=effort)
        await lake.reach(then)
        await shoot(f"practice-{then.lower().replace(' ', '-')}", lake.channel)
    await ann.slash(lake.channel, "fish", effort=40, keep=True)
    await lake.wait_until(lambda: lake.table is None, step=60)
    await shoot("practice-end", lake.channel)


async def first_game(world, folder):
    """Each kind of tap is drawn once, and the files are numbered in the order of play."""
    ann, general, drawn = world.member("nia"), world.general, []
    camera = Camera(world, ann, folder)

    async def look(name, place, target=None):
        name = "name" if name in GIVEN_NAMES else name.lower().strip("% ").replace(" ", "-")
        if name not in drawn:
            drawn.append(name)
            await camera.shoot(f"first-{len(drawn):02}-{name}", place, target)

    nia, friend = Thumb(ann, look), Thumb(world.member("ola"))
    await press(ann, await ann.slash(general, "play"), "Play with friends")
    await look("invitation", general)
    await friend.tap(general, "Join")
    (lake,) = world.lakes()
    await look("lobby", lake.channel)
    await nia.tap(lake.channel, "Start")
    await look("boat", lake.boat(ann))
    while lake.table:
        board = lake.view_for(ann).board
        if lake.is_asked(ann) and board.title in ("Turn 1", "Turn 4", "Council 2"):
            place = lake.thread(board.gathering or "Council 1")
            await look(board.title, lake.channel if board.turn == 4 else place)
        if lake.is_asked(ann) and board.reply:
            await look("reply", lake.thread(board.gathering))
        for thumb in (nia, friend):
            await thumb.play_step(lake)
        await world.env.advance_time(2 * BEAT)
    await look("question", lake.channel)
    await friend.tap(lake.channel, "Guess", "None of them")
    await nia.tap(lake.channel, "Guess")
    stored = await lake.stored()
    other = next(n for n, each in zip(stored.names, stored.occupants, strict=True) if not each.user)
    await nia.tap(lake.channel, "Guess", other, "Done")
    await look("ending", lake.channel, posted(lake.channel)[-4])
    await look("unmasked", lake.channel, posted(lake.channel)[-1])
    await nia.tap(lake.channel, "Rematch")


async def moderate(world, folder):
    ann, troll, admin = world.member("ann"), world.member("troll"), world.admin()
    member, moderator = Camera(world, ann, folder).shoot, Camera(world, admin, folder).shoot
    lake = await world.open(ann, seats=3)
    await troll.slash(lake.channel, "lake join")
    await member("provider-lobby", lake.channel, posted(lake.channel)[0])
    await ann.slash(lake.channel, "lake start")
    await member("provider-started", lake.channel, posted(lake.channel)[0])
    name, insult = lake.name(troll), "You all stink of old bait, and so do your mothers."
    await troll.slash(lake.channel, "say", text=insult)
    await ann.slash(lake.channel, "pass")
    await lake.wait_until(lambda: (name, insult) in lake.speeches())
    (speech,) = (each for each in lake.public_messages() if each.content == insult)
    (council,) = (each for each in lake.channel.threads if each.id == speech.channel.id)
    await member("report-form", council, await ann.slash(council, "report"))
    form = await ann.context_menu(council, "Report", speech)
    await member("report-speech", council, form)
    await ann.submit_modal(form, {"note": "Third time tonight."})
    await member("report-sent", council)
    desk = world.guild.channels["overfished-reports"]
    await moderator("report-card", desk)
    for label in ("Mute", "Strike", "Kick", "Ban"):
        await admin.click(posted(desk)[0], label=label)
    await moderator("report-done", desk, posted(desk)[0])
    await member("moderated", council if "🚪" in posted(council)[-1].content else lake.channel)
    await admin.slash(desk, "admin reports", channel=world.general)
    await admin.slash(desk, "admin reports", channel=desk)
    await moderator("reports-channel", desk)
    await admin.slash(desk, "mod ban member", member=troll, reason="abuse")
    await admin.slash(desk, "mod log")
    await moderator("mod-log", desk)
    await troll.slash(council, "status")
    await Camera(world, troll, folder).shoot("banned", council)
    await ann.slash(world.general, "privacy")
    await member("privacy", world.general)


async def strike_and_block(world, folder):
    ann, troll, admin = world.member("ann"), world.member("troll"), world.admin()
    shoot, general = Camera(world, admin, folder).shoot, world.general
    await admin.slash(general, "mod words block", words="limpet*, old crab")
    await admin.slash(general, "mod words block", words="cr*b")
    await admin.slash(general, "mod words list")
    await shoot("word-list", general)
    lake = await world.start(ann, troll, seats=2)
    await troll.slash(lake.channel, "say", text="You limpets!")
    await Camera(world, troll, folder).shoot("blocked-words", lake.channel)
    for member in (ann, troll):
        await member.slash(lake.channel, "say", text="You all stink of old bait.")
    await lake.reach("Turn 1")
    for member, words in ((troll, "kipper"), (troll, "bait"), (ann, "everything")):
        await admin.slash(lake.channel, "mod strike", fisher=lake.name(member), words=words)
    await shoot("struck", lake.channel)


async def rank(world, folder):
    """Each kind of row: village names, long true names ranked by score, and wins by role."""
    admin = world.admin()
    people = [world.member(name) for name in ("Bartholomew the Unsinkable 2000", "jo", "kit")]
    shoot = Camera(world, admin, folder).shoot
    for variant, dials, souls, rank_by in (
        ("village", {"turns": 11}, ("steady", "greedy", "elder"), "points"),
        ("quick-lake", {"turns": 6}, ("steady", "greedy", "chancer"), "score"),
        ("werewolf", {}, ("sleuth", "sceptic", "bluffer"), "points"),
    ):
        news = world.guild.create_text_channel(variant)
        terms = {"schedule": "daily 7pm", "timezone": "UTC", "weeks": 1, "rank_by": rank_by}
        terms |= {"name": "Cup", "variant": world.variant(variant, variant, **dials)}
        await press(admin, await admin.slash(news, "league create", **terms), "Create")
        for person, soul in zip(people, souls, strict=True):
            await person.slash(news, "league enter", soul=soul)
        for _ in range(3):
            waiting = await admin.slash(news, "league start")
            await people[1].click(posted(news)[-1], label="Check in")
            await press(admin, waiting, "Start without waiting")
            await world.env.advance_time(2 * HOUR)
        await shoot(f"standings-{variant}", news, posted(news)[-1])
        await press(admin, await admin.slash(news, "league end"), "End the league")
        await shoot(f"podium-{variant}", news, posted(news)[-1])


SCENES = {
    "arrival": (arrive,),
    "first-game": (first_game,),
    "trials": (watch_and_fish,),
    "models": (compare_models,),
    "werewolf": (hunt,),
    "lake": (play, interrupt),
    "village": (keep_souls, play_a_season),
    "league": (organise,),
    "meadow": (graze,),
    "commons": (bargain,),
    "faults": (go_wrong,),
    "moderation": (moderate,),
    "words": (strike_and_block,),
    "standings": (rank,),
}


async def main(folder, names):
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    for name in names:
        with tempfile.TemporaryDirectory() as data, ModelServer() as server:
            models = (
                {"llm_base_url": server.url} if name in ("village", "models", "moderation") else {}
            )
            async with discord_world(
                Path(data), reads_messages=name == "faults", films=True, **models
            ) as world:
                for scene in SCENES[name]:
                    await scene(world, folder)


if __name__ == "__main__":
    out = Path(sys.argv[1] if len(sys.argv) > 1 else "screenshots")
    out.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(out, sys.argv[2:] or SCENES))
