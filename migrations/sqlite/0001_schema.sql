-- Times are milliseconds since 1970, in UTC. `seq` orders lists and pages them.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    level INTEGER,
    -- Two foldings of the name. Names that share either look alike.
    look_as_typed TEXT NOT NULL,
    look_in_capitals TEXT NOT NULL,
    password_hash TEXT,
    rating REAL,
    deviation REAL,
    volatility REAL,
    duels INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX players_as_typed ON players (look_as_typed, kind);
CREATE INDEX players_in_capitals ON players (look_in_capitals, kind);
CREATE INDEX players_ranked ON players (deviation > 110, rating DESC)
    WHERE kind = 'account' AND duels > 0 AND NOT banned;

CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    id TEXT NOT NULL,
    player_id TEXT NOT NULL REFERENCES players,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player_id);

CREATE TABLE ignores (
    player_id TEXT NOT NULL REFERENCES players,
    other_id TEXT NOT NULL REFERENCES players,
    blocked INTEGER NOT NULL,
    PRIMARY KEY (player_id, other_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    player_id TEXT NOT NULL REFERENCES players,
    game_seq INTEGER NOT NULL,
    value REAL NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (player_id, game_seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE houses (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    -- Equal for houses that play the same, however they are drawn.
    shape TEXT NOT NULL,
    -- The name in lower case, since SQLite folds only ASCII.
    search_name TEXT NOT NULL,
    author_id TEXT REFERENCES players,
    builtin INTEGER NOT NULL DEFAULT 0,
    published INTEGER NOT NULL DEFAULT 0,
    hidden INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    source TEXT NOT NULL,
    -- What the moves' numbers mean. `source` must still read as exactly these.
    walls TEXT NOT NULL
) STRICT;
CREATE INDEX houses_by_author ON houses (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX houses_listed ON houses (seq) WHERE published AND NOT hidden;
CREATE INDEX houses_builtin ON houses (seq) WHERE builtin;

-- Private lobbies only: public ones do not outlive their host's sockets.
CREATE TABLE lobbies (
    id TEXT PRIMARY KEY,
    host_id TEXT NOT NULL REFERENCES players,
    timed INTEGER NOT NULL,
    terms TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX lobbies_by_host ON lobbies (host_id);

CREATE TABLE games (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    house_id TEXT NOT NULL REFERENCES houses (id),
    gangster_id TEXT NOT NULL REFERENCES players,
    sheriff_id TEXT NOT NULL REFERENCES players,
    initial_s INTEGER,
    increment_s INTEGER,
    private INTEGER NOT NULL,
    -- The role of a host who was away when the invitation was taken.
    awaited TEXT,
    duel_id TEXT,
    -- In a duel's second game: the role, in this game, of the first game's winner.
    duel_leader TEXT,
    rated INTEGER NOT NULL,
    previous_seq INTEGER,
    next_game_id TEXT,
    started_at INTEGER NOT NULL,
    -- A game's version is its number of moves plus this, which takebacks raise.
    version_offset INTEGER NOT NULL DEFAULT 0,
    taken_back_at INTEGER,
    -- No later than the game's deadline. Null once it is over.
    wake_at INTEGER,
    winner TEXT,
    reason TEXT,
    ended_at INTEGER,
    gangster_ms INTEGER,
    sheriff_ms INTEGER,
    gangster_rating_change REAL,
    sheriff_rating_change REAL
) STRICT;
-- One for each public list. Each ends in the result, so that a rare one is found as fast as any.
CREATE INDEX public_games ON games (reason, winner) WHERE NOT private;
CREATE INDEX public_in_house ON games (house_id, reason, winner) WHERE NOT private;
CREATE INDEX live_rated ON games (house_id) WHERE reason IS NULL AND rated;
CREATE INDEX games_to_wake ON games (wake_at) WHERE wake_at IS NOT NULL;

-- Every list of a player's games. As one tree, rather than an index for each list and role, it has
-- a player's entries side by side, so that a game's start or end writes few pages.
CREATE TABLE player_games (
    player_id TEXT NOT NULL,
    -- Empty in the list for all houses, which alone has live games.
    house_id TEXT NOT NULL,
    -- Empty while the game is live.
    reason TEXT NOT NULL,
    won INTEGER NOT NULL,
    as_sheriff INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    private INTEGER NOT NULL,
    PRIMARY KEY (player_id, house_id, reason, won, as_sheriff, seq)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER list_live_game AFTER INSERT ON games
BEGIN
    INSERT INTO player_games VALUES
        (new.gangster_id, '', '', 0, 0, new.seq, new.private),
        (new.sheriff_id, '', '', 0, 1, new.seq, new.private);
END;

CREATE TRIGGER list_finished_game AFTER UPDATE OF reason ON games
WHEN old.reason IS NULL AND new.reason IS NOT NULL
BEGIN
    DELETE FROM player_games
    WHERE (player_id, house_id, reason, won, as_sheriff, seq) = (new.gangster_id, '', '', 0, 0, new.seq);
    DELETE FROM player_games
    WHERE (player_id, house_id, reason, won, as_sheriff, seq) = (new.sheriff_id, '', '', 0, 1, new.seq);
    INSERT INTO player_games VALUES
        (new.gangster_id, '', new.reason, new.winner IS 'gangster', 0, new.seq, new.private),
        (new.gangster_id, new.house_id, new.reason, new.winner IS 'gangster', 0, new.seq, new.private),
        (new.sheriff_id, '', new.reason, new.winner IS 'sheriff', 1, new.seq, new.private),
        (new.sheriff_id, new.house_id, new.reason, new.winner IS 'sheriff', 1, new.seq, new.private);
END;

CREATE TABLE moves (
    game_seq INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    wall INTEGER NOT NULL,
    took_ms INTEGER NOT NULL,
    left_ms INTEGER,
    made_at INTEGER NOT NULL,
    PRIMARY KEY (game_seq, ply)
) STRICT, WITHOUT ROWID;

-- Results by role, kept as games end so that pages need not count them.
-- A subject is a player's id, or a house's for its games between people.
CREATE TABLE tallies (
    subject TEXT NOT NULL,
    role TEXT NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (subject, role)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER game_ends AFTER UPDATE OF reason ON games
WHEN old.reason IS NULL AND new.winner IS NOT NULL
BEGIN
    INSERT INTO tallies VALUES (new.gangster_id, 'gangster', new.winner = 'gangster', new.winner = 'sheriff')
    ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost;
    INSERT INTO tallies VALUES (new.sheriff_id, 'sheriff', new.winner = 'sheriff', new.winner = 'gangster')
    ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost;
    INSERT INTO tallies SELECT new.house_id, new.winner, 1, 0
    WHERE (SELECT kind <> 'bot' AND kind <> 'computer' FROM players WHERE id = new.gangster_id)
      AND (SELECT kind <> 'bot' AND kind <> 'computer' FROM players WHERE id = new.sheriff_id)
    ON CONFLICT DO UPDATE SET won = won + 1;
END;

CREATE TRIGGER game_starts AFTER INSERT ON games
BEGIN
    UPDATE games SET next_game_id = new.id WHERE seq = new.previous_seq;
    DELETE FROM lobbies WHERE id = new.id;
    DELETE FROM lobbies WHERE host_id = new.gangster_id AND timed AND new.initial_s IS NOT NULL;
    DELETE FROM lobbies WHERE host_id = new.sheriff_id AND timed AND new.initial_s IS NOT NULL;
END;

CREATE TABLE chat (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game_seq INTEGER NOT NULL REFERENCES games,
    from_player INTEGER NOT NULL,
    author_id TEXT NOT NULL REFERENCES players,
    text TEXT NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX chat_by_game ON chat (game_seq);
CREATE INDEX chat_by_author ON chat (author_id);

CREATE TABLE reviews (
    game_id TEXT PRIMARY KEY REFERENCES games (id),
    review TEXT NOT NULL
) STRICT;

CREATE TABLE puzzles (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    house_id TEXT NOT NULL REFERENCES houses (id),
    moves TEXT NOT NULL,
    depth INTEGER NOT NULL
) STRICT;

-- What an operator has changed, for the running server to act on.
CREATE TABLE orders (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL
) STRICT;

-- When the server was running. The gaps are charged to nobody.
CREATE TABLE uptimes (
    seq INTEGER PRIMARY KEY,
    down_since INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    seen_at INTEGER NOT NULL
) STRICT;
CREATE INDEX uptimes_by_start ON uptimes (started_at);
