-- A finished Swiss of 1,000 players and nine rounds. Each of its 9,000 games is the classic one.
BEGIN;
INSERT INTO tournaments (id, code, terms, private, created_at, status, round, house_id, players, ends_at, touched_at)
VALUES ('swiss', '000000',
    '{"name": "Large", "system": "swiss", "rounds": 9, "house_id": "five-rooms", "clock": null}',
    0, 0, 'finished', 9, 'five-rooms', 1000, 0, 0);

WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 999)
INSERT INTO players (id, name, search_name, kind, look_as_typed, look_in_capitals, created_at)
SELECT 'p' || i, 'Player ' || i, 'player' || i, 'guest', i, i, unixepoch() * 1000 FROM n;

INSERT INTO entrants (tournament_id, number, player_id, name, state, final_rank)
SELECT 'swiss', substr(id, 2), id, NULL, 'active', substr(id, 2) + 1
FROM players WHERE search_name GLOB 'player*';

WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 4499)
INSERT INTO pairings (tournament_id, number, round, entrants, house_id, duel_id, called_off, game_ids, points, decided)
SELECT 'swiss', i, 1 + i / 500, json_array(i % 500, 500 + (i + i / 500) % 500), 'five-rooms', 'g' || (2 * i), 0,
    json_array('g' || (2 * i), 'g' || (2 * i + 1)), '[1, 1]', 'played' FROM n;
UPDATE entrants SET points = sums.points, duels = sums.duels, latest_pairing = sums.latest, buchholz = 0, sonneborn_berger = 0
FROM (
    SELECT tournament_id, value AS entrant, sum(points ->> key) AS points, count(*) AS duels, max(number) AS latest
    FROM pairings CROSS JOIN json_each(entrants) GROUP BY tournament_id, value
) sums
WHERE entrants.tournament_id = sums.tournament_id AND number = entrant;

INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at)
SELECT 1 + 2 * number + key, value, house_id, 'p' || (entrants ->> key), 'p' || (entrants ->> (1 - key)), 0, 0, 0
FROM pairings CROSS JOIN json_each(game_ids);

INSERT INTO moves SELECT seq, key + 1, value, 1500, NULL, 0
FROM games CROSS JOIN json_each('[1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9]');

UPDATE games SET ended_at = 0, winner = 'gangster', reason = 'escaped';
COMMIT;
