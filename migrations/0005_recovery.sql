-- How many starts in a row have failed to resume an episode.
ALTER TABLE episodes ADD COLUMN failed_resumes INTEGER NOT NULL DEFAULT 0;
