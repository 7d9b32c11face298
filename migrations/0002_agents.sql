-- Which front end shows an episode, and the seed that the opener of a practice table chose.
ALTER TABLE episodes ADD COLUMN home TEXT NOT NULL DEFAULT 'discord';
ALTER TABLE episodes ADD COLUMN practice_seed TEXT;
CREATE INDEX episodes_by_guild ON episodes (guild, ended_at);

-- An agent is a user's program. In a lobby, `claim` is the seat that it asked for.
-- A seat that changes hands gets a second row.
ALTER TABLE sittings ADD COLUMN agent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sittings ADD COLUMN claim INTEGER;

-- A token with an episode is a guest's, and is good for that room alone.
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    guild TEXT NOT NULL,
    user TEXT NOT NULL,
    episode TEXT REFERENCES episodes ON DELETE CASCADE
) STRICT;
CREATE INDEX tokens_by_user ON tokens (guild, user);
CREATE INDEX tokens_by_episode ON tokens (episode) WHERE episode IS NOT NULL;
