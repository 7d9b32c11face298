"""The Discord front end. Nothing else imports `discord`."""
