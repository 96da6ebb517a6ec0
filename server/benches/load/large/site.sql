-- Years of a busy site. `fill.rs` describes the players who have names for ids, and makes these:
--   `lines`, some moves in each house that exists so far;
--   `models`, the generated houses that all others are copies of.
BEGIN;
CREATE TEMP TABLE n (i INTEGER PRIMARY KEY);
WITH RECURSIVE up(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM up WHERE i < 999999) INSERT INTO n SELECT i FROM up;
CREATE TEMP TABLE clock AS SELECT unixepoch() * 1000 AS now;

-- 100,000 players. A fifth have accounts, and half have Cyrillic names.
CREATE TEMP TABLE people (i INTEGER PRIMARY KEY, id TEXT, name TEXT, rated INTEGER);
INSERT INTO people
SELECT i, printf('p%021d', i), iif(i % 2, 'player', 'игрок') || (i * 7919 % 1000003), i % 5 = 0 FROM n WHERE i < 100000;
INSERT INTO players (id, name, search_name, kind, look_as_typed, look_in_capitals, look_in_small, password_hash,
    rating, deviation, volatility, duels, idle_since, hidden, banned, created_at)
SELECT id, name, name, iif(i % 500 = 5, 'bot', iif(rated, 'account', 'guest')), name, name, name,
    iif(rated, (SELECT password_hash FROM players WHERE id = 'busy'), NULL),
    iif(rated, 1000 + i * 7919 % 1000, NULL), iif(rated, 60 + i % 200, NULL), iif(rated, 0.06, NULL), rated * 9,
    iif(rated, now, NULL), i % 97 = 0, i % 331 = 7, now - (100000 - i) * 100000
FROM people, clock;
INSERT INTO tokens (hash, id, player_id, created_at) SELECT randomblob(32), id, id, 0 FROM people;
INSERT INTO invitations (id, code, label, created_at) SELECT 'i' || i, 'code' || i, 'Class ' || i, 0 FROM n WHERE i < 500;
UPDATE players SET invitation_id = 'i' || (substr(id, 2) % 500) WHERE id GLOB 'p0*' AND substr(id, 2) % 7 = 0;

INSERT OR IGNORE INTO follows
SELECT printf('p%021d', i % 40000), printf('p%021d', i * 7919 % 99991) FROM n WHERE i < 200000
UNION ALL SELECT id, 'busy' FROM people WHERE i % 20 = 0
UNION ALL SELECT 'busy', id FROM people WHERE i % 201 = 0
UNION ALL SELECT 'visitor', id FROM people WHERE i % 200 = 1;
INSERT OR IGNORE INTO ignores
SELECT id, printf('p%021d', i * 31 % 99991), i % 2 FROM people WHERE i % 10 = 3
UNION ALL SELECT 'busy', id, i % 2 FROM people WHERE i % 200 = 3;

-- 100,000 fresh houses, and 20,000 by players.
INSERT INTO houses (id, shape, search_name, played, created_at, source, walls)
SELECT printf('f%021d', i), shape, search_name, 1, 0, source, walls FROM n CROSS JOIN models ON number = i % 12 WHERE i < 100000;
INSERT INTO houses (id, shape, search_name, author_id, published, played, created_at, source, walls)
SELECT printf('h%021d', i), shape, search_name || i, iif(i % 100, printf('p%021d', i * 5), 'organiser'), i % 3 = 0, 1, 0, source, walls
FROM n CROSS JOIN models ON number = i / 7 % 12 WHERE i < 20000;
INSERT INTO deals SELECT printf('h%021d', i / 20 * 20), json_array(1 + i % 20) FROM n WHERE i < 20000;

-- A class of 100 pupils.
INSERT INTO classes (id, name, code, created_at) VALUES ('class', '4B', '123456789', 0);
CREATE TEMP TABLE roster AS SELECT i, iif(i, 'pupil' || i, 'pupil') AS id, 'Pupil ' || i AS name FROM n WHERE i < 100;
INSERT INTO players (id, name, search_name, kind, look_as_typed, look_in_capitals, look_in_small, created_at)
SELECT id, name, id, 'pupil', id, id, id, 0 FROM roster;
INSERT INTO cards (player_id, hash) SELECT id, randomblob(32) FROM roster;
INSERT INTO class_members (class_id, player_id, is_teacher)
SELECT 'class', 'teacher', 1 UNION ALL SELECT 'class', id, 0 FROM roster;

