"""Meadow in words."""

from souls.briefings.meadow import observation, replies, rules


class MeadowBriefing:
    rules = staticmethod(rules.sections)
    reply_format = staticmethod(replies.reply_format)
    observe = staticmethod(observation.observe)
    question = staticmethod(replies.question)
    actions = staticmethod(replies.actions)
    usual_observation_chars = staticmethod(observation.usual_chars)
