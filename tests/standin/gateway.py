"""The gateway: sessions by shard, with sequence numbers and replay on RESUME."""

import asyncio
import json
import secrets
from collections import Counter, deque
from contextlib import suppress

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
GUILD_MESSAGES = 1 << 9
REPLAYABLE_EVENTS = 20_000
_ENDS_THE_SESSION = (1000, 1001)


class Session:
    def __init__(self, token, shard, intents):
        self.id, self.token, self.shard, self.intents = secrets.token_hex(8), token, shard, intents
        self.sequence = 0
        self.sent = deque(maxlen=REPLAYABLE_EVENTS)
        self.line = None

    def covers(self, guild):
        number, count = self.shard
        return guild.token == self.token and (int(guild.id) >> 22) % count == number

    def dispatch(self, name, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.sent.append(frame)
        if self.line:
            self.line.frames.put_nowait(frame)


class Line:
    """One connection. A session outlives it."""

    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.frames = asyncio.Queue()
        self.session = None

    def say(self, op, data=None):
        self.frames.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.frames.get())


class Gateway:
    def __init__(self, world, tokens):
        self.url = None
        self.shards = 1
        """How many `/gateway/bot` recommends."""
        self.heartbeat_seconds = 41.25
        self.identifies = Counter()
        """By token."""
        self.resumes = 0
        self.heartbeats = 0
        self.intents = None
        """Those of the latest IDENTIFY."""
        self.close_codes = []
        self._world, self._tokens = world, tokens
        self._sessions = {}

    def dispatch(self, guild, name, data):
        for session in self._sessions.values():
            wanted = session.intents & GUILD_MESSAGES or not name.startswith("MESSAGE_")
            if wanted and session.covers(guild):
                session.dispatch(name, data)

    def reaches(self, guild):
        return any(each.line and each.covers(guild) for each in self._sessions.values())

    def drop(self, *, resumable=True):
        """Cut every connection without a word."""
        for session in self._sessions.values():
            if session.line:
                session.line.transport.abort()
                session.line = None
        if not resumable:
            self._sessions.clear()

    def ask_to_reconnect(self):
        for session in self._sessions.values():
            if session.line:
                session.line.say(RECONNECT)

    async def connect(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        line = Line(socket, request.transport)
        line.say(HELLO, {"heartbeat_interval": int(self.heartbeat_seconds * 1000)})
        writer = asyncio.create_task(line.write())
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                await self._hear(line, frame.json())
            if frame.type is WSMsgType.CLOSE:
                self.close_codes.append(frame.data)
                if line.session and frame.data in _ENDS_THE_SESSION:
                    self._sessions.pop(line.session.id, None)
        finally:
            writer.cancel()
            if line.session and line.session.line is line:
                line.session.line = None
        return socket

    async def _hear(self, line, sent):
        op, data = sent["op"], sent["d"]
        if op == HEARTBEAT:
            self.heartbeats += 1
            line.say(ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] not in self._tokens:
            await line.socket.close(code=4004)
        elif op == IDENTIFY:
            self._identify(line, data)
        elif op == RESUME:
            self._resume(line, data)

    def _identify(self, line, data):
        session = Session(data["token"], tuple(data.get("shard", (0, 1))), data["intents"])
        self.identifies[session.token] += 1
        self.intents = session.intents
        self._sessions = {
            each.id: each
            for each in self._sessions.values()
            if each.line or each.token != session.token or each.shard != session.shard
        } | {session.id: session}
        session.line, line.session = line, session
        guilds = [each for each in self._world.guilds.values() if session.covers(each)]
        ready = {
            "v": 10,
            "user": self._world.bot,
            "application": {"id": self._world.bot["id"], "flags": self._world.flags},
            "guilds": [{"id": each.id, "unavailable": True} for each in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": session.shard,
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.whole() | {"unavailable": False})

    def _resume(self, line, data):
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else 0
        if session is None or not 0 <= missed <= len(session.sent):
            line.say(INVALID, False)
            return
        self.resumes += 1
        session.line, line.session = line, session
        for frame in list(session.sent)[len(session.sent) - missed :]:
            line.frames.put_nowait(frame)
        session.dispatch("RESUMED", {})