-- 2,000 tournaments, of which the last 20 are open. Then the class's 40 finished ones, and one that is open.
-- `first` is the number of its first duel among those of all.
CREATE TEMP TABLE events AS
SELECT *, sum(duels) OVER (ORDER BY i) - duels AS first FROM (
    SELECT i, CASE i WHEN 1 THEN 'arena' WHEN 2 THEN 'swiss' ELSE 't' || i END AS id,
        CASE i WHEN 1 THEN 2000 WHEN 2 THEN 1000 ELSE iif(i < 2000, 24, 100) END AS size,
        CASE WHEN i = 1 THEN 30000 WHEN i = 2 THEN 4500 WHEN i < 1980 THEN 60
            WHEN i BETWEEN 2000 AND 2039 THEN 250 ELSE 0 END AS duels,
        iif(i < 2000, NULL, 'class') AS class_id, i % 4 = 3 OR i >= 2000 AS private
    FROM n WHERE i <= 2040);
INSERT INTO tournaments (id, code, terms, private, maker_id, created_at, status, round, house_id, players, touched_at, wake_at, class_id)
SELECT id, 100000 + i,
    json_object('name', 'Cup ' || i, 'system', iif(id = 'arena', 'arena', 'swiss'), iif(id = 'arena', 'minutes', 'rounds'),
        iif(id = 'arena', 120, max(duels * 2 / size, 5)), 'house_id', 'five-rooms', 'clock', NULL,
        'private', json(iif(private, 'true', 'false')), 'class_id', class_id),
    private, iif(class_id IS NULL, 'organiser', 'teacher'), now, iif(duels, 'finished', 'open'), duels * 2 / size, iif(duels, 'five-rooms', NULL), size, now,
    iif(duels, NULL, now + 1000000000), class_id
FROM events, clock;
INSERT INTO organisers SELECT id, 'organiser' FROM events WHERE class_id IS NULL;
INSERT INTO entrants (tournament_id, number, player_id, name, state, final_rank)
SELECT id, n.i,
    CASE WHEN class_id IS NOT NULL THEN (SELECT id FROM roster WHERE i = (n.i + e.i) % 100)
        WHEN n.i = 0 THEN 'busy' WHEN n.i = 1 AND e.i % 10 = 0 THEN 'visitor' ELSE printf('p%021d', (e.i * 4999 + n.i * 37) % 100000) END,
    iif(private AND class_id IS NULL, 'Pupil ' || n.i, NULL), 'active', iif(duels, n.i + 1, NULL)
FROM events e CROSS JOIN n ON n.i < size;

-- A duel's two games are neighbours, and four games in ten are of tournaments until there are no more.
CREATE TEMP TABLE duels AS
SELECT id, private, class_id, n.i AS number, 1 + n.i * 2 / size AS round, n.i % (size / 2) AS one,
    size / 2 + (n.i + n.i * 2 / size) % (size / 2) AS other, (first + n.i) / 2 * 10 + 3 + (first + n.i) % 2 * 2 AS seq
FROM events CROSS JOIN n ON n.i < duels;
INSERT INTO pairings (tournament_id, number, round, entrants, house_id, duel_id, called_off, game_ids, points, decided)
SELECT id, number, round, json_array(one, other), 'five-rooms', printf('g%021d', seq), 0,
    json_array(printf('g%021d', seq), printf('g%021d', seq + 1)), json_array(seq % 3, 2 - seq % 3), 'played' FROM duels;
UPDATE entrants SET points = sums.points, duels = sums.duels, latest_pairing = sums.latest, buchholz = 0, sonneborn_berger = 0
FROM (
    SELECT tournament_id, value AS entrant, sum(points ->> key) AS points, count(*) AS duels, max(number) AS latest
    FROM pairings CROSS JOIN json_each(entrants) GROUP BY tournament_id, value
) sums
WHERE entrants.tournament_id = sums.tournament_id AND number = entrant;

CREATE TEMP TABLE planned (seq INTEGER PRIMARY KEY, house_id, one, other, private, tournament_id, one_entrant, other_entrant, class_id);
INSERT INTO planned
SELECT seq + i, 'five-rooms', a.player_id, b.player_id, private, id, a.number, b.number, class_id
FROM duels CROSS JOIN n ON i < 2
    CROSS JOIN entrants a ON a.tournament_id = id AND a.number = iif(i, other, one)
    CROSS JOIN entrants b ON b.tournament_id = id AND b.number = iif(i, one, other);
-- Players with low numbers play far more than the rest.
INSERT OR IGNORE INTO planned (seq, house_id, one, other, private)
SELECT i + 1,
    CASE WHEN i % 10 > 7 OR i % 30 = 0 THEN printf('f%021d', i / 10) WHEN i % 10 = 7 THEN printf('h%021d', i / 10 % 20000)
        WHEN i % 101 = 0 THEN 'castle' WHEN i % 999 = 2 THEN 'bank' ELSE 'five-rooms' END,
    CASE WHEN i >= 990000 AND i % 2 THEN 'hoarder' WHEN i % 10 = 0 THEN 'busy' WHEN i % 200 = 1 THEN 'visitor' WHEN i % 50 = 7 THEN 'secretive'
        ELSE printf('p%021d', 2 * (i * 7919 % 50000 * (i * 131 % 997) / 997)) END,
    CASE WHEN i % 50 = 0 THEN 'rival' WHEN i % 50 = 10 OR i % 10 = 6 THEN 'computer-3'
        ELSE printf('p%021d', 1 + 2 * (i * 104729 % 49999 * (i * 37 % 991) / 991)) END,
    i % 7 = 0 OR i % 50 = 7
