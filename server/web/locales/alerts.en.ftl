## Web Push: each alert's title and body

alert-clock = { $time } + { $increment } s a move
alert-challenge = { $name } challenges you
alert-challenge-body = { $time }. Tap to answer.
alert-rematch = { $name } offers a rematch
alert-rematch-body = { $time }. Tap to answer.
alert-start = Your game with { $name } has started
alert-start-body = { $time }.
alert-waiting = { $name } is waiting at the board
alert-waiting-body = { $time }. Tap to play.
alert-turn = Your turn against { $name }
alert-turn-body = { $time }. Tap to move.
alert-deadline = Your time against { $name } is running out
alert-deadline-body = Move within { $hours } hours.
alert-ended-body = Tap to see the game.
