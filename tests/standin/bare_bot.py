"""A discord.py bot that only acknowledges, to measure against: bare_bot.py API GATEWAY TOKEN."""

import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


class BareBot(discord.Client):
    async def on_interaction(self, interaction):
        await interaction.response.send_message("Taken.", ephemeral=True)


if __name__ == "__main__":
    api, gateway, token = sys.argv[1:]
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = api, yarl.URL(gateway)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    BareBot(intents=discord.Intents(guilds=True)).run(token, log_handler=None)
