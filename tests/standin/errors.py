"""Discord's error codes."""

_ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    10070: (404, "Unknown Guild Scheduled Event"),
    30007: (400, "Maximum number of webhooks reached (15)"),
    30013: (400, "Maximum number of server channels reached (500)"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
    240000: (400, "Message blocked by harmful links filter"),
}


class Rejected(Exception):
    def __init__(self, code, status=None):
        usual, message = _ERRORS.get(code, (400, "Refused"))
        super().__init__(message)
        self.status = status or usual
        self.body = {"code": code, "message": message}
        if self.status == 429:
            self.body |= {"retry_after": 0.1, "global": False}
