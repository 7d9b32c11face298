"""What Discord holds: guilds, channels and messages. Ids are strings, as they are on the wire."""

import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

import discord

from bot.discord_ui.permissions import NEEDED, WELCOME
from tests.standin.errors import Rejected
from tests.standin.gateway import Gateway

TOKEN = "good-token"
OTHER_TOKEN = "other-token"
"""For a second bot, which has guilds of its own."""
BOT = {"id": "42", "username": "overfished", "discriminator": "0", "avatar": None, "bot": True}
PERMISSIONS = str((NEEDED | WELCOME).value)
TEXT, CATEGORY, PUBLIC_THREAD, PRIVATE_THREAD = 0, 4, 11, 12
LONG_AGO = "2026-01-01T00:00:00+00:00"
NONCE_SECONDS = 180
_EPOCH = 1_420_070_400_000
_EDITABLE = ("content", "embeds", "components", "flags")


def member(user):
    standing = {"roles": [], "joined_at": LONG_AGO, "deaf": False, "mute": False, "flags": 0}
    return {"user": user, **standing}


def person(user):
    return {"id": user, "username": f"person{user}", "discriminator": "0", "avatar": None}


def made_at(snowflake):
    return ((int(snowflake) >> 22) + _EPOCH) / 1000


@dataclass(eq=False)
class Guild:
    id: str
    token: str | None
    """Of the bot that is in it."""
    general: "Channel" = None
    channels: dict = field(default_factory=dict)
    events: dict = field(default_factory=dict)
    permissions: str = PERMISSIONS

    def whole(self):
        places = [each for each in self.channels.values() if not each.state.get("archived")]
        return {
            "id": self.id,
            "name": f"Guild {self.id}",
            "owner_id": "1",
            "member_count": 1,
            "members": [member(BOT)],
            "roles": [{"id": self.id, "name": "@everyone", "permissions": self.permissions}],
            "channels": [each.data for each in places if not each.is_thread],
            "threads": [each.data for each in places if each.is_thread],
            "guild_scheduled_events": list(self.events.values()),
        }


@dataclass(eq=False)
class Channel:
    id: str
    guild: Guild
    data: dict
    parent: "Channel | None" = None
    """A thread's channel."""
    messages: dict = field(default_factory=dict)
    threads: list = field(default_factory=list)
    members: set = field(default_factory=set)
    nonces: dict = field(default_factory=dict)

    @property
    def is_thread(self):
        return self.parent is not None

    @property
    def is_private(self):
        return self.data["type"] == PRIVATE_THREAD

    @property
    def state(self):
        return self.data.get("thread_metadata", {})


