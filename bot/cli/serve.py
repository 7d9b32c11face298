"""`overfished serve`."""


def serve() -> None:
    """Run the bot."""
