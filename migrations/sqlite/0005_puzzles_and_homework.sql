-- Each player's first try at a puzzle. Ratings and streaks are worked out from these, in order.
CREATE TABLE puzzle_tries (
    seq INTEGER PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players,
    puzzle_id TEXT NOT NULL REFERENCES puzzles (id),
    solved INTEGER NOT NULL,
    -- Null for one that was carried over from a device, which counts for no rating or streak.
    tried_at INTEGER,
    UNIQUE (player_id, puzzle_id)
) STRICT;

-- The first try at a daily puzzle on its day, which may not be the player's first try at it.
CREATE TABLE daily_tries (
    player_id TEXT NOT NULL REFERENCES players,
    -- Days since 1970, in UTC.
    day INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    PRIMARY KEY (player_id, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE homework (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    author_id TEXT NOT NULL REFERENCES players,
    title TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX homework_by_author ON homework (author_id);

-- A task keeps its position, and nothing of the game that it came from.
CREATE TABLE homework_tasks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    homework_id TEXT NOT NULL REFERENCES homework (id) ON DELETE CASCADE,
    house_id TEXT NOT NULL REFERENCES houses (id),
    moves TEXT NOT NULL,
    is_puzzle INTEGER NOT NULL,
    answer TEXT NOT NULL,
    UNIQUE (homework_id, house_id, moves)
) STRICT;

CREATE TABLE pupils (
    seq INTEGER PRIMARY KEY,
    homework_id TEXT NOT NULL REFERENCES homework (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players,
    name TEXT NOT NULL,
    UNIQUE (homework_id, player_id)
) STRICT;
CREATE INDEX pupils_by_player ON pupils (player_id);

CREATE TABLE task_work (
    pupil_seq INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    task_id INTEGER NOT NULL REFERENCES homework_tasks ON DELETE CASCADE,
    state TEXT NOT NULL,
    slips TEXT NOT NULL,
    PRIMARY KEY (pupil_seq, task_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX work_by_task ON task_work (task_id);