class World:
    def __init__(self, flags=0, keep_files=False):
        self.bot, self.flags = BOT, flags
        self.gateway = Gateway(self, (TOKEN, OTHER_TOKEN))
        self.guilds, self.channels, self.webhooks, self.emojis = {}, {}, {}, {}
        self.commands = []
        self.files = {} if keep_files else None
        """Attachments' contents by id, if they are kept."""
        self.watchers = []
        """Each is called with the channel, the message, and whether it is new or edited."""
        self._last_id = 0

    def new_id(self):
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - _EPOCH) << 22)
        return str(self._last_id)

    def add_guild(self, token=TOKEN):
        guild = Guild(str((10**11 + len(self.guilds)) << 22), None)
        self.guilds[guild.id] = guild
        guild.general = self.add_channel(guild, {"name": "general"})
        guild.token = token
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.whole())
        return guild

    def remove_bot(self, guild):
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": guild.id})
        guild.token = None

    def add_channel(self, guild, body):
        places = [each for each in guild.channels.values() if not each.is_thread]
        if len(places) >= 500:
            raise Rejected(30013)
        category = str(body["parent_id"]) if body.get("parent_id") else None
        if category and Counter(each.data["parent_id"] for each in places)[category] >= 50:
            raise Rejected(50035)
        data = {"type": TEXT, "position": len(places), "permission_overwrites": [], **body}
        return self._place(guild, data | {"id": self.new_id(), "parent_id": category}, None)

    def add_thread(self, parent, body, message=None):
        if message in self.channels:
            raise Rejected(160004)
        state = {"archived": False, "locked": False, "archive_timestamp": LONG_AGO}
        data = {
            "id": message or self.new_id(),
            "type": PUBLIC_THREAD if message else body.get("type", PRIVATE_THREAD),
            "name": body["name"],
            "parent_id": parent.id,
            "owner_id": BOT["id"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state | {"auto_archive_duration": body["auto_archive_duration"]},
        }
        parent.threads.append(thread := self._place(parent.guild, data, parent))
        return thread

    def delete_channel(self, channel):
        """Or a thread."""
        for each in (channel, *channel.threads):
            del self.channels[each.id], channel.guild.channels[each.id]
        for webhook in self.webhooks_of(channel):
            self.delete_webhook(webhook)
        if channel.is_thread:
            channel.parent.threads.remove(channel)
        self.tell(channel, "DELETE")

    def archive(self, thread, *, archived=True, locked=False):
        thread.state.update(archived=archived, locked=locked)
        self.tell(thread, "UPDATE")

    def webhooks_of(self, channel):
        return [each for each in self.webhooks.values() if each["channel_id"] == channel.id]

    def delete_webhook(self, webhook):
        del self.webhooks[webhook["id"]]

    def compose(self, channel, body, files=(), author=BOT):
        """A message that is in no channel's history, as an ephemeral one never is."""
        message = {
            "id": self.new_id(),
            "type": 0,
            "channel_id": channel.id,
            "guild_id": channel.guild.id,
            "author": author,
            "timestamp": datetime.now(UTC).isoformat(),
            "edited_timestamp": None,
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            **{name: [] for name in ("mentions", "mention_roles", "attachments")},
            "content": "",
            "embeds": [],
            "components": [],
            "flags": 0,
        }
        self.rewrite(message, body, files)
        return message

    def post(self, channel, body, files=(), author=BOT, **extra):
        earlier = channel.messages.get(channel.nonces.get(body.get("nonce")))
        repeated = earlier and time.time() - made_at(earlier["id"]) < NONCE_SECONDS
        if repeated and body.get("enforce_nonce"):
            return earlier
        if channel.state.get("locked"):
            raise Rejected(160005)
        message = self.compose(channel, body, files, author) | extra
        if channel.state.get("archived"):
            self.archive(channel, archived=False)
        channel.messages[message["id"]] = message
        if "nonce" in body:
            channel.nonces[body["nonce"]] = message["id"]
        self._show(channel, message, new=True)
        return message

    def edit(self, channel, message, body, files=()):
        if channel.state.get("archived"):
            raise Rejected(50083)
        self.rewrite(message, body, files)
        message["edited_timestamp"] = datetime.now(UTC).isoformat()
        self._show(channel, message, new=False)
        return message

    def delete_message(self, channel, message):
        del channel.messages[message["id"]]
        gone = {"id": message["id"], "channel_id": channel.id, "guild_id": channel.guild.id}
        self.gateway.dispatch(channel.guild, "MESSAGE_DELETE", gone)

    def rewrite(self, message, body, files):
        blank = {"content": "", "flags": 0}
        after = message | {
            name: body[name] or blank.get(name, []) for name in _EDITABLE if name in body
        }
        if "attachments" in body:
            kept = {str(each["id"]) for each in body["attachments"]}
            after["attachments"] = [each for each in after["attachments"] if each["id"] in kept]
        after["attachments"] = [*after["attachments"], *(self._attach(*each) for each in files)]
        embedded = sum(len(discord.Embed.from_dict(each)) for each in after["embeds"])
        if len(after["content"]) > 2000 or embedded > 6000:
            raise Rejected(50035)
        if not any(after[name] for name in ("content", "embeds", "components", "attachments")):
            raise Rejected(50006)
        message.update(after)

    def tell(self, channel, happening):
        kind = "THREAD" if channel.is_thread else "CHANNEL"
        fresh = {"newly_created": True} if channel.is_thread and happening == "CREATE" else {}
        self.gateway.dispatch(channel.guild, f"{kind}_{happening}", channel.data | fresh)

    def _attach(self, name, content):
        attachment = self.new_id()
        if self.files is not None:
            self.files[attachment] = content
        url = f"https://cdn.invalid/{attachment}/{name}"
        size = len(content)
        return {"id": attachment, "filename": name, "size": size, "url": url, "proxy_url": url}

    def _place(self, guild, data, parent):
        channel = Channel(data["id"], guild, data | {"guild_id": guild.id}, parent)
        self.channels[channel.id] = guild.channels[channel.id] = channel
        self.tell(channel, "CREATE")
        return channel

    def _show(self, channel, message, *, new):
        self.gateway.dispatch(channel.guild, "MESSAGE_CREATE" if new else "MESSAGE_UPDATE", message)
        for watcher in self.watchers:
            watcher(channel, message, new)
