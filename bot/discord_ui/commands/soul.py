"""The `/soul` group: a member's own souls."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ui import Select, TextInput, View

from bot.discord_ui.commands import autocomplete, command, soul_episodes, soul_try
from bot.discord_ui.commands.playbook import playbook_file, suggest_games
from bot.discord_ui.hints import with_hint
from bot.discord_ui.interactions.click_handlers import Click, on_click
from bot.discord_ui.interactions.context import Context, shown
from bot.discord_ui.interactions.forms import modal_of
from bot.discord_ui.messages.custom_ids import CustomId, Verb
from bot.discord_ui.messages.escape import as_text, without_mentions
from bot.discord_ui.messages.render import button, embed, timestamp
from bot.services import souls
from bot.services.values import SoulVersion
from bot.village.soul_library import MOST_NAME_CHARS, soul_name
from engine import Refusal
from engine.text import counted
from souls.soul_file import MAX_SOUL_BYTES, Soul

FORM_CHARS = 4000
_ABOUT_MODELS = "Cheapest first. A script is free, and reads only lines such as effort: 35%"
_ONLY_SCRIPTS = "No language model plays here, so choose a script"
_PHILOSOPHY = (
    "Who it is and how it plays. It is told the rules after this",
    "You mend nets for a living, and remember who paid late.",
)
_SCRIPT_SETTINGS = ("Can stay empty. Some scripts, such as steady, read settings", "effort: 35%")
_NEXT_STEPS = (
    "\n`/soul try` plays it in private, `/lake add` seats it, and `/league enter` enters it."
)
_COMPARE = "\n`/soul try` shows whether it beats the version before."
_NAMES_ITS_MODEL = re.compile(r"[\s\u200b\ufeff]*(?:[`~]{3,}[\w-]*\s*)?#!")
_FILE_ENDING = re.compile(r"(?:[ _]\(\d+\))?(?:\.(?:md|markdown|txt|text|soul))*$", re.IGNORECASE)

group = app_commands.Group(name="soul", description="Write players of your own, and see them play")
for each in (*soul_try.COMMANDS, *soul_episodes.COMMANDS):
    group.add_command(each)


async def submit(context: Context, entered: Mapping[str, Any]) -> None:
    """A whole soul that is pasted into the form keeps its own model."""
    written = without_mentions(entered.get("philosophy") or "")
    text = written if _NAMES_ITS_MODEL.match(written) else f"#!{entered['model']}\n{written}"
    try:
        await _save(context, entered["name"], text)
    except Refusal as refusal:
        answer = f"{shown(refusal)} Nothing was changed, and what you wrote is attached."
        await context.reply(answer, files={"soul.md": text.encode(errors="replace")})


@on_click(Verb.RESTORE_SOUL, about_a_lake=False)
async def restore(context: Context, click: Click) -> None:
    subject = click.subject
    version, _, name = subject.partition("/")
    versions = await context.services.library.history(context.guild, context.user, name)
    await _save(context, name, _version_of(versions, int(version)).soul.text)


async def _save(context: Context, name: str, data: bytes | str) -> None:
    saved, is_new = await souls.save(context, name, data)
    which = f"**{as_text(saved.soul.name)}** ({_model_of(context, saved.soul)})"
    if why := souls.why_unplayable(context, saved.soul):
        next_step = f"\n⚠️ **It cannot play here.** {as_text(why)}"
    else:
        next_step = (_COMPARE if saved.version > 1 else _NEXT_STEPS) if is_new else ""
    if is_new:
        await context.reply(f"Saved {which} as version {saved.version}.{next_step}")
    else:
        await context.reply(f"{which} is unchanged, at version {saved.version}.{next_step}")


def model_list(context: Context, limit: int) -> str:
    server = context.services.server_settings
    names = ", ".join(map(server.short_name, server.allowed_models(context.guild)))
    return as_text(names, limit) or "none, only scripts"


def _model_of(context: Context, soul: Soul) -> str:
    return as_text(context.services.server_settings.short_name(soul.model), 80)


def _version_of(versions: list[SoulVersion], number: int | None) -> SoulVersion:
    for saved in versions:
        if number in (None, saved.version):
            return saved
    raise Refusal(f"Versions {versions[-1].version} to {versions[0].version} are kept.")


def _form(context: Context, name: str, soul: Soul | None, game: str) -> discord.ui.Modal:
    server = context.services.server_settings
    models = server.allowed_models(context.guild) if context.services.casting.client else []
    models.sort(key=lambda slug: server.models.price(slug).output)
    scripts = souls.scripts(context, game)
    slugs = [*([soul.model] if soul else []), *models, *scripts]
    options = [
        discord.SelectOption(
            label=server.short_name(slug)[:100],
            value=slug,
            description=scripts.get(slug),
            default=slug == slugs[0],
        )
        for slug in dict.fromkeys(slugs)
        if len(slug) <= 100
    ]
    about, example = _PHILOSOPHY if models else _SCRIPT_SETTINGS
    named = TextInput[View](custom_id="name", default=name or None, max_length=MOST_NAME_CHARS)
    model = Select[View](custom_id="model", options=options[: autocomplete.MOST_CHOICES])
    philosophy = TextInput[View](
        custom_id="philosophy",
        style=discord.TextStyle.paragraph,
        placeholder=example,
        default=(soul and soul.philosophy) or None,
        required=False,
        max_length=FORM_CHARS,
    )
    fields = [
        ("Name", None, named),
        ("Model", _ABOUT_MODELS if models else _ONLY_SCRIPTS, model),
        ("Philosophy", about, philosophy),
    ]
    return modal_of("Write a soul", CustomId(Verb.SAVE_SOUL), fields)


@command(group, "Save a soul from a text file. The same name makes a new version")
@app_commands.describe(
    file="Line 1 is #! and a model; the rest is its philosophy", name="The file's name by default"
)
async def upload(context: Context, file: discord.Attachment, name: str = "") -> None:
    await context.defer()
    try:
        if not name and file.filename.lower().endswith(".py"):
            raise Refusal(
                "The bot runs no uploaded code. A soul is a text file, which `/soul write` starts "
                "for you. A Python agent plays from your own computer, with `overfished agent`."
            )
        data = await context.read_upload(file, MAX_SOUL_BYTES)
        await _save(context, name or _FILE_ENDING.sub("", file.filename, count=1), data)
    except Refusal as refusal:
        raise Refusal(f"{with_hint(refusal)} Nothing was changed.") from None


@command(group, "Write a soul, or edit one of yours, in a form")
@app_commands.describe(
    soul="One of yours to edit, a bundled one to start from, or a new name",
    game="Whose scripts to offer; this lake's game, or the usual one, by default",
)
@app_commands.autocomplete(soul=autocomplete.any_soul, game=suggest_games)
async def write(context: Context, soul: str = "", game: str = "") -> None:
    if not game and (room := context.find_room()):
        game = room.setup.variant.game_type.name
    name, found = soul and soul_name(soul), None
    with suppress(Refusal):
        found = await context.soul(name)
    if found and len(found.philosophy) > FORM_CHARS:
        raise Refusal(
            f"{name} is longer than the {FORM_CHARS:,} characters that a form holds. `/soul show` "
            "sends its file, and `/soul upload` takes it back."
        )
    await context.interaction.response.send_modal(_form(context, name, found, game))


@command(group, "Your souls", name="list")
async def list_command(context: Context) -> None:
    services = context.services
    lines = [
        f"**{as_text(name)}** · {_model_of(context, saved.soul)} · v{saved.version}"
        for name, saved in (await services.library.owned_by(context.guild, context.user)).items()
    ]
    budget = await services.casting.spending_caps.remaining()
    most = services.server_settings.limits(context.guild).souls_per_member
    sections = {
        "In this server": f"{counted(most, 'soul')} a member\n"
        f"Models: {model_list(context, 800)}\n"
        f"Yours to spend today: ${max(budget.left_for(context.guild, context.user)[0], 0):.2f}"
    }
    none = "A soul is a player made of a few lines of text. `/soul write` makes your first."
    await context.reply(embed=embed("Your souls", ["\n".join(lines) or none], sections=sections))


@command(group, "One of your souls, its file and its versions")
@app_commands.describe(soul="Its name", version="The latest by default")
@app_commands.autocomplete(soul=autocomplete.own_soul)
async def show(context: Context, soul: str, version: int | None = None) -> None:
    versions = await context.services.library.history(context.guild, context.user, soul)
    saved = _version_of(versions, version)
    name, text = saved.soul.name, saved.soul.philosophy
    listed = (f"v{each.version} · {timestamp(each.saved_at, 'R')}" for each in versions)
    sections = {"Versions": "\n".join(listed)}
    paragraphs = [f"Model: {_model_of(context, saved.soul)}", text and f"> {as_text(text, 900)}"]
    go_back = button("Use this version", CustomId(Verb.RESTORE_SOUL, f"{saved.version}/{name}"))
    await context.reply(
        embed=embed(f"{as_text(name)}, version {saved.version}", paragraphs, sections=sections),
        rows=[[] if saved is versions[0] else [go_back]],
        files={f"{name}.md": saved.soul.text.encode()},
    )


@command(group, "Delete one of your souls, with its playbooks and league entries")
@app_commands.describe(soul="Its name")
@app_commands.autocomplete(soul=autocomplete.own_soul)
async def delete(context: Context, soul: str) -> None:
    gone, books = await souls.delete(context, soul)
    playbooks = {name: data for book in books for name, data in playbook_file(book).items()}
    await context.reply(
        f"**{as_text(gone.name)}** is deleted. Its past scores stand. Keep what is attached, "
        "if you may want it back.",
        files={f"{gone.name}.md": gone.text.encode(), **playbooks},
    )


on_click(Verb.SAVE_SOUL)(lambda context, click: submit(context, click.entered))
