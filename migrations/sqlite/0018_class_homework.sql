ALTER TABLE homework ADD COLUMN note TEXT;
ALTER TABLE homework ADD COLUMN due_at INTEGER;

-- When the work last changed. Null for work that an earlier release stored, which is never late.
ALTER TABLE task_work ADD COLUMN worked_at INTEGER;

-- Earlier releases let two pupils of a set have one name. The first keeps it, and each later one gets
-- the lowest number that nobody in the set has with that name: "Ann 2", "Ann 3". A name has at most 32
-- characters and a set 300 pupils, so a name is cut to 28 characters before its number.
WITH RECURSIVE
numbers (number) AS (SELECT 2 UNION ALL SELECT number + 1 FROM numbers WHERE number < 300),
counted AS (
    SELECT seq, homework_id, rtrim(substr(name, 1, 28)) AS stem,
        count(*) OVER (PARTITION BY homework_id) AS set_size,
        row_number() OVER (PARTITION BY homework_id, lower(name) ORDER BY seq) AS nth
    FROM pupils
),
namesakes AS MATERIALIZED (
    SELECT seq, homework_id, stem, set_size,
        row_number() OVER (PARTITION BY homework_id, lower(stem) ORDER BY seq) AS place
    FROM counted WHERE nth > 1
),
free AS MATERIALIZED (
    SELECT homework_id, lower(stem) AS stem, number,
        row_number() OVER (PARTITION BY homework_id, lower(stem) ORDER BY number) AS place
    FROM namesakes n CROSS JOIN numbers
    WHERE n.place = 1 AND number <= set_size AND NOT EXISTS (SELECT 1 FROM pupils
        WHERE homework_id = n.homework_id AND lower(name) = lower(n.stem) || ' ' || number)
)
UPDATE pupils SET name = n.stem || ' ' || f.number
FROM namesakes n
JOIN free f ON f.homework_id = n.homework_id AND f.stem = lower(n.stem) AND f.place = n.place
WHERE pupils.seq = n.seq;
