-- A search for a part of a name reads every name. With these indexes, it reads nothing else.
CREATE INDEX players_by_age ON players (created_at, search_name, kind);
DROP INDEX houses_listed;
CREATE INDEX houses_listed ON houses (seq, search_name, builtin, deleted, published, hidden)
    WHERE published AND NOT hidden;

-- A table without rowids keeps only a fifth of a page for a row, so each pairing spilled into a page of its own.
-- `entrants`, `game_ids`, `points` and `opening` are JSON lists.
CREATE TABLE new_pairings (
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
    opening TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (tournament_id, number)
) STRICT;
INSERT INTO new_pairings SELECT * FROM pairings;
DROP TABLE pairings;
ALTER TABLE new_pairings RENAME TO pairings;
CREATE INDEX unscored_pairings ON pairings (tournament_id, duel_id, house_id) WHERE points IS NULL;
