"""One quick GET."""

import asyncio
from urllib.parse import urlsplit

import httpx

from bot import findings
from engine.events import Json
from souls.response import parse_body

_MOST_BYTES = 20_000_000


class Unanswered(Exception):
    """Says why in a few words, which quote no address or header."""


async def fetch(url: str, key: str | None = None) -> tuple[int, Json]:
    """The status, and the body if it is a JSON object."""
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    local, content = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1"), bytearray()
    try:
        async with (
            asyncio.timeout(findings.PATIENCE_SECONDS),
            httpx.AsyncClient(headers=headers, timeout=None, trust_env=not local) as client,
            client.stream("GET", url) as response,
        ):
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > _MOST_BYTES:
                    raise Unanswered("its answer is too large")
    except TimeoutError:
        raise Unanswered(f"no answer in {findings.PATIENCE_SECONDS:g} s") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, ImportError) as error:
        distrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
        reason = "its certificate is not trusted" if distrusted else type(error).__name__
        raise Unanswered(reason) from None
    return response.status_code, parse_body(bytes(content))
