## Solving any position: a puzzle, a task of homework, or a step of the journey

puzzle-right = Right. Keep going.
line-won = Solved!
line-refutation = Wall { $wall } loses. Here is how
line-solution = The solution
line-start = The position that was set. Step forward to see the moves.
analyse-puzzle = Analyse
show-solution = Show the solution

