-- Generated houses that nobody has seen. One moves to `houses` when its game starts.
CREATE TABLE stock (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    size TEXT NOT NULL,
    source TEXT NOT NULL
) STRICT;

-- One row. The id names the cookie, since browsers share cookies between the ports of a host.
-- `folding` is the version of the rules by which stored names were last folded.
CREATE TABLE server (id TEXT NOT NULL, folding INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO server (id) VALUES (lower(hex(randomblob(4))));

-- A deleted house keeps its `source` only if a game was played in it.
ALTER TABLE houses ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE houses ADD COLUMN played INTEGER NOT NULL DEFAULT 0;
UPDATE houses SET played = 1 WHERE id IN (SELECT house_id FROM games);

-- Idle time up to this moment is already counted in `deviation`. Null while it is at its widest.
ALTER TABLE players ADD COLUMN idle_since INTEGER;
UPDATE players SET idle_since = (SELECT max(at) FROM ratings WHERE player_id = players.id)
WHERE rating IS NOT NULL;
CREATE INDEX players_idle ON players (idle_since) WHERE idle_since IS NOT NULL;

-- Each of a game's two chats has its own latest lines.
DROP INDEX chat_by_game;
CREATE INDEX chat_by_room ON chat (game_seq, from_player);

-- A third folding of the name, which the server fills in.
ALTER TABLE players ADD COLUMN look_in_small TEXT NOT NULL DEFAULT '';
CREATE INDEX players_in_small ON players (look_in_small, kind);

-- The games between two players. No column of it changes, so a game writes to it only once.
CREATE INDEX games_by_pair ON games (gangster_id, sheriff_id, private);
-- Among abandoned games these are listed first, however many of the computer's there are.
CREATE INDEX live_without_computer ON games (seq) WHERE reason IS NULL AND NOT private
    AND gangster_id NOT GLOB 'computer-*' AND sheriff_id NOT GLOB 'computer-*';

-- Finishes the deletions and bans that the first release left half done.
DELETE FROM chat WHERE author_id IN (SELECT id FROM players WHERE kind = 'deleted');
DELETE FROM lobbies WHERE host_id IN (SELECT id FROM players WHERE kind = 'deleted' OR banned);
INSERT INTO orders (body)
SELECT json_object('order', 'ban', 'player_id', id) FROM players
WHERE (kind = 'deleted' OR banned)
    AND EXISTS (SELECT 1 FROM player_games WHERE player_id = id AND house_id = '' AND reason = '');
