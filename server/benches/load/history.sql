-- ?1 finished games among ?1 / 50 accounts. Those in `five-rooms` have the classic game's moves.
BEGIN;
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ?1 / 50)
INSERT INTO players (id, name, search_name, kind, look_as_typed, look_in_capitals, rating, deviation, volatility, duels, created_at)
SELECT 'p' || i, 'Player ' || i, 'player' || i, 'account', i, i, 1000 + i * 7919 % 1000, 80, 0.06, 1, 0 FROM n;

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at)
SELECT i, 'g' || i,
    CASE WHEN i % 101 = 0 THEN 'castle' WHEN i % 999 = 2 OR i < 400 THEN 'bank' ELSE 'five-rooms' END,
    iif(i % 10 = 0, 'p0', 'p' || (1 + i * 31 % (?1 / 50))), 'p' || (1 + (i * 31 + 1) % (?1 / 50)),
    i % 7 = 0, 0, i * 1000
FROM n;

INSERT INTO moves
SELECT seq, key + 1, value, 1500, NULL, started_at
FROM games CROSS JOIN json_each('[1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9]') WHERE house_id = 'five-rooms';

UPDATE games SET ended_at = started_at, winner = iif(seq % 3 = 0, 'sheriff', 'gangster'),
    reason = CASE WHEN seq % 3 <> 0 AND house_id = 'five-rooms' THEN 'escaped'
        WHEN seq % 33 = 0 AND house_id = 'five-rooms' THEN 'timeout' ELSE 'resigned' END;

INSERT INTO ratings SELECT gangster_id, seq, 1500, started_at FROM games;
COMMIT;
