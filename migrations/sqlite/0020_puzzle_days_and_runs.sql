-- How many minutes the player's clock was ahead of UTC. Null if no client of theirs had said.
ALTER TABLE puzzle_tries ADD COLUMN utc_offset INTEGER;

-- From here on, `daily_tries.day` is the date on the player's own clock.

CREATE TABLE puzzle_runs (
    seq INTEGER PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players,
    started_at INTEGER NOT NULL,
    utc_offset INTEGER,
    -- The ids of the puzzles in their order, and whether each that is done was solved. Both are emptied
    -- when the player starts another run.
    puzzles TEXT NOT NULL,
    results TEXT NOT NULL DEFAULT '[]',
    score INTEGER NOT NULL DEFAULT 0,
    -- Whether it was stopped. A run whose time is up is over without this.
    stopped INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX puzzle_runs_by_player ON puzzle_runs (player_id);
