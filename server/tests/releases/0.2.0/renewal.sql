UPDATE tournaments SET touched_at = touched_at + :age, wake_at = wake_at + :age;
UPDATE players SET silenced_until = silenced_until + :age;
UPDATE complaints SET closed_at = closed_at + :age;
UPDATE challenges SET answered_at = answered_at + :age;
UPDATE rematch_offers SET made_at = made_at + :age;
