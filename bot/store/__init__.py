"""SQLite, and all of the SQL.

Readers are coroutines. Writers only build `Write`s, which a caller hands to `Database.commit`
together, so that it decides what is one transaction.
"""
