-- Ids of guilds, users and channels are text, so that any front end's ids fit.
-- Times are seconds since 1970, and money is in dollars.

CREATE TABLE installation (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE episodes (
    id TEXT PRIMARY KEY,
    guild TEXT NOT NULL,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    dials TEXT NOT NULL,
    pace TEXT NOT NULL,
    seats INTEGER NOT NULL,
    opener TEXT,
    invited TEXT NOT NULL,
    opened_at REAL NOT NULL,
    status TEXT NOT NULL,
    -- Text, because a seed has 128 bits.
    seed TEXT,
    names TEXT,
    started_at REAL,
    ended_at REAL,
    scores TEXT,
    rated INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX episodes_by_status ON episodes (status);

-- Who sat where. A person has a user, a house soul has a soul, and a member's soul has both.
-- In a lobby the seat is null.
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY,
    episode TEXT NOT NULL REFERENCES episodes ON DELETE CASCADE,
    seat INTEGER,
    user TEXT,
    soul_name TEXT,
    soul_text TEXT,
    tag TEXT NOT NULL,
    seated_at REAL NOT NULL
) STRICT;
CREATE INDEX sittings_by_episode ON sittings (episode);

-- Append only. It holds seat numbers, never users. A null audience is everyone.
CREATE TABLE journal (
    episode TEXT NOT NULL REFERENCES episodes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    audience TEXT,
    data TEXT NOT NULL,
    PRIMARY KEY (episode, number)
) STRICT;

-- What a table resumes from. The three change at different rates, and go when it ends.
CREATE TABLE snapshots (
    episode TEXT PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
    snapshot TEXT NOT NULL
) STRICT;

CREATE TABLE progress (
    episode TEXT PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
    progress TEXT NOT NULL
) STRICT;

CREATE TABLE seats (
    episode TEXT NOT NULL REFERENCES episodes ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    orders TEXT NOT NULL,
    standing TEXT NOT NULL,
    PRIMARY KEY (episode, seat)
) STRICT;

CREATE TABLE soul_logs (
    episode TEXT NOT NULL REFERENCES episodes ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    step INTEGER NOT NULL,
    log TEXT NOT NULL,
    PRIMARY KEY (episode, seat, step)
) STRICT;

CREATE TABLE allowances (
    episode TEXT NOT NULL REFERENCES episodes ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild TEXT NOT NULL,
    owner TEXT,
    reserved REAL NOT NULL,
    spent REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (episode, seat)
) STRICT;

-- No foreign key: money stays spent whatever becomes of the episode.
CREATE TABLE model_calls (
    id INTEGER PRIMARY KEY,
    called_at REAL NOT NULL,
    guild TEXT NOT NULL,
    owner TEXT,
    episode TEXT NOT NULL,
    seat INTEGER NOT NULL,
    model TEXT NOT NULL,
    prompt_tokens INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    cost REAL NOT NULL
) STRICT;
CREATE INDEX model_calls_by_time ON model_calls (called_at);

-- The Discord channels that the bot made, which are the only ones that it removes.
CREATE TABLE lake_channels (
    episode TEXT PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
    guild TEXT NOT NULL,
    channel TEXT NOT NULL,
    origin TEXT NOT NULL,
    webhook TEXT,
    webhook_token TEXT,
    -- The last journal entry that has been posted in full.
    cursor INTEGER NOT NULL DEFAULT 0,
    remove_at REAL
) STRICT;

-- One row a post or thread: marked before it is sent, and given its id once Discord answers.
CREATE TABLE deliveries (
    subject TEXT NOT NULL,
    key TEXT NOT NULL,
    channel TEXT NOT NULL,
    result TEXT,
    PRIMARY KEY (subject, key)
) STRICT;
