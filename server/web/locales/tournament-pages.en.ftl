## Making a tournament

terms-name = Name of the tournament
for-class = For the class
terms-where = Where it is played
on-devices = On devices
on-paper-note = You print the boards of each round, and enter the results afterwards. Players need only a pencil.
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

## A tournament's page

entrants = Players
entry-number = No.
no-entrants = Nobody has entered yet.
standings = Standings
how-ranked = How places are decided
places-points = { $system ->
    [swiss] Each game won is a point, and so is a round without an opponent.
   *[other] Each game won is a point.
    } Whoever has more points is ahead.
places-buchholz = With equal points, whoever had the harder opponents is ahead. Add up the points of everybody they played: opponents with 4, 3 and 1 points make 8. This sum is called Buchholz.
places-sonneborn_berger = { $system ->
    [swiss] If that is equal too,
   *[other] With equal points,
    } whoever won against stronger players is ahead. For each game won, add that opponent's points: two wins against somebody with 4 points and one against somebody with 3 make 11. This sum is called Sonneborn-Berger.
places-shared = Players who are still level share a place.
places-unplayed = Nobody drops because an opponent went home: in these sums, that opponent counts as if they had scored 1 in each later round. A round that a player did not play counts as a made-up opponent, about as strong as that player. Chess tournaments follow the same rules.
round-duels = Duels
to-display = All boards and results
to-own-class = To the class
clocks-stopped = Paused: all clocks are stopped
pager-page = { $page } of { $pages }
pager-previous = Previous
pager-next = Next
rows-shown = { $from }–{ $to } of { $players }
arena-duels = Playing now
no-duels = No duel is being played.
no-duels-yet = No duels yet.
no-opponent = no opponent
duel-waits = waiting for a player
watch-duel = Watch
game-number = Game { $number }
to-projector = Show on the projector
follow-entrant = Follow their games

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
results-to-enter = Results still to enter: { $count }
pause-clocks = Pause all clocks
resume-clocks = Resume all clocks
missing-players = Missing:
tournament-link = The tournament's link
switch-locked = Close entry
switch-chat = Chat in games
play-too = Play too
other-device = Run it from another device
end-tournament = End the tournament
end-question = End the tournament now?
end-final = The standings become final.
end-on-paper = Results still to enter: { $count }. Such a pair is taken out if either has a later duel. Otherwise it is called off, and you can still correct it.
end-void = No duel of round { $round } has been played out, so this round will count for nothing, and nor will a bye in it.
end-unfinished = Finished duels count. { $count ->
    [one] { $count } unfinished duel is
   *[other] { $count } unfinished duels are
    } called off{ $system ->
    [swiss] , and each of those players gets 1 point, as for a bye.
   *[other] , and only the games already won there count.
    }
organiser-hint = { $in_class ->
    [true] Press a player's name to pause or remove them, or to see all their duels.
   *[false] Press a player's name to rename, pause or remove them, or to move them to another device.
    }
correct-hint = You can still correct any result: press a player's name, or Correct beside a duel.
rename-entrant = Rename
hold-entrant = Pause this player
bring-back = Bring back
move-seat = Move to another device
remove-entrant = Remove
remove-question = { $status ->
    [open] Remove { $name } from the tournament?
   *[other] Remove { $name } from the tournament? If they are in a duel, they lose it.
    }
seat-of = { $name }: moving to another device
pass-how = On the other device, scan this, or open { $address } and type the digits.
pass-lasts = The code works once, within { $minutes } min.
pass-seat-note = The points and the game in play move to that device.
pass-organiser-note = Whoever uses it can run the tournament, so keep it off the projector.

## A class's pupils

not-entered = Not entered
not-entered-hint = Or press a name to enter that pupil.
pupil-is-here = here
enter-all-here = Enter all who are here ({ $count })
enter-whole-class = Enter the whole class ({ $count })

## Deciding a duel

decide-duel = Decide
correct-duel = Correct
duel-title = { $one } v { $other }
named-score = { $one } { $score } { $other }
ruling-title = { $game ->
    [0] The duel has not begun
    [1] End the first game, so that the second starts
   *[other] End the second game
    }
award = { $name } wins
award-nobody = Call the duel off
call-off-note = { $system ->
    [swiss] Called off, it scores 1–1, as long as another duel of the round is played out.
   *[other] If it is called off, only a game that has been won counts.
    }
result-title = { $count ->
    [1] Points for this bye
   *[other] Set the whole duel's result
    }
forfeit-title = Forfeit: whoever did not come { $pauses ->
    [true] loses 0–2, and is paused
   *[false] loses 0–2
    }
forfeit-of = { $count ->
    [1] { $name } did not come
   *[other] Neither came
    }
replay-duel = Replay the duel
replay-duel-question = { $status ->
    [finished] Open the tournament again, to replay this duel?
   *[other] Play this duel again from the start?
    } Its result and its games so far will no longer count.
take-duel-back = Take it out
take-duel-back-question = Take this pairing out of the tournament, with its points?

## On paper

print-boards = Print the boards
add-duel = Add a duel
duel-one = One player
duel-other = The other
duel-saved = Saved: { $duel }
paper-names = Names
paper-pairs = This round's pairs
paper-blank = Blank lines
paper-pairs-note = Each pair gets a strip with two boards, one for each game. Afterwards, press each duel's score on the tournament's page.
paper-blank-note = Print a copy for every six players. Afterwards, press Add a duel on the tournament's page for any two who played.
paper-no-house = Each round gets its boards when it starts. Start a round, and then print.
paper-large-house = This house is cramped on a sixth of a page. A whole page suits it better:
paper-winner = Winner of game { $game }:
paper-head-start = These games have begun: the thick walls are used up. Go on from the two marks, with the { $role ->
    [gangster] Gangster
   *[sheriff] Sheriff
    } to move.
