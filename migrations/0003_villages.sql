-- One identity for each person, agent and named soul of a village. A house soul has no owner.
-- `display` is the owner's display name. `name` is empty until a lasting name is first needed.
-- Tags are made from the id, so none is ever used again.
CREATE TABLE villagers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    village TEXT NOT NULL,
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    soul TEXT NOT NULL,
    copy INTEGER NOT NULL,
    display TEXT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    unmasked INTEGER NOT NULL DEFAULT 0,
    UNIQUE (village, owner, kind, soul, copy)
) STRICT;
CREATE UNIQUE INDEX villagers_by_name ON villagers (village, name) WHERE name != '';

-- The names of forgotten villagers, which old replays still show, and nobody else is given.
CREATE TABLE retired_names (
    village TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (village, name)
) STRICT;

CREATE TABLE villager_notes (
    author INTEGER NOT NULL REFERENCES villagers ON DELETE CASCADE,
    about INTEGER NOT NULL REFERENCES villagers ON DELETE CASCADE,
    note TEXT NOT NULL,
    PRIMARY KEY (author, about)
) STRICT;

-- A substitute has no villager. `playbook` is the version that played.
ALTER TABLE sittings ADD COLUMN villager INTEGER REFERENCES villagers ON DELETE SET NULL;
ALTER TABLE sittings ADD COLUMN playbook INTEGER;
CREATE INDEX sittings_by_villager ON sittings (villager);
CREATE INDEX sittings_by_user ON sittings (user);
ALTER TABLE episodes ADD COLUMN rematch_of TEXT;

-- One row for each seat of a rated episode, in the name of whoever began it.
-- `share` is of the optimum. Outside leagues, the season is 0. Most games' role is empty.
CREATE TABLE results (
    episode TEXT NOT NULL REFERENCES episodes ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    villager INTEGER NOT NULL REFERENCES villagers ON DELETE CASCADE,
    village TEXT NOT NULL,
    variant TEXT NOT NULL,
    lasting INTEGER NOT NULL,
    season INTEGER NOT NULL,
    score REAL NOT NULL,
    share REAL,
    lost INTEGER NOT NULL,
    given REAL NOT NULL,
    burned REAL NOT NULL,
    role TEXT NOT NULL,
    PRIMARY KEY (episode, seat)
) STRICT;
CREATE INDEX results_by_villager ON results (villager);

-- Running sums of the results, so that standings take no longer as the episodes add up.
CREATE TABLE tallies (
    village TEXT NOT NULL,
    variant TEXT NOT NULL,
    lasting INTEGER NOT NULL,
    season INTEGER NOT NULL,
    villager INTEGER NOT NULL REFERENCES villagers ON DELETE CASCADE,
    role TEXT NOT NULL,
    scored INTEGER NOT NULL,
    scores REAL NOT NULL,
    score_squares REAL NOT NULL,
    shared INTEGER NOT NULL,
    shares REAL NOT NULL,
    share_squares REAL NOT NULL,
    PRIMARY KEY (village, variant, lasting, season, villager, role)
) STRICT;

CREATE TRIGGER results_are_tallied AFTER INSERT ON results BEGIN
    INSERT INTO tallies VALUES (
        new.village, new.variant, new.lasting, new.season, new.villager, new.role,
        1, new.score, new.score * new.score,
        new.share IS NOT NULL, ifnull(new.share, 0), ifnull(new.share * new.share, 0)
    ) ON CONFLICT DO UPDATE SET
        scored = scored + 1,
        scores = scores + excluded.scores,
        score_squares = score_squares + excluded.score_squares,
        shared = shared + excluded.shared,
        shares = shares + excluded.shares,
        share_squares = share_squares + excluded.share_squares;
END;

CREATE TABLE soul_versions (
    guild TEXT NOT NULL,
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    text TEXT NOT NULL,
    saved_at REAL NOT NULL,
    PRIMARY KEY (guild, owner, name, version)
) STRICT;

-- `descent` lists the [villager, version] of each playbook that this one was started from,
-- nearest first. A shared one is a copy, which later rewrites leave alone.
CREATE TABLE playbooks (
    villager INTEGER NOT NULL REFERENCES villagers ON DELETE CASCADE,
    game TEXT NOT NULL,
    shared INTEGER NOT NULL,
    version INTEGER NOT NULL,
    text TEXT NOT NULL,
    descent TEXT NOT NULL,
    PRIMARY KEY (villager, game, shared)
) STRICT;

-- Episodes that a soul has finished, and has yet to rewrite its playbook after.
CREATE TABLE debriefs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    villager INTEGER NOT NULL REFERENCES villagers ON DELETE CASCADE,
    game TEXT NOT NULL,
    episode TEXT NOT NULL REFERENCES episodes ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    debrief TEXT NOT NULL
) STRICT;

CREATE TABLE bylaws (
    guild TEXT PRIMARY KEY,
    bylaws TEXT NOT NULL
) STRICT;

CREATE INDEX model_calls_by_episode ON model_calls (episode, seat);
