"""Reports, and what moderators do about people."""

from datetime import timedelta

import discord
import httpx

from bot.discord_ui.commands import mod
from bot.discord_ui.publishing.report_publisher import CHANNEL
from bot.store import reports, tokens
from bot.store.tokens import Bearer
from bot.village.membership import FRESH_SECONDS
from bot.web.site import web_site
from tests.support.discord_world import discord_world, posted, press, said, text_of, upload
from tests.support.model_server import ModelServer
from tests.support.web_world import Client

INSULT = "You all stink of old bait."
HIDDEN = discord.PermissionOverwrite(view_channel=False)


def labels(message):
    return [item.label for row in message.components for item in row.children]


def public_text(lake):
    return "\n".join(map(text_of, lake.public_messages()))


async def report(member, channel, note="", **options):
    form = await member.slash(channel, "report", **options)
    return said(await member.submit_modal(form, {"note": note}))


async def all_rows(world):
    db = world.services.db
    tables = await db.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
    return str([[tuple(row) for row in await db.rows(f"SELECT * FROM {t}")] for (t,) in tables])


async def test_a_troll_is_reported_and_dealt_with_from_the_card_and_never_unmasked(world):
    ann, troll, moderator = world.member("ann"), world.member("troll"), world.moderator()
    lake = await world.start(troll, ann, variant=world.variant("brief", "quick-lake", seats=3))
    name = lake.name(troll)
    await troll.slash(lake.channel, "say", text=INSULT)
    await ann.slash(lake.channel, "pass")
    await lake.wait_until(lambda: (name, INSULT) in lake.speeches())
    (speech,) = (each for each in lake.public_messages() if each.content == INSULT)
    (thread,) = (each for each in lake.channel.threads if each.id == speech.channel.id)

    form = await ann.context_menu(thread, "Report", speech)
    await world.restart()
    answer = await ann.submit_modal(form, {"note": f"They wrote {INSULT} @everyone"})
    assert "The moderators have your report" in said(answer)
    desk = world.guild.channels[CHANNEL]
    sees = world.env.bot.get_channel(desk.id).permissions_for
    roles = {role.name: sees(role).view_channel for role in world.env.bot.guilds[0].roles}
    assert (roles["Mods"], roles["@everyone"]) == (True, False)
    (card,) = posted(desk)
    assert f"{name} said\n> {INSULT}" in text_of(card)
    assert not card.flags.silent
    assert labels(card) == ["Strike", "Mute", "Kick", "Ban", "Dismiss", "Go to the lake"]
    form = await ann.context_menu(thread, "Report", speech)
    assert "already" in said(await ann.submit_modal(form, {}))

    answers = []
    for label in ("Mute", "Strike", "Ban"):
        await world.restart()
        answers.append(said(await moderator.click(posted(desk)[0], label=label)))
        if label == "Mute":
            refusal = said(await troll.slash(lake.channel, "say", text="And another thing."))
            assert "muted you" in refusal
            assert "> And another thing." in refusal
    (card,) = posted(desk)
    assert "Muted, struck, banned" in text_of(card)
    assert labels(card) == ["Go to the lake"]
    assert "stink" not in text_of(card) + await all_rows(world)
    assert f"has muted **{name}**" in public_text(lake)
    assert f"has taken **{name}** out" in public_text(lake)
    log = said(await moderator.slash(desk, "mod log"))
    assert f"<@{moderator.id}> banned whoever played **{name}**" in log
    assert f"<@{moderator.id}> muted **{name}**" in log
    assert str(troll.id) not in "".join([*answers, log, text_of(card), public_text(lake)])
    assert said(await moderator.slash(desk, "mod reports")) == "No report is waiting."

    # Neither being forgotten nor a restart lifts it, and no answer says whom it holds against.
    await press(troll, await troll.slash(world.general, "village forget"), "Forget me")
    await world.restart()
    assert "has banned you" in said(await troll.slash(world.general, "play"))
    assert str(troll.id) not in await all_rows(world)
    assert "free to play" in said(await moderator.slash(desk, "mod unban member", member=ann))
    (ban,) = await moderator.autocomplete(desk, "mod unban fisher", "ban", "")
    assert ban["name"] == f"{name}, 1 Jan (No. {ban['value']})"
    assert "lifted" in said(await moderator.slash(desk, "mod unban fisher", ban=name.lower()))
    assert "has banned you" not in said(await troll.slash(world.general, "play"))


