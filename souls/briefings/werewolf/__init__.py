"""Werewolf in words."""

from souls.briefings.werewolf import observation, replies, rules


class WerewolfBriefing:
    rules = staticmethod(rules.sections)
    reply_format = staticmethod(replies.reply_format)
    observe = staticmethod(observation.observe)
    question = staticmethod(replies.question)
    actions = staticmethod(replies.actions)
    usual_observation_chars = staticmethod(observation.usual_chars)
