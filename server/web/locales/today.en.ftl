## Today's puzzle, on any page

daily-puzzle = Today's puzzle
puzzle-goal-sheriff = Catch the Gangster in { $count ->
    [one] { $count } move
   *[other] { $count } moves
    }
puzzle-goal-gangster = Escape the Sheriff in { $count } moves
today-solved = Solved
today-missed = Not this time
today-days = { $count ->
    [one] { $count } day
   *[other] { $count } days
    } in a row
today-solve = Solve it
today-more = More puzzles