async def test_every_kind_of_fisher_gets_the_same_answers_and_bad_input_changes_nothing(tmp_path):
    with ModelServer() as server:
        async with discord_world(tmp_path, llm_base_url=server.url) as world:
            ann, bo, moderator = world.member("ann"), world.member("bo"), world.moderator()
            lake = await world.open(ann, variant="quiet-lake", seats=4, pace="slow")
            assert "Speeches go to the provider" in text_of(posted(lake.channel)[0])
            assert "started" in said(await moderator.slash(lake.channel, "mod mute", fisher="Asha"))
            await bo.slash(lake.channel, "lake add", soul="steady")
            await ann.slash(lake.channel, "lake start")
            assert "Speeches go to the provider" in text_of(posted(lake.channel)[0])
            assert "model provider" in said(await bo.slash(lake.channel, "privacy"))
            names, occupants = lake.table.game.names, lake.table.occupants
            assert len({(each.is_person, each.uses_model) for each in occupants}) == 3

            for command in mod.group.walk_commands():
                if isinstance(command, discord.app_commands.Command):
                    needed = (each.name for each in command.parameters if each.required)
                    options = {name: bo if name == "member" else names[0] for name in needed}
                    refusal = await ann.slash(lake.channel, command.qualified_name, **options)
                    assert "for moderators" in said(refusal)
            for command, options, reason in (
                ("mod mute", {"fisher": "Nemo"}, "Nobody here is called"),
                ("mod kick", {"fisher": "Nemo"}, "Nobody here is called"),
                ("mod ban fisher", {"fisher": "Nemo"}, "Nobody here is called"),
                ("mod unmute", {"fisher": names[0]}, "is not muted"),
                ("mod ban member", {"member": moderator}, "is a moderator"),
                ("mod unban member", {"member": bo}, "is not banned"),
                ("mod unban fisher", {"ban": "12"}, "No banned fisher"),
                ("mod unban fisher", {"ban": "9" * 5000}, "No banned fisher"),
                ("report", {"fisher": "Nemo"}, "Nobody here is called"),
                ("mod log", {}, "Nothing has been logged"),
            ):
                assert reason in said(await moderator.slash(lake.channel, command, **options))

            answers = set()
            for name in names:
                told = []
                for command in ("mute", "mute", "unmute", "kick", "kick", *["ban fisher"] * 2):
                    told.append(await moderator.slash(lake.channel, f"mod {command}", fisher=name))
                    if (name, command) == (lake.name(ann), "kick"):
                        assert not (await ann.slash(lake.channel, "status")).response.components
                        assert "cannot abort" in said(await ann.slash(lake.channel, "lake abort"))
                answers.add("\n".join(map(said, told)).replace(name, "NAME"))
            assert len(answers) == 1
            assert "page: 2" in said(await moderator.slash(lake.channel, "mod log"))
            assert "No. 1 " in said(await moderator.slash(lake.channel, "mod log", page=2))


async def test_a_permission_in_some_other_channel_makes_nobody_a_moderator(world):
    ann, host = world.member("ann"), world.member("host")
    own = discord.PermissionOverwrite(manage_channels=True)
    den = world.guild.create_text_channel("den", overwrites={host: own})
    assert "for moderators" in said(await host.slash(den, "mod ban member", member=ann))
    assert "nothing to a model provider" in said(await host.slash(den, "privacy"))


async def test_a_report_is_never_lost_or_shown_to_members(world):
    ann, admin, everybody = world.member("ann"), world.admin(), world.guild.default_role
    assert "everybody can see" in said(
        await admin.slash(world.general, "admin reports", channel=world.general)
    )
    await world.revoke("administrator", "manage_channels")
    assert "could not post it" in await report(ann, world.general, "A soul has a vile name.")
    assert "vile name" in said(await admin.slash(world.general, "mod reports"))

    allowed = discord.PermissionOverwrite(view_channel=True)
    overwrites = {everybody: HIDDEN, world.guild.me: allowed, admin: allowed}
    desk = world.guild.create_text_channel("desk", overwrites=overwrites)
    await world.env.settle()
    assert f"<#{desk.id}>" in said(await admin.slash(world.general, "admin reports", channel=desk))
    (card,) = posted(desk)
    assert "vile name" in text_of(card)
    assert labels(card) == ["Dismiss"]
    await admin.click(card, label="Dismiss")
    assert "Dismissed" in text_of(posted(desk)[0])

    assert "Say what happened" in await report(ann, world.general, "\u200b ")
    world.env.backend.edit_channel(desk.id, {"overwrites": []})
    await world.env.settle()
    answers = [await report(ann, world.general, f"Secret {n}.") for n in range(5)]
    assert ["could not post it" in each for each in answers] == [True] * 4 + [False]
    assert "many reports" in answers[-1]
    assert "> Secret 4." in answers[-1]
    assert len(posted(desk)) == 1

    # An old card that can no longer be edited holds up no new report.
    await world.services.db.commit(reports.add_outcome(1, "dismissed"))
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    other = world.guild.create_text_channel("other", overwrites=overwrites)
    await world.env.settle()
    await admin.slash(world.general, "admin reports", channel=other)
    assert len(posted(other)) == 4


