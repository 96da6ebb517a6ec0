-- Whether a slow game ended while that player was away, and they have not seen it since.
ALTER TABLE games ADD COLUMN gangster_missed_ending INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN sheriff_missed_ending INTEGER NOT NULL DEFAULT 0;
CREATE INDEX endings_missed_by_gangster ON games (gangster_id, ended_at) WHERE gangster_missed_ending;
CREATE INDEX endings_missed_by_sheriff ON games (sheriff_id, ended_at) WHERE sheriff_missed_ending;

-- Whether the challenge counts towards its host's daily limit. One that no longer counts is kept only
-- for its answer.
ALTER TABLE challenges ADD COLUMN counted INTEGER NOT NULL DEFAULT 1;

-- A timed game between two people withdraws their timed lobbies, and each gets the answer `withdrawn`.
-- An invitation by link has no opponent, so its answer is kept under the host's own id.
DROP TRIGGER game_starts;
CREATE TRIGGER game_starts AFTER INSERT ON games
BEGIN
    UPDATE games SET next_game_id = new.id WHERE seq = new.previous_seq;
    DELETE FROM lobbies WHERE id = new.id;
END;

CREATE TRIGGER timed_game_withdraws_lobbies AFTER INSERT ON games
WHEN new.initial_s IS NOT NULL
    AND new.gangster_id NOT GLOB 'computer-*' AND new.sheriff_id NOT GLOB 'computer-*'
BEGIN
    INSERT INTO challenges (lobby_id, host_id, opponent_id, created_at, answer, answered_at, counted)
    SELECT id, host_id, host_id, created_at, 'withdrawn', new.started_at, 0 FROM lobbies
    WHERE host_id IN (new.gangster_id, new.sheriff_id) AND timed AND id <> new.id
    ON CONFLICT DO UPDATE SET answer = excluded.answer, answered_at = excluded.answered_at;
    DELETE FROM lobbies WHERE host_id IN (new.gangster_id, new.sheriff_id) AND timed;
END;
