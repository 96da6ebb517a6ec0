## Puzzles

puzzle-task = { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } to move and win
puzzle-daily = Today's puzzle
puzzle-grade = { $grade ->
    [easy] Easy
    [medium] Medium
   *[hard] Hard
    }
puzzle-rating = Puzzle rating { $rating }
puzzle-count = Solved { $solved } of { $total }
puzzle-streak = Streak { $streak }, best { $best }
puzzle-days = Days in a row: { $days }
puzzle-find = Find the wall that wins: { $choice }
puzzle-practice = Tried before, so this is practice: { $choice }
puzzle-right = Right. Keep going: { $choice }
puzzle-won = Solved! { $progress }
puzzle-won-late = Solved, but only a first try counts. { $progress }
puzzle-refuted = Wall { $wall } loses. { $progress }
puzzle-solution = The solution. { $progress }
daily-puzzle-state = { $state ->
    [solved] Today's puzzle: solved
    [missed] Today's puzzle: missed
   *[open] Today's puzzle
    }
filter-any-grade = Near my rating
filter-any-role = Either role
filter-any-theme = Any theme
legend-puzzle = Play on to the end. Only your first try counts: a wrong move, or a look at the solution, misses the puzzle.
key-puzzles = puzzles
key-retry = try again
key-next-puzzle = next
key-solution = solution
key-daily-puzzle = today's puzzle
key-puzzle-grade = another difficulty
key-puzzle-role = another role
key-puzzle-theme = another theme
help-puzzle = Solve puzzles. In a pipe, print one's link and your progress
arg-puzzle = A puzzle's id or link
arg-daily = Today's puzzle
arg-grade = easy, medium or hard. Without it, puzzles are near your rating
arg-solver = Who is to move and win: gangster or sheriff
arg-theme = outside, tight_room, chase, keep_away, forced_line or cut
