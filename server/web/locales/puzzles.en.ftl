## Puzzles

puzzle-how-sheriff = You are the Sheriff. Leave the Gangster no safe wall to cross. Tap a wall to move.
puzzle-how-gangster = You are the Gangster. Stay free, and leave the Sheriff no wall to cross. Tap a wall to move.
puzzle-solved-before = You have solved this one already, so now it is for practice.
puzzle-missed-before = You missed this one on your first try, so now it is for practice.
puzzle-not-counted = Only a first try counts, so this was practice.
puzzle-streak = { $count } in a row
next-puzzle = Next puzzle
carry-over-later = The puzzles solved on this device could not be added to your progress just now. They are kept for your next visit.
progress-rating = Puzzle rating
progress-solved = Solved
progress-streak = Streak
progress-days = Days in a row
progress-of = of { $total }
progress-best = best { $count }
puzzle-grade = Difficulty
puzzle-role = Role
puzzle-theme = Theme
grade-mine = By my rating
grade-any = Any
grade-easy = Easy
grade-medium = Medium
grade-hard = Hard
grade-easy-one = easy
grade-medium-one = medium
grade-hard-one = hard
role-either = Either
theme-any = Any
theme-outside-about = The winning move leads out of the house.
theme-tight_room-about = The winning move leaves fewer walls than a losing one would.
theme-chase-about = The Sheriff wins by walking in on the Gangster.
theme-keep_away-about = The Sheriff could follow the Gangster, and would lose by it.
theme-forced_line-about = The defender never has a choice of where to go.
theme-cut-about = No way is left between the players, and the longer walk wins.
mode-training = Puzzles
mode-daily = Today
mode-daily-solved = Today: solved
mode-run = 3-minute run
mode-mine = Mine

## The three-minute run

run-title = Three-minute run
run-rule-many = Solve as many puzzles as you can.
run-rule-harder = They start easy, and get harder.
run-rule-miss = A wrong move costs 10 seconds.
run-start = Start
run-again = Run again
run-stop = End the run
run-leave = Without a clock
run-best = best { $count }
run-hit-about = One more point.
run-miss = Missed
run-miss-about = That costs 10 seconds.
run-record = A new record!
run-over = The run is over
run-last = Your last run
run-solved = { $count ->
    [one] { $count } puzzle
   *[other] { $count } puzzles
    } solved.
run-best-is = Your best is { $count }.
run-best-before = Your best before was { $count }.
run-missed = Have another look at these
run-solved-list = Solved in this run
