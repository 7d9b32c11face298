"""Rate limits: a bucket for each route and channel, guild or webhook, and one for the whole bot."""

import time
from dataclasses import dataclass
from zlib import crc32

A_SECOND = 50
EXECUTE_WEBHOOK = "POST /webhooks/{webhook_id}/{webhook_token}"
_WEBHOOKS_OF_A_CHANNEL = (30, 60)
_USUAL = (50, 1)
_LIFTED = (100_000, 1)
# Requests and seconds. Discord does not document these; they are what bots have seen.
_ROUTES = {
    "POST /channels/{channel_id}/messages": (5, 5),
    "PATCH /channels/{channel_id}/messages/{message_id}": (5, 5),
    "DELETE /channels/{channel_id}/messages/{message_id}": (5, 1),
    "PATCH /channels/{channel_id}": (2, 600),
    EXECUTE_WEBHOOK: (5, 2),
}


class Limited(Exception):
    def __init__(self, scope, seconds, headers=None):
        super().__init__(scope)
        self.scope = scope
        everywhere = scope == "global"
        self.body = {
            "message": "You are being rate limited.",
            "retry_after": round(seconds + 0.001, 3),
            "global": everywhere,
        }
        self.headers = {
            **(headers or {}),
            **({"X-RateLimit-Global": "true"} if everywhere else {}),
            "X-RateLimit-Scope": scope,
            "Retry-After": str(int(seconds) + 1),
        }


@dataclass(slots=True)
class _Window:
    ends: float = 0
    left: int = 0


class Limits:
    def __init__(self, enforced):
        self.enforced = enforced
        self._windows = {}

    def admit(self, call, webhooks_channel=None):
        """The headers for its response. Raises `Limited`."""
        now = time.time()
        if self.enforced and not call.is_for_an_interaction:
            self._take(("global", call.token), (A_SECOND, 1), now, "global")
        limit = _ROUTES.get(call.route, _USUAL) if self.enforced else _LIFTED
        major = next(iter(call.parts.values()), None)
        window = self._window((call.route, major), limit, now)
        headers = {
            "X-RateLimit-Bucket": f"{crc32(call.route.encode()):08x}",
            "X-RateLimit-Limit": str(limit[0]),
            "X-RateLimit-Remaining": str(max(window.left - 1, 0)),
            "X-RateLimit-Reset": f"{window.ends:.3f}",
            "X-RateLimit-Reset-After": f"{window.ends - now + 0.001:.3f}",
        }
        if not window.left:
            raise Limited("user", window.ends - now, headers)
        if self.enforced and webhooks_channel and call.route == EXECUTE_WEBHOOK:
            self._take(("webhooks", webhooks_channel), _WEBHOOKS_OF_A_CHANNEL, now, "shared")
        window.left -= 1
        return headers

    def _take(self, key, limit, now, scope):
        window = self._window(key, limit, now)
        if not window.left:
            raise Limited(scope, window.ends - now)
        window.left -= 1

    def _window(self, key, limit, now):
        window = self._windows.setdefault((key, limit), _Window())
        if now >= window.ends:
            window.left, window.ends = limit[0], now + limit[1]
        return window
