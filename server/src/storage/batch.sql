-- Stores a batch of changes to games in one statement, which is then its own transaction. That
-- spares a hand-over between threads for each kind of change, and SQLite's statement journals.
-- Each column but `now` is a JSON array of rows, as `writer.rs` builds them.
CREATE TEMP VIEW batch (moved, taken_back, ended, started, now) AS SELECT 0, 0, 0, 0, 0;

CREATE TEMP TRIGGER store_batch INSTEAD OF INSERT ON batch
BEGIN
    INSERT OR REPLACE INTO moves
    SELECT value->>0, value->>1, value->>2, value->>3, value->>4, new.now FROM jsonb_each(new.moved);

    UPDATE games SET version_offset = value->>2, taken_back_at = new.now
    FROM jsonb_each(new.taken_back) WHERE seq = value->>0;
    DELETE FROM moves WHERE (game_seq, ply) IN (
        SELECT game_seq, ply
        FROM jsonb_each(new.taken_back) JOIN moves ON game_seq = value->>0 AND ply > value->>1
    );

    UPDATE games SET winner = value->>1, reason = value->>2, gangster_ms = value->>3,
        sheriff_ms = value->>4, ended_at = new.now, wake_at = NULL
    FROM jsonb_each(new.ended) WHERE seq = value->>0;

    INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, initial_s, increment_s,
        private, awaited, duel_id, duel_leader, rated, previous_seq, started_at, wake_at)
    SELECT value->>0, value->>1, value->>2, value->>3, value->>4, value->>5, value->>6, value->>7,
        value->>8, value->>9, value->>10, value->>11, value->>12, value->>13, value->>14
    FROM jsonb_each(new.started);
END;
