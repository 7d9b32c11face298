"""Copying each server's AutoMod keyword rules, which Discord does not apply to a bot's posts."""

from collections.abc import Sequence

import discord

from bot.discord_ui.gateway.base_client import BaseClient
from bot.discord_ui.gateway.retrying_job import RetryingJob
from bot.store.word_rules import WordRule


def may_read_rules(guild: discord.Guild) -> bool:
    return guild.me is not None and guild.me.guild_permissions.manage_guild


class AutoModCopier:
    def __init__(self, client: BaseClient) -> None:
        self.job = RetryingJob("Reading AutoMod rules", client.services, self._copy)
        self._client = client

    def read_again(self, guild: discord.Guild) -> None:
        self.job.add(guild.id)

    async def _copy(self, guild_id: int) -> None:
        guild, rules = self._client.get_guild(guild_id), []
        if guild and may_read_rules(guild):
            try:
                rules = await guild.fetch_automod_rules()
            except (discord.Forbidden, discord.NotFound):
                rules = []
        await self._client.services.word_rules.replace(str(guild_id), "automod", _blocking(rules))


def _blocking(rules: Sequence[discord.AutoModRule]) -> tuple[WordRule, ...]:
    """A rule that only alerts lets a message through. Discord does not tell its presets' words."""
    return tuple(
        WordRule(
            tuple(rule.trigger.keyword_filter),
            tuple(rule.trigger.regex_patterns),
            tuple(rule.trigger.allow_list),
            tuple(sorted({*rule.exempt_role_ids, *rule.exempt_channel_ids})),
            action.custom_message or "",
        )
        for rule in rules
        if rule.enabled and rule.trigger.type is discord.AutoModRuleTriggerType.keyword
        for action in rule.actions
        if action.type is discord.AutoModRuleActionType.block_message
    )
