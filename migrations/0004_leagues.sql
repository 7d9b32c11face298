-- A league is the seasons of one guild that share a name.
CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild TEXT NOT NULL,
    number INTEGER NOT NULL,
    status TEXT NOT NULL,
    charter TEXT NOT NULL,
    starts_at REAL NOT NULL,
    ends_at REAL NOT NULL
) STRICT;
CREATE INDEX seasons_by_guild ON seasons (guild, status);

-- Every round of a season is written when it opens, so each runs once whatever the clocks do.
-- `starts_at` is later than `due_at` when the bot came back too late for a whole check-in.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    number INTEGER NOT NULL,
    souls_only INTEGER NOT NULL,
    due_at REAL NOT NULL,
    starts_at REAL NOT NULL,
    stage TEXT NOT NULL,
    UNIQUE (season, number)
) STRICT;

ALTER TABLE episodes ADD COLUMN round INTEGER REFERENCES rounds;
CREATE INDEX episodes_by_round ON episodes (round) WHERE round IS NOT NULL;

-- `excuse` is why a soul sat out its latest round.
CREATE TABLE entries (
    season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    villager INTEGER NOT NULL REFERENCES villagers ON DELETE CASCADE,
    ping INTEGER NOT NULL,
    excuse TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (season, villager)
) STRICT;

CREATE TABLE check_ins (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    villager INTEGER NOT NULL REFERENCES villagers ON DELETE CASCADE,
    PRIMARY KEY (round, villager)
) STRICT;

-- How many of a season's played rounds each villager began at a lake in.
CREATE TABLE attendance (
    season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    souls_only INTEGER NOT NULL,
    villager INTEGER NOT NULL REFERENCES villagers ON DELETE CASCADE,
    rounds INTEGER NOT NULL,
    PRIMARY KEY (season, souls_only, villager)
) STRICT;

-- Money kept for a round on its day. The house's has no villager. Once the round is seated,
-- each earmark names the lobby that it is for, and lapses when that starts.
CREATE TABLE earmarks (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    guild TEXT NOT NULL,
    villager INTEGER REFERENCES villagers ON DELETE CASCADE,
    episode TEXT,
    due_at REAL NOT NULL,
    dollars REAL NOT NULL
) STRICT;

-- What a league's channel has yet to be told.
CREATE TABLE league_notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    kind TEXT NOT NULL,
    rounds TEXT NOT NULL
) STRICT;
