"""Commons in words."""

from souls.briefings.commons import observation, replies, rules


class CommonsBriefing:
    rules = staticmethod(rules.sections)
    reply_format = staticmethod(replies.reply_format)
    style = staticmethod(replies.style)
    observe = staticmethod(observation.observe)
    question = staticmethod(replies.question)
    actions = staticmethod(replies.actions)
    usual_observation_chars = staticmethod(observation.usual_chars)
