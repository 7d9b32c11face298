"""The stand-in's HTTP side: each call meets the limits, then the faults, then its route."""

import json
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from engine.names import GIVEN_NAMES
from tests.standin.errors import Rejected
from tests.standin.faults import HANG_UP, Faults
from tests.standin.interactions import Interactions
from tests.standin.limits import Limited, Limits
from tests.standin.routes import ROUTES
from tests.standin.world import BOT, OTHER_TOKEN, TOKEN, World

MESSAGE_CONTENT_INTENT = 1 << 15
MESSAGE_CONTENT_FLAG = 1 << 19
_MOST_BYTES = 25 * 2**20
_FAULTY_WAIT_SECONDS = 0.3


@dataclass(slots=True)
class Call:
    route: str
    parts: Mapping[str, str]
    query: Mapping[str, str]
    token: str
    at: float
    body: object = None
    files: tuple = ()
    """Names and contents, while it is being answered."""
    status: int | None = None

    @property
    def is_for_an_interaction(self):
        return "interaction_id" in self.parts or self.parts.get("webhook_id") == BOT["id"]


class StandIn(World):
    """Use it as `async with StandIn() as discord`.

    With `portraits`, the application already has the fishers' emojis, as after a first start.
    """

    def __init__(self, *, limits=False, record=False, portraits=True, flags=0, keep_files=False):
        super().__init__(flags, keep_files)
        self.limits, self.faults = Limits(limits), Faults()
        self.interactions = Interactions(self)
        self.calls = [] if record else None
        self.routes = Counter()
        """Calls by route, other than those for interactions."""
        self.seconds = Counter()
        """The same calls, by the second in which they came."""
        self.limited = Counter()
        """429s by scope."""
        self.rejected = Counter()
        """Error codes by route and code. Code 0 is a route that the stand-in lacks."""
        for name in GIVEN_NAMES if portraits else ():
            self.add_emoji(f"fisher_{name.lower()}")

    async def __aenter__(self):
        app = web.Application(client_max_size=_MOST_BYTES)
        app.router.add_get("/", self.gateway.connect)
        for name in ROUTES:
            method, path = name.split()
            app.router.add_route(method, f"/api/v10{path}", partial(self._serve, name))
        app.router.add_route("*", "/{path:.+}", self._lack)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api = f"http://{address}/api/v10"
        self.ws = self.gateway.url = f"ws://{address}"
        return self

    async def __aexit__(self, *error):
        self.gateway.drop()
        await self._runner.cleanup()

    def add_emoji(self, name):
        return self.emojis.setdefault(name, {"id": self.new_id(), "name": name})

    async def _lack(self, request):
        self.rejected[f"{request.method} {request.path}", 0] += 1
        return _answer({"message": "404: Not Found", "code": 0}, 404)

    async def _serve(self, route, request):
        token = request.headers.get("Authorization", "").removeprefix("Bot ")
        call = Call(route, dict(request.match_info), request.query, token, time.time())
        if "webhook_token" in call.parts or "interaction_token" in call.parts:
            call.token = TOKEN
        elif token not in (TOKEN, OTHER_TOKEN):
            return _answer({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            call.body, call.files = await _read(request)
        except (ConnectionError, web.RequestPayloadError):
            return web.Response(status=400)
        if not call.is_for_an_interaction:
            self.routes[route] += 1
            self.seconds[int(call.at)] += 1
        body, call.status, headers = self._outcome(call)
        call.files = ()
        if self.calls is not None:
            self.calls.append(call)
        if call.status == HANG_UP and request.transport:
            request.transport.abort()
        return _answer(body, call.status or 500, headers)

    def _outcome(self, call):
        headers = {}
        try:
            if not call.is_for_an_interaction:
                webhook = self.webhooks.get(call.parts.get("webhook_id"), {})
                headers = self.limits.admit(call, webhook.get("channel_id"))
            fault = self.faults.draw(call)
            if fault and fault.status == 429:
                raise Limited("shared", _FAULTY_WAIT_SECONDS)
            body = ROUTES[call.route](self, call) if fault is None or fault.after else None
        except Limited as limited:
            self.limited[limited.scope] += 1
            return limited.body, 429, limited.headers
        except Rejected as rejected:
            self.rejected[call.route, rejected.body["code"]] += 1
            return rejected.body, rejected.status, headers
        if fault:
            return {"message": f"{fault.status}: Server Error", "code": 0}, fault.status, {}
        return body, 204 if body is None else 200, headers


async def _read(request):
    if request.content_type != "multipart/form-data":
        sent = await request.read()
        return json.loads(sent) if sent else None, ()
    body, files = {}, []
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files.append((part.filename, await part.read()))
    return body, tuple(files)


def _answer(body, status, headers=None):
    # discord.py reads JSON only with no charset, and takes a 429 without Via for a ban.
    headers = {"Via": "1.1 google", **(headers or {})}
    if body is None:
        return web.Response(status=status, headers=headers)
    content = json.dumps(body).encode()
    return web.Response(
        body=content, status=status, content_type="application/json", headers=headers
    )