async def test_a_whisper_can_be_reported_only_by_its_reader(world):
    ann, bo, troll = world.member("ann"), world.member("bo"), world.member("troll")
    variant = world.variant("brief", "commons", seats=3)
    lake = await world.start(ann, bo, troll, variant=variant)
    name = lake.name(troll)
    await troll.slash(lake.channel, "whisper", to=lake.name(ann), text=INSULT)
    for member in (ann, bo, troll):
        await member.slash(lake.channel, "harvest", amount=1)
    await lake.reach("Turn 2")

    assert "stink" not in str((await bo.slash(lake.channel, "report", fisher=name)).modal)
    form = await ann.slash(lake.channel, "report")
    (option,) = form.modal["components"][0]["component"]["options"]
    await ann.submit_modal(form, {"words": [option["value"]]})
    (card,) = posted(world.guild.channels[CHANNEL])
    assert f"{name} whispered\n> {INSULT}" in text_of(card)
    assert lake.name(ann) not in text_of(card)


async def test_a_banned_departed_or_timed_out_member_is_kept_out_with_their_tokens(tmp_path):
    async with discord_world(tmp_path, port=0) as world:
        ann, troll, moderator = world.member("ann"), world.member("troll"), world.moderator()
        lake = await world.start(ann, troll, variant="quiet-lake", pace="slow")
        lobby = await world.open(ann)
        await troll.slash(lobby.channel, "lake join")
        await troll.slash(lobby.channel, "lake add", soul="steady")
        services, guild = world.services, str(world.guild.id)
        async with web_site(services) as site, httpx.AsyncClient(base_url=site.address) as http:
            agent = Client(http, await tokens.issue(services.db, Bearer(guild, str(troll.id))))
            room = await agent.open(mode="online", kind="person")
            guest = Client(http, (await agent.ok("POST", f"{room}/invitations"))["token"])

            async def answers():
                await world.env.advance_time(FRESH_SECONDS)
                sent = [await each.send("GET", "/api/rooms") for each in (agent, guest)]
                assert sent[0].status_code == sent[1].status_code
                return sent[0].status_code, sent[0].json().get("error")

            member = world.env.backend.get_member(world.guild.id, troll.id)
            member.timed_out_until = (world.env.now() + timedelta(seconds=90)).isoformat()
            assert await answers() == (
                403,
                "You are timed out in the Discord server. You can play again when that ends.",
            )
            assert await answers() == (200, None)

            before = public_text(lake)
            await moderator.slash(world.general, "mod ban member", member=troll, reason="spam")
            assert "banned" in (await answers())[1]
            assert public_text(lake) == before
            assert [each.user for each in services.host.find(lobby.id).occupants] == [str(ann.id)]
            assert lake.table.presence(lake.seat(troll)) == "left"
            for refused in (
                await troll.slash(lake.channel, "fish", effort=100),
                await troll.click(posted(lobby.channel)[0], label="Join"),
                await troll.slash(world.general, "league enter"),
                await troll.slash(world.general, "agent token"),
                await upload(troll, world.general, "sly.md"),
            ):
                assert "has banned you" in said(refused)
            again = await moderator.slash(world.general, "mod ban member", member=troll)
            assert "banned already" in said(again)
            log = said(await moderator.slash(world.general, "mod log"))
            assert f"<@{moderator.id}> banned <@{troll.id}> for spam" in log

            await moderator.slash(world.general, "mod unban member", member=troll)
            assert await answers() == (200, None)
            assert "You have a seat" in said(await troll.slash(lobby.channel, "lake join"))
            world.env.bot.lakes.go_offline(0)
            assert await answers() == (200, None)
            world.env.bot.lakes.go_online(0)
            world.guild.remove_member(troll)
            assert "no longer in the Discord server" in (await answers())[1]
            world.env.bot.lakes.go_offline(0)
            stranger = Client(http, await tokens.issue(services.db, Bearer(guild, str(ann.id))))
            assert (await stranger.send("GET", "/api/rooms")).status_code == 503


async def test_a_card_leads_to_its_lake_and_a_strike_from_one_tells_of_a_repeat(world):
    ann, troll, moderator = world.member("ann"), world.member("troll"), world.moderator()
    lake = await world.start(troll, ann, seats=2)
    for member in (ann, troll):
        await member.slash(lake.channel, "say", text=INSULT)
    await lake.wait_until(lambda: len(lake.speeches()) == 2)
    await report(ann, lake.channel, "Somebody is stalling.")
    form = await ann.slash(lake.channel, "report", fisher=lake.name(troll))
    (option,) = form.modal["components"][0]["component"]["options"]
    await ann.submit_modal(form, {"words": [option["value"]]})

    vague, pointed = posted(world.guild.channels[CHANNEL])
    assert "names no fisher" in text_of(vague)
    assert labels(vague) == ["Dismiss", "Go to the lake"]
    answer = said(await moderator.click(pointed, label="Strike"))
    assert f"**{lake.name(ann)}** said the same" in answer
