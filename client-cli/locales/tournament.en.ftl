## Tournaments

tournaments-title = Tournaments
tab-current = Current
tab-finished = Finished
code-prompt = A tournament's six digits, or a pass's eight:
code-is-digits = A code is six digits, and a pass is eight.
join-code = Code { $code }
count-entrants = { $count ->
    [one] { $count } player
   *[other] { $count } players
}
final-place = Place { $rank }
is-rated = rated
organised-by = run by { $name }
round-of = Round { $round } of { $rounds }
duels-in-play = { $count ->
    [one] { $count } duel in play
   *[other] { $count } duels in play
}
starts-in = starts in { $left }
ends-in = { $left } left
next-round-in = next round in { $left }
clocks-are-paused = clocks paused
time-is-up = time is up
page-of = Page { $page } of { $pages }
no-entrants = Nobody is here yet.
duel-bye = { $name } has a bye
duel-result = { $players }, { $one }–{ $other }

## Taking part in one

entry-prompt = Your name in this tournament:
name-is-required = Type a name, so that the others know who you are.
entry-needs-name = A name is needed to join. Run: catchme tournament { $link } --join --as NAME
awaiting-server = Waiting for the server…
how-to-enter = Press j to join.
entry-is-closed = Entry is closed, but you can watch the games.
how-to-come-back = You have left this tournament. Press j to come back.
you-left = You have left this tournament.
you-entered = You have joined as { $name }.
your-place = { $name }: place { $rank }, { $points ->
    [one] { $points } point
   *[other] { $points } points
}
you-are-paused = You are paused, and will not be paired. Press r to resume.
await-start = Waiting for the start. Your game will open by itself.
await-round = Waiting for the next round. Your game will open by itself.
await-opponent = Waiting for an opponent. Your game will open by itself.
await-end = Waiting for the last duels to end.
await-resumption = The organiser has paused the tournament.
await-paper = This tournament is played on paper. The organiser enters the results.
you-have-bye = { $system ->
    [swiss] You have a bye this round, which scores a point.
   *[other] You have a bye this round.
}
duel-is-on = Your duel with { $name } is on. Press g to go to the board.
duel-is-on-paper = You play { $name } on paper. Tell the organiser the result.
duel-misses-you = Your game with { $name } is waiting for you. Press g to go to the board.
duel-awaits-you = Your duel with { $name } starts when your other timed game ends.
duel-awaits-them = Your duel starts when { $name } has finished another game.
ask-leave-tournament = Leave the tournament? A duel in play would be lost. (y/n)
ask-leave-duel = You may lose a tournament's game by leaving it. Leave anyway? (y/n)
back-to-tournament = To the tournament in { $seconds } s. Esc stays here.
