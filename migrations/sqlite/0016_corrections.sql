-- Since when an organiser has had all its clocks stopped.
ALTER TABLE tournaments ADD COLUMN paused_at INTEGER;
-- How often results that had been given have changed.
ALTER TABLE tournaments ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- How the pairing got its `points`. Null while it has none.
ALTER TABLE pairings ADD COLUMN decided TEXT;
-- Whether its round counts for nothing.
ALTER TABLE pairings ADD COLUMN void INTEGER NOT NULL DEFAULT 0;
-- Whether an organiser has struck it out of a tournament on paper. The row keeps its number in use.
ALTER TABLE pairings ADD COLUMN taken_back INTEGER NOT NULL DEFAULT 0;

UPDATE pairings SET decided = CASE
    WHEN json_array_length(entrants) = 1 THEN 'bye'
    WHEN called_off THEN 'called_off'
    WHEN json_array_length(game_ids) = 2 THEN 'played'
    WHEN EXISTS (SELECT 1 FROM games g CROSS JOIN moves ON game_seq = g.seq
        WHERE g.id = duel_id AND ply = g.opening + 2) THEN 'played'
    ELSE 'forfeit' END
WHERE points IS NOT NULL;

-- With `final_rank`, these are the entrant's row of a finished tournament's table.
ALTER TABLE entrants ADD COLUMN points INTEGER;
ALTER TABLE entrants ADD COLUMN buchholz INTEGER;
ALTER TABLE entrants ADD COLUMN sonneborn_berger INTEGER;
ALTER TABLE entrants ADD COLUMN duels INTEGER;
ALTER TABLE entrants ADD COLUMN latest_pairing INTEGER;

-- Tournaments that have finished keep the figures that they were ranked by. In those, every opponent
-- counts with their points, and a Swiss bye counts as an opponent with the entrant's own points.
UPDATE entrants SET points = 0, buchholz = 0, sonneborn_berger = 0, duels = 0
WHERE final_rank IS NOT NULL;

CREATE TEMP TABLE own_results AS
SELECT tournament_id, p.number AS pairing, t.terms ->> 'system' = 'swiss' AS is_swiss,
    place.value AS entrant, p.entrants ->> (1 - place.key) AS opponent, p.points ->> place.key AS won
FROM tournaments t CROSS JOIN pairings p ON p.tournament_id = t.id CROSS JOIN json_each(p.entrants) place
WHERE t.status = 'finished' AND p.points IS NOT NULL;

UPDATE entrants SET points = sums.points, duels = sums.duels, latest_pairing = sums.latest
FROM (
    SELECT tournament_id, entrant, sum(won) AS points, count(opponent) AS duels, max(pairing) AS latest
    FROM own_results GROUP BY tournament_id, entrant
) sums
WHERE entrants.tournament_id = sums.tournament_id AND entrants.number = sums.entrant;

UPDATE entrants SET buchholz = sums.buchholz, sonneborn_berger = sums.sonneborn_berger
FROM (
    SELECT own.tournament_id, entrant, sum(other.points) AS buchholz,
        sum(other.points * won) AS sonneborn_berger
    FROM own_results own CROSS JOIN entrants other ON other.tournament_id = own.tournament_id
        AND other.number = coalesce(opponent, iif(is_swiss, entrant, NULL))
    GROUP BY own.tournament_id, entrant
) sums
WHERE entrants.tournament_id = sums.tournament_id AND entrants.number = sums.entrant;

DROP TABLE own_results;
