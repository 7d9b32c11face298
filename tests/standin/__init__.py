"""A stand-in for Discord's REST API and gateway, on loopback, for the real process to run against.

`server.StandIn` is Discord, `process.BotProcess` is the bot, and `people.Party` plays a lake.
"""
