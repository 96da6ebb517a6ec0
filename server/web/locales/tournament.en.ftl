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
round-number = Round { $round } of { $rounds }
dated = { $status ->
    [open] Starts
   *[other] Ended
    } { $date }
rank-among = Place { $rank } of { $players }

## Making a tournament

terms-name = Name of the tournament
usual-tournament-name = Tournament of { $date }
terms-system = Who plays whom
system-swiss-note = Best for a lesson. Everybody plays in each round, against somebody with a close score.
system-round_robin-note = Everybody meets everybody. It takes up to 16 players, and nobody can enter late.
system-arena-note = For a set time, whoever is free gets a new opponent at once. Players come and go.
terms-rounds = Rounds
rounds-by-players = By the number of players
terms-duration = Length in minutes
fresh-houses-note = Each round gets a house of its own.
terms-audience = Who can enter
entry-link = By link or code
entry-anybody = Anybody
entry-link-note = The tournament, its games and the players' names are in no public list.
entry-anybody-note = The tournament is listed on the home page, and anybody can watch its games.
terms-start = Start time, if it is to run by itself
start-by-hand-note = Without a time, you start each round with a button.
start-timed-note = It starts at this time, and goes on without you.
terms-bots = Bots may enter
terms-rated = Rated: for accounts only, in houses that nobody has seen
create-tournament = Create the tournament

## Codes and passes

code = Code
code-is = Code { $code }
code-note = Type the digits that the organiser shows you.
pass-given = This code is from the organiser, and works once. Continue on the device that you will use.
use-code = Continue
error-code-length = A tournament's code has six digits, and a code for another device has eight.
seat-of = { $name }: moving to another device
pass-how = On the other device, scan this, or open { $address } and type the digits.
pass-lasts = The code works once, within { $minutes } min.
pass-seat-note = The points and the game in play move to that device.
pass-organiser-note = Whoever uses it can run the tournament, so keep it off the projector.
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
part-early = You are in! Keep the screen on: your game will open by itself when the tournament starts.
part-playing = You are playing { $name }.
part-busy = Your duel with { $name } starts as soon as your other game ends.
part-awaiting = Your duel with { $name } starts as soon as they are free.
part-seeking = Looking for your next opponent…
part-between = Your next game will open by itself when the next round starts.
part-done = That was your last round. The others are finishing theirs.
part-bye = { $system ->
    [swiss] You have no opponent in this round, and get a point.
   *[other] You have no opponent in this round.
    }
bye-meanwhile = Play something meanwhile: your next game will open by itself.
bye-at-last = This is the last round. Play something while the others finish.
part-paused = You are paused, and get no games until you resume.
part-held = The organiser has paused you. Ask them to bring you back.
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

## A tournament's page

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
entrants = Players
entry-number = No.
no-entrants = Nobody has entered yet.
standings = Standings
how-ranked = How places are decided
rows-before = Higher
rows-after = Lower
rows-shown = { $from }–{ $to } of { $players }
round-duels-running = This round
round-duels-finished = The last round
arena-duels = Playing now
no-duels = No duel is being played.
no-duels-yet = No duels yet.
no-opponent = no opponent
duel-waits = waiting for a player
watch-duel = Watch
game-number = Game { $number }
to-projector = Show on the projector
to-wall = All boards
to-results = Results
follow-entrant = Follow their games
following-entrant = You are following { $name }. Each of their games opens by itself.
stop-following = Stop following

## Running a tournament

you-organise = You run this tournament
begin-round = Start round { $round }
begin-arena = Start the arena
start-when-ready = Start when everybody is in.
round-is-over = All duels of this round are over.
duels-in-play = { $count ->
    [one] { $count } duel is
   *[other] { $count } duels are
    } being played.
tournament-link = The tournament's link
switch-locked = Close entry
switch-chat = Chat in games
play-too = Play too
other-device = Run it from another device
end-tournament = End the tournament
end-question = End the tournament now? Unfinished games are called off, and the standings become final.
organiser-hint = Press a player's name to rename, pause or remove them, or to move them to another device.
rename-entrant = Rename
hold-entrant = Pause this player
bring-back = Bring back
move-seat = Move to another device
remove-entrant = Remove
remove-question = { $status ->
    [open] Remove { $name } from the tournament?
   *[other] Remove { $name } from the tournament? If they are in a duel, they lose it.
    }
end-game = End the game
ruling-title = End the game: { $one } v { $other }
ruling-note = { $game ->
    [0] This duel has not begun. Whoever you choose wins it 2–0.
    [1] This is the duel's first game. If you name a winner, the second game starts.
   *[other] This is the duel's second game. Whoever you choose gets its point.
    }
award = { $name } wins
award-nobody = Call it off, and end the duel

## A tournament's game

rival-awaited = { $name } is not here yet. If they do not come within { $count } s, you win.
duel-ended = The duel is over, { $won }–{ $lost }
to-tournament = To the tournament
review-after-round = The review opens when this round is over.