FROM n;

-- A million games. The last 10,000 are live and have no clock.
INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at, wake_at,
    tournament_id, gangster_entrant, sheriff_entrant, class_id)
SELECT seq, printf('g%021d', seq), house_id, iif(swap, other, one), iif(swap, one, other), private, 0,
    now - (1000000 - seq) * 30000, now + 100000000, tournament_id, one_entrant, other_entrant, class_id
FROM (SELECT *, tournament_id IS NULL AND seq / 200 % 2 AS swap FROM planned), clock;
CREATE TEMP TABLE shaped (shape, ply, wall, PRIMARY KEY (shape, ply)) WITHOUT ROWID;
INSERT OR IGNORE INTO shaped SELECT shape, key + 1, value FROM lines JOIN houses ON houses.id = house_id, json_each(moves);
INSERT INTO moves (game_seq, ply, wall, took_ms, made_at)
SELECT g.seq, ply, wall, 1500, started_at FROM games g CROSS JOIN houses h ON h.id = house_id
    CROSS JOIN shaped ON shaped.shape = h.shape AND ply <= 6 + g.seq % 13;
UPDATE games SET ended_at = started_at, wake_at = NULL, winner = iif(seq % 97 = 0, NULL, iif(seq % 3, 'gangster', 'sheriff')),
    reason = CASE WHEN seq % 97 = 0 THEN 'aborted' WHEN seq % 13 = 0 THEN 'timeout' WHEN seq % 9973 = 1 THEN 'abandoned' ELSE 'resigned' END
WHERE seq <= 990000;
INSERT INTO ratings
SELECT iif(one = 'busy', one, other), seq, 1500 + seq % 100, now - (1000000 - seq) * 30000 FROM planned, clock
WHERE seq <= 990000 AND iif(one = 'busy', seq % 20 = 1, other GLOB 'p*5');

-- Every finished game is counted. Each of the last 100,000 has four mistakes, and in `five-rooms` one is a puzzle.
INSERT INTO counted_games SELECT seq, 4, 4, 'whole' FROM games WHERE seq <= 990000;
INSERT INTO missed_wins
SELECT seq, i, CASE (seq + i) % 3 WHEN 0 THEN 'cut_off' WHEN 1 THEN 'no_way_out' ELSE 'winning_reply' END,
    iif(i = 2 AND house_id = 'five-rooms', '[1]', NULL), iif(i = 2 AND house_id = 'five-rooms', 13, NULL)
FROM games CROSS JOIN n ON i BETWEEN 2 AND 5 WHERE seq BETWEEN 890001 AND 990000;

INSERT INTO rematch_offers
SELECT seq, 'gangster', sheriff_id, 1, seq % 2, now - seq % 337 * 3600000 FROM games, clock WHERE seq BETWEEN 960000 AND 990000;
INSERT INTO challenges (lobby_id, host_id, opponent_id, created_at, answer, answered_at)
SELECT 'c' || i, iif(i % 100, id, 'busy'), printf('p%021d', i * 3), now - i % 337 * 3600000, 'declined', now - i % 337 * 3600000
FROM people, clock WHERE i < 20000;
INSERT INTO lobbies
SELECT 'l' || i, iif(i < 20, 'busy', id), 0, '{"house_id": "five-rooms", "role": "gangster", "clock": null, "private": true}', now
FROM people, clock WHERE i < 5000;

-- 300,000 lines of chat, of which 5,000 are at the first game.
INSERT INTO chat (id, game_seq, from_player, author_id, text, created_at)
SELECT printf('m%021d', i), iif(i < 5000, 1, seq), i >= 5000, one, 'Well played, and good luck in the next one', 0
FROM n CROSS JOIN planned ON seq = 1 + i * 10 / 3 + i / 3 % 2 * iif(i % 3, 1, 0) WHERE i < 299000;
INSERT INTO complaints (id, subject, subject_id, player_id, reporter_id, quote, note, created_at, closed_at)
SELECT 'r' || i, iif(i % 3, 'message', 'player'), iif(i % 3, chat.id, author_id), author_id, printf('p%021d', i), text, 'Rude', 0,
    iif(i % 40, now - (5000 - i) * 1560000, NULL)
