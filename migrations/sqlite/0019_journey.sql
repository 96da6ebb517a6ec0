-- The most stars that a player has earned at each stop of the journey that they have finished.
CREATE TABLE journey_stars (
    player_id TEXT NOT NULL REFERENCES players,
    stop TEXT NOT NULL,
    stars INTEGER NOT NULL,
    -- When they first finished the stop.
    finished_at INTEGER NOT NULL,
    PRIMARY KEY (player_id, stop)
) STRICT, WITHOUT ROWID;

-- A player's latest try at each stop that has steps.
CREATE TABLE journey_tries (
    player_id TEXT NOT NULL REFERENCES players,
    stop TEXT NOT NULL,
    -- One bit for each solved step. The first step's is the lowest.
    solved INTEGER NOT NULL,
    mistakes INTEGER NOT NULL,
    -- The last wrong answer as JSON, so that it counts once if it is sent twice.
    last_mistake TEXT,
    PRIMARY KEY (player_id, stop)
) STRICT, WITHOUT ROWID;

-- The won games whose stars have been added to `journey_stars`.
CREATE TABLE journey_games (
    game_seq INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    stars INTEGER NOT NULL
) STRICT;

-- Finds a player's games at a stop, however many other games they have against that level of the computer.
CREATE INDEX games_with_openings ON games (gangster_id, sheriff_id, house_id, opening) WHERE opening > 0;
