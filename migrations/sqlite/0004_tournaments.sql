-- The operator's recurring arenas. Each has one unfinished tournament at a time.
CREATE TABLE schedules (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    terms TEXT NOT NULL,
    -- With its time zone, so that the hour stays the same through the year.
    first_start TEXT NOT NULL,
    every_days INTEGER NOT NULL
) STRICT;

CREATE TABLE tournaments (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    code TEXT NOT NULL,
    terms TEXT NOT NULL,
    private INTEGER NOT NULL,
    maker_id TEXT REFERENCES players,
    schedule_seq INTEGER,
    created_at INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'open',
    round INTEGER NOT NULL DEFAULT 0,
    -- The latest round's.
    house_id TEXT REFERENCES houses (id),
    locked INTEGER NOT NULL DEFAULT 0,
    chat INTEGER NOT NULL DEFAULT 1,
    -- The rows of its table, and its pairings without a result.
    players INTEGER NOT NULL DEFAULT 0,
    playing INTEGER NOT NULL DEFAULT 0,
    -- Nobody is paired from then on.
    ends_at INTEGER,
    touched_at INTEGER NOT NULL,
    -- From when it must be in memory. Null once it is finished.
    wake_at INTEGER
) STRICT;
CREATE UNIQUE INDEX tournaments_by_code ON tournaments (code) WHERE status <> 'finished';
CREATE INDEX tournaments_to_wake ON tournaments (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX public_tournaments ON tournaments (status) WHERE NOT private;
CREATE INDEX scheduled_tournaments ON tournaments (schedule_seq) WHERE status <> 'finished';
CREATE INDEX running_arenas ON tournaments (ends_at) WHERE status = 'running';

CREATE TABLE organisers (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    player_id TEXT NOT NULL REFERENCES players,
    PRIMARY KEY (tournament_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX organisers_by_player ON organisers (player_id);

-- An entrant keeps their number and results when their seat goes to another device's player.
CREATE TABLE entrants (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    number INTEGER NOT NULL,
    player_id TEXT NOT NULL REFERENCES players,
    -- Null for the player's own.
    name TEXT,
    state TEXT NOT NULL,
    final_rank INTEGER,
    PRIMARY KEY (tournament_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player_id, tournament_id);

-- `entrants`, `game_ids` and `points` are JSON lists.
CREATE TABLE pairings (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    entrants TEXT NOT NULL,
    house_id TEXT NOT NULL,
    -- The id that its first game has or will have, so that no duel can start twice.
    duel_id TEXT NOT NULL,
    called_off INTEGER NOT NULL,
    -- Until it has points, its games are found by `duel_id`.
    game_ids TEXT NOT NULL,
    points TEXT,
    PRIMARY KEY (tournament_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX unscored_pairings ON pairings (tournament_id, duel_id, house_id) WHERE points IS NULL;

ALTER TABLE games ADD COLUMN tournament_id TEXT;
ALTER TABLE games ADD COLUMN gangster_entrant INTEGER;
ALTER TABLE games ADD COLUMN sheriff_entrant INTEGER;
