## Tournaments in lists

page-tournaments = Tournaments
page-organise = Run a tournament
page-join = Enter a code
tournaments-note = For a class, a club or an open hour. Anybody can run one, and nobody needs an account.
your-tournaments = Your tournaments
current-tournaments = On now, and coming up
finished-tournaments = Finished
no-tournaments = No public tournament is on just now.
count-rounds = { $count ->
    [one] { $count } round
   *[other] { $count } rounds
    }
count-players = { $count ->
    [one] { $count } player
   *[other] { $count } players
    }
rated-tournament = rated
on-paper = On paper
round-number = Round { $round } of { $rounds }
dated = { $status ->
    [open] Starts
   *[other] Ended
    } { $date }
rank-among = Place { $rank } of { $players }
usual-tournament-name = Tournament of { $date }

## Codes and passes

code = Code
code-is = Code { $code }
pass-given = This code is from the organiser, and works once. Continue on the device that you will use.
use-code = Continue
only-this-computer = Other devices cannot open this address: the server listens only to this computer.

## A player's part

enter-tournament = Enter the tournament
you-enter-as = You will play as { $name }.
rated-needs-account = This tournament is rated, so its players need accounts.
tournament-full = This tournament is full.
own-score = Place { $rank } · { $points ->
    [one] { $points } point
   *[other] { $points } points
    }
part-early = { $on_paper ->
    [true] You are in! This tournament is played on paper.
   *[false] You are in! Keep the screen on: your game will open by itself when the tournament starts.
    }
part-paper = Play { $name } on paper, and tell the organiser the result.
part-playing = You are playing { $name }.
part-busy = Your duel with { $name } starts as soon as your other game ends.
part-awaiting = Your duel with { $name } starts as soon as they are free.
part-seeking = Looking for your next opponent…
part-between = { $on_paper ->
    [true] Your next opponent will be named here when the next round starts.
   *[false] Your next game will open by itself when the next round starts.
    }
part-late = You are in! This round began without you, so you play from the next one.
part-done = { $system ->
    [arena] Time is up. The last duels are being finished.
   *[other] That was your last round. The others are finishing theirs.
    }
part-bye = { $system ->
    [swiss] You have no opponent in this round, and get a point.
   *[other] You have no opponent in this round.
    }
bye-meanwhile = Play something meanwhile: your next game will open by itself.
bye-at-last = This is the last round. Play something while the others finish.
part-paused = { $system ->
    [round_robin] You are paused, but everybody meets everybody here, so your next game will still open by itself.
   *[other] You are paused, and get no games until you resume.
    }
part-held = The organiser has paused you. { $system ->
    [round_robin] Ask them to bring you back, or you lose each duel that you miss.
   *[other] Ask them to bring you back.
    }
part-withdrawn = You have left this tournament.
part-removed = The organiser has removed you from this tournament.
part-finished = The tournament is over.
part-ranked = The tournament is over. Your place: { $rank } of { $players }.
to-own-game = Go to your game
solve-puzzle = Solve a puzzle
pause-playing = Pause
resume-playing = Resume
pause-later = Pause after this duel
resume-later = Cancel the pause
leave-tournament = Leave
leave-question = { $status ->
    [open] Leave this tournament?
   *[other] Leave this tournament? If you are in a duel, you lose it.
    }
enter-again = Enter again
see-results = See the results

## Countdowns, and following a player

due-in = { $what ->
    [start] Starts in
    [round] Next round in
   *[end] Ends in
    } { $time }
due-now = { $what ->
    [end] The last duels
   *[other] About to start
    }
due-but-too-few = Waiting for two players
following-entrant = You are following { $name }. Each of their games opens by itself.
stop-following = Stop following

## A tournament's game

rival-awaited = { $name } is not here yet. If they do not come within { $count } s, you win.
duel-ended = The duel is over, { $won }–{ $lost }
to-tournament = To the tournament
review-after-round = The review opens when this round is over.
