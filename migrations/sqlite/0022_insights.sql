-- The games whose reviews have been added up, for both their players at once.
CREATE TABLE counted_games (
    game_seq INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- Each side's own moves in a position that it was proved to be winning.
    gangster_chances INTEGER NOT NULL,
    sheriff_chances INTEGER NOT NULL,
    -- 'whole', 'partial' if some moves stay estimates, or 'due' if a longer search will prove more.
    proof TEXT NOT NULL
) STRICT;

-- Each move that is proved to have thrown a win away. The Gangster's plies are the odd ones.
CREATE TABLE missed_wins (
    game_seq INTEGER NOT NULL REFERENCES counted_games ON DELETE CASCADE,
    ply INTEGER NOT NULL,
    cause TEXT NOT NULL,
    -- The walls before it as a JSON list, and the plies that the win takes. Null if it makes no puzzle.
    moves TEXT,
    depth INTEGER,
    PRIMARY KEY (game_seq, ply)
) STRICT, WITHOUT ROWID;

-- A player's latest try that counted, in each position in which they have missed a win.
CREATE TABLE missed_win_tries (
    seq INTEGER PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players,
    house_id TEXT NOT NULL,
    moves TEXT NOT NULL,
    solved INTEGER NOT NULL,
    tried_at INTEGER NOT NULL,
    UNIQUE (player_id, house_id, moves)
) STRICT;

-- Turns a search's dates into a range of `seq`.
CREATE INDEX games_by_start ON games (started_at);
