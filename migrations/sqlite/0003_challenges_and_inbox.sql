-- For a game without a clock. Null means 14.
ALTER TABLE games ADD COLUMN days_per_move INTEGER;
-- The role of a player who was away when the game started, and has not looked at it since.
ALTER TABLE games ADD COLUMN unseen TEXT;

-- From now on `awaited` is cleared when the wait ends. Until now, a move showed that it had.
UPDATE games INDEXED BY games_to_wake SET awaited = NULL
WHERE wake_at IS NOT NULL AND awaited IS NOT NULL
    AND EXISTS (SELECT 1 FROM moves WHERE game_seq = seq AND ply = iif(awaited = 'gangster', 1, 2));
-- A slow game wakes a day before its deadline, to warn the mover.
UPDATE games SET wake_at = wake_at - 86400000 WHERE wake_at IS NOT NULL AND initial_s IS NULL;

-- The server fills in `search_name`.
ALTER TABLE players ADD COLUMN search_name TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN followed_only INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_name ON players (kind, search_name) WHERE NOT hidden AND NOT banned;
CREATE INDEX bots_ranked ON players (deviation > 110, rating DESC)
    WHERE kind = 'bot' AND duels > 0 AND NOT banned;

CREATE TABLE follows (
    player_id TEXT NOT NULL REFERENCES players,
    other_id TEXT NOT NULL REFERENCES players,
    PRIMARY KEY (player_id, other_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX follows_by_other ON follows (other_id);

-- A challenge is open while it is in `lobbies`. Its row here stays for a while, to be counted.
CREATE TABLE challenges (
    lobby_id TEXT PRIMARY KEY,
    host_id TEXT NOT NULL REFERENCES players,
    opponent_id TEXT NOT NULL REFERENCES players,
    created_at INTEGER NOT NULL,
    -- `declined` or `expired`, until the host dismisses it.
    answer TEXT,
    answered_at INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX challenges_by_pair ON challenges (host_id, opponent_id);
CREATE INDEX challenges_by_opponent ON challenges (opponent_id);

-- One row for each player who has offered a rematch of a game, until it starts.
CREATE TABLE rematch_offers (
    game_seq INTEGER NOT NULL REFERENCES games,
    role TEXT NOT NULL,
    opponent_id TEXT NOT NULL REFERENCES players,
    times INTEGER NOT NULL,
    open INTEGER NOT NULL,
    made_at INTEGER NOT NULL,
    PRIMARY KEY (game_seq, role)
) STRICT, WITHOUT ROWID;
CREATE INDEX open_rematch_offers ON rematch_offers (opponent_id) WHERE open;

-- The private key by which push services know this server.
ALTER TABLE server ADD COLUMN push_key BLOB;
UPDATE server SET push_key = randomblob(32);

-- A browser's subscription to Web Push. It ends with its token, so signing out stops the alerts.
CREATE TABLE subscriptions (
    token BLOB PRIMARY KEY REFERENCES tokens ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players,
    endpoint TEXT NOT NULL UNIQUE,
    p256dh BLOB NOT NULL,
    auth BLOB NOT NULL,
    language TEXT NOT NULL,
    -- The address at which the browser saw this server. Push services ask for one to complain to.
    site TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX subscriptions_by_player ON subscriptions (player_id);
