-- Has the server wind up the tournaments that an earlier release left without an organiser.
INSERT INTO orders (body)
SELECT DISTINCT json_object('order', 'ban', 'player_id', p.id)
FROM organisers JOIN players p ON p.id = player_id JOIN tournaments t ON t.id = tournament_id
WHERE status <> 'finished' AND (p.kind = 'deleted' OR p.banned);
