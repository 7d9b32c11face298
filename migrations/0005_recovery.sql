-- How many starts in a row have failed to resume an episode.
ALTER TABLE episodes ADD COLUMN failed_resumes INTEGER NOT NULL DEFAULT 0;

CREATE INDEX episodes_by_opener ON episodes (opener, guild, status);