FROM n CROSS JOIN chat ON seq = 1 + i * 59, clock WHERE i < 5000;
INSERT INTO acts (id, kind, target_id, player_id, moderator_id, detail, before, made_at)
SELECT 'a' || i, 'close_report', 'r' || (i - 15000), printf('p%021d', i), 'moderator', 'Rude', iif(i < 15000, NULL, '[]'), 0
FROM n WHERE i < 20000;

-- 20,000 players have tried 15 puzzles each, and two have tried all.
INSERT INTO puzzle_tries (player_id, puzzle_id, solved, tried_at)
SELECT people.id, puzzles.id, (i + seq) % 3 > 0, now FROM people CROSS JOIN puzzles ON seq BETWEEN i % 200 AND i % 200 + 14, clock WHERE i < 20000
UNION ALL SELECT players.id, puzzles.id, seq % 3 > 0, now FROM players, puzzles, clock WHERE players.id IN ('busy', 'visitor');
INSERT INTO daily_tries SELECT 'busy', now / 86400000 - i, 1 FROM n, clock WHERE i < 1000;

-- 2,000 sets of homework. The first is as large as a set can be, and the others have 10 tasks and 25 pupils.
INSERT INTO homework (seq, id, author_id, title, created_at)
SELECT i + 1, 'set' || i, CASE i % 10 WHEN 0 THEN 'organiser' WHEN 5 THEN 'teacher' ELSE printf('p%021d', i % 300 * 5) END,
    'Week ' || i, 0 FROM n WHERE i < 2000;
-- The class has 80 more, which all its pupils have done.
INSERT INTO homework (seq, id, author_id, title, created_at, class_id)
SELECT i + 1, 'set' || i, 'teacher', 'Week ' || i, 0, 'class' FROM n WHERE i BETWEEN 2000 AND 2079;
INSERT INTO homework_tasks (homework_id, house_id, moves, is_puzzle, answer)
SELECT h.id, house_id, moves, p.seq % 2, '{"winning": [1], "line": [1, 2, 3]}'
FROM homework h CROSS JOIN puzzles p ON p.seq BETWEEN h.seq % 200 AND h.seq % 200 + iif(h.seq = 1, 49, 9);
INSERT INTO pupils (homework_id, player_id, name)
SELECT h.id, iif(i = 0 AND seq % 10 < 2, iif(seq % 10, 'busy', 'visitor'), printf('p%021d', seq * 25 + i)), 'Pupil ' || i
FROM homework h CROSS JOIN n ON i < iif(seq = 1, 300, 25) WHERE class_id IS NULL
UNION ALL SELECT h.id, roster.id, name FROM homework h CROSS JOIN roster WHERE class_id IS NOT NULL;
INSERT INTO earlier_guests (class_id, guest_id, pupil_id)
SELECT 'class', player_id, (SELECT id FROM roster WHERE i = pupils.seq % 100)
FROM pupils JOIN homework h ON h.id = homework_id JOIN players p ON p.id = player_id
WHERE author_id = 'teacher' AND kind = 'guest' LIMIT 300;
INSERT INTO task_work (pupil_seq, task_id, state, slips)
SELECT seq, t.id, iif((seq + t.id) % 5, 'solved', 'trying'), iif((seq + t.id) % 3, '[]', '[{"turn":1,"wall":2},{"turn":1,"wall":3}]')
FROM pupils JOIN homework_tasks t USING (homework_id);

-- 20,000 studies. `rival` has 200, of which the first ten are near the largest size, and `pupil` has one.
INSERT INTO studies (id, author_id, class_id, house_id, title, moves, comment_count, changed_at, version)
SELECT 'study' || i, CASE WHEN i < 200 THEN 'rival' WHEN i = 200 THEN 'pupil' ELSE printf('p%021d', i % 5000 * 5) END,
    iif(i = 200, 'class', NULL), 'five-rooms', 'Study ' || i, '[]', iif(i < 10, 64, 3), now, 2 FROM n, clock WHERE i < 20000;
CREATE TEMP TABLE outer_walls AS SELECT value AS wall FROM json_each('[1, 2, 3, 4, 7, 12, 14, 15, 16]');
CREATE TEMP TABLE study_lines AS
SELECT '[]' AS moves UNION ALL SELECT json_array(a.wall, b.wall) FROM outer_walls a, outer_walls b WHERE a.wall <> b.wall;
INSERT INTO study_positions
SELECT id, (SELECT json_group_array(json_object('moves', json(l.moves),
        'comment', replace(hex(zeroblob(iif(comment_count > 3, 2000, 100))), '00', 'я')))
    FROM study_lines l WHERE l.rowid <= comment_count)
FROM studies;

-- A server restarts once a week, and has long since read every name.
INSERT INTO uptimes (down_since, started_at, seen_at)
SELECT at - 1000, at, at FROM (SELECT now - (i + 1) * 604800000 AS at FROM n, clock WHERE i < 150) ORDER BY at;
DELETE FROM name_changes;
COMMIT;
