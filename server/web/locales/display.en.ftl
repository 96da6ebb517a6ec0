## A tournament's display

display-open = Scan the picture, or open
display-code = and enter the code
display-open-address = Open
display-card = and enter the digits on your card, or scan the card
display-class-then = { $with_code ->
    [true] Tap your name, and then this tournament.
   *[false] Then tap this tournament.
    }
display-open-class = No cards? Open the class for a lesson, and its code appears here.
display-locked = Entry is closed.
display-closed = Nobody else can enter.
display-listen = Start it again with
display-nobody = Nobody has entered yet
display-too-few = It takes two players.
display-unlock = Open entry
display-boards = Boards
display-table = Standings
display-results = Results
display-all-boards = All boards
results-correct-hint = Press a score to correct it.
mark-letter = { $mark ->
    [forfeit] F
    [ruling] R
    [called_off] C
   *[void] N
    }
mark-meaning = { $mark ->
    [forfeit] Forfeit: not played, because somebody was not there
    [ruling] Ruling: decided or corrected by the organiser
    [called_off] Called off before its end
   *[void] Not counted: no duel of the round was finished
    }
display-podium = Podium
display-full-screen = Full screen
display-round-over = Round { $round } of { $rounds } is over
display-no-duels = No duel is being played just now.
display-awaited = Waiting for { $names }
display-bye = No opponent this round:
display-top-boards = These are the boards of the top { $count } players.
display-top-duels = Duels shown: { $count } of { $playing }.
display-open-game = Open the game

## Its results

results-place = { $place ->
    [1] 1st place
    [2] 2nd place
   *[3] 3rd place
    }
results-points = { $count ->
    [one] { $count } point
   *[other] { $count } points
    }
results-more = and { $count } more
results-no-winner = Nobody scored, so there is no winner.
results-table = Final table
results-so-far = The table so far
results-nobody = There are no players.
results-unfinished = The podium and the questions for the class appear here when the tournament ends.
results-in-play = playing
results-duel = { $name } v { $opponent }: { $score }
results-duels-of = The duels of { $name }: { $count }
results-csv = Table (CSV)
results-zip = All games (zip)

## Questions for the class

question-list = Questions for the class
question-note = In each of these positions somebody let a win slip. The answer stays hidden until you ask for it.
question-none = No clear-cut mistake was found in these games, so there are no questions.
question-searching = Looking for instructive mistakes…
question-games-left = Looking for instructive mistakes. Games left: { $count }
question-number = Question { $number }
question-of = Question { $number } of { $count }
question-hint = { $times ->
    [1] Somebody missed the win here.
   *[other] The win was missed here in { $times } games.
    } Which wall would you cross?
question-right = Right!
question-played = In the game, wall { $played } was crossed. Step forward to see the win.
question-back = Back to the question
question-next = Next question
question-game = The game it came from
question-close = Back to the results
