"""The model server's key, and its list of models."""

import re
from collections.abc import AsyncIterator, Set

from bot.doctor.fetching import Unanswered, fetch
from bot.findings import Finding
from bot.store.inspection import Contents
from bot.village.bylaws import usual_models
from engine.text import counted, shorten
from souls.models import ModelTable
from souls.request import Endpoint

_ROUTING = re.compile(r":(?:nitro|floor|exacto|online)(?=:|$)")
"""OpenRouter takes these after any slug, and does not list them."""


def slugs_needed(models: ModelTable, contents: Contents) -> set[str]:
    chosen = {slug for each in contents.chosen.values() for slug in each.models or ()}
    return usual_models(models) | chosen | contents.models


async def check_models(endpoint: Endpoint, slugs: Set[str]) -> AsyncIterator[Finding]:
    name = "OpenRouter" if endpoint.is_openrouter else endpoint.base_url
    cure = "Check that it is running, and OVERFISHED_LLM_BASE_URL, which often ends in /v1."
    if endpoint.is_openrouter:
        cure = "Check this machine's connection, and try again."
    try:
        if endpoint.is_openrouter:
            # Its list is public, and so says nothing of the key.
            yield await _openrouter_key(endpoint)
        status, body = await fetch(f"{endpoint.base_url}/models", endpoint.api_key)
    except Unanswered as reason:
        yield Finding("FAULT", "Models", f"{name} cannot be reached ({reason}). {cure}")
        return
    entries = body.get("data")
    if status in (401, 403):
        if not endpoint.is_openrouter:
            text = f"{name} refuses (HTTP {status}). Set OVERFISHED_LLM_API_KEY to its key."
            yield Finding("FAULT", "Model key", text)
        else:
            yield Finding("FAULT", "Models", f"Not listed (HTTP {status}). Mend the key first.")
    elif status != 200 or not isinstance(entries, list):
        yield Finding("FAULT", "Models", f"{name} gives no list of them (HTTP {status}). {cure}")
    else:
        if not endpoint.is_openrouter:
            sent = "with the key" if endpoint.api_key else "without a key"
            yield Finding("ok", "Model key", f"{name} lists its models {sent}.")
        listed = {str(each.get("id")) for each in entries if isinstance(each, dict)}
        yield _slugs(endpoint, {endpoint.model} if endpoint.model else slugs, listed)


async def _openrouter_key(endpoint: Endpoint) -> Finding:
    status, body = await fetch(f"{endpoint.base_url}/key", endpoint.api_key)
    key, keys = body.get("data"), "https://openrouter.ai/settings/keys"
    if status in (401, 403):
        text = f"OpenRouter refuses it. Make a new one at {keys}, for OPENROUTER_API_KEY."
        return Finding("FAULT", "Model key", text)
    if status != 200 or not isinstance(key, dict):
        text = f"OpenRouter cannot vouch for it (HTTP {status}). Try again later."
        return Finding("FAULT", "Model key", text)
    if key.get("is_management_key") or key.get("is_provisioning_key"):
        text = f"It manages keys, and cannot call models. Make an ordinary one at {keys}."
        return Finding("FAULT", "Model key", text)
    left = key.get("limit_remaining")
    if isinstance(left, int | float) and left <= 0:
        return Finding("FAULT", "Model key", f"Its limit is spent. Raise it at {keys}.")
    if key.get("is_free_tier"):
        text = "Its account has never bought credit, which paid models need. Buy some."
        return Finding("note", "Model key", text)
    limit = (
        f"${left:.2f} of its limit is left" if isinstance(left, int | float) else "it has no limit"
    )
    return Finding("ok", "Model key", f"OpenRouter takes it, and {limit}.")


def _slugs(endpoint: Endpoint, wanted: Set[str], listed: Set[str]) -> Finding:
    # Ollama lists "name" as "name:latest".
    offered = {*listed, *(each.removesuffix(":latest") for each in listed)}
    missing = sorted(slug for slug in wanted if not {slug, _ROUTING.sub("", slug)} & offered)
    if not missing:
        text = f"{counted(len(wanted), 'slug')} in use or allowed, and none is missing."
        return Finding("ok", "Models", text)
    lacks, has = f"Not offered: {', '.join(missing)}.", shorten(", ".join(sorted(listed)), 200)
    if endpoint.is_openrouter and not endpoint.model:
        cure = (
            "Point their aliases elsewhere in OVERFISHED_MODELS_FILE, or have them changed in the "
            "souls that name them and in /admin models."
        )
        return Finding("FAULT", "Models", f"{lacks} {cure}")
    cure = f"Set OVERFISHED_LLM_MODEL to one that is: {has or 'it lists none'}."
    return Finding("FAULT", "Models", f"{lacks} {cure}")
