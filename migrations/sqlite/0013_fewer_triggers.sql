-- The server now does this work itself, in the feature that each table belongs to.
DROP TRIGGER game_starts;
DROP TRIGGER timed_game_withdraws_lobbies;
DROP TRIGGER deals_go_with_their_house;
