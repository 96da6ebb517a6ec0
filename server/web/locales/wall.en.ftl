## A tournament on the big screen

projector-open = Scan the picture, or open
projector-code = and enter the code
projector-locked = Entry is closed.
projector-closed = Nobody else can enter.
projector-listen = Start it again with
projector-nobody = Nobody has entered yet
projector-too-few = It takes two players.
projector-unlock = Open entry
projector-results = Results and questions
wall-boards = Boards
wall-table = Standings
wall-podium = Podium
wall-full-screen = Full screen
wall-round-over = Round { $round } of { $rounds } is over
wall-no-duels = No duel is being played just now.
wall-awaited = Waiting for { $names }
wall-not-played = This duel was not played.
wall-bye = No opponent this round:
wall-top-boards = These are the boards of the top { $count } players.
wall-top-duels = Duels shown: { $count } of { $playing }.
wall-open-game = Open the game
wall-page = { $page } of { $pages }
wall-previous = Previous page
wall-next = Next page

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
results-bye = bye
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
