"""Just enough of Discord's REST API and gateway, on loopback, for the real process to log in."""

import json
from contextlib import asynccontextmanager

from aiohttp import web

TOKEN = "good-token"
USER = {"id": "42", "username": "overfished", "discriminator": "0", "avatar": None, "bot": True}
MESSAGE_CONTENT_INTENT = 1 << 15
MESSAGE_CONTENT_FLAG = 1 << 19


def answer(body, status=200):
    # discord.py reads JSON only when the content type has no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class Door:
    def __init__(self, flags):
        self.flags = flags
        self.commands = []
        self.intents = None

    async def rest(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        match request.method, request.match_info["path"]:
            case "GET", "users/@me":
                return answer(USER)
            case "GET", "oauth2/applications/@me":
                public = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
                about = {"name": "overfished", "description": "", "icon": None, "owner": USER}
                return answer({"id": "42", "flags": self.flags, **public, **about})
            case "PUT", "applications/42/commands":
                self.commands = await request.json()
                return answer([])
        return answer({"message": "404: Not Found", "code": 0}, 404)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 2:
                self.intents = sent["d"]["intents"]
                ready = {
                    "user": USER,
                    "guilds": [],
                    "session_id": "s",
                    "resume_gateway_url": self.ws,
                }
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
        return socket


@asynccontextmanager
async def discord_door(flags=0):
    door, app = Door(flags), web.Application()
    app.add_routes([web.route("*", "/api/v10/{path:.*}", door.rest), web.get("/", door.gateway)])
    runner = web.AppRunner(app)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        address = f"127.0.0.1:{runner.addresses[0][1]}"
        door.api, door.ws = f"http://{address}/api/v10", f"ws://{address}"
        yield door
    finally:
        await runner.cleanup()
