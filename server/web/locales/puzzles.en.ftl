## Puzzles

puzzle-hint = Only one way out of here wins. Find it, and play on to the end.
puzzle-solved-before = You have solved this one already, so now it is for practice.
puzzle-missed-before = You missed this one on your first try, so now it is for practice.
puzzle-not-counted = Only a first try counts, so this was practice.
next-puzzle = Next puzzle
daily-puzzle = Today's puzzle
daily-button = { $state ->
    [true] Today's puzzle: solved
    [false] Today's puzzle: missed
   *[null] Today's puzzle
    }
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

