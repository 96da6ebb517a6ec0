## Homework

homework-note = Gather puzzles and positions from games into a set. Share it by link or QR code, or print it, and see who solved what.
homework-about = Homework from { $name }: { $count ->
    [one] { $count } task
   *[other] { $count } tasks
    }
count-tasks = { $count ->
    [one] { $count } task
   *[other] { $count } tasks
    }
count-pupils = started by { $count }
solved-of = Solved: { $solved } of { $total }
started-sets = Sets that you are solving
new-set = A new set
make-set = Make the set
set-title = The set's name
your-set = Your set
set-due = Due date (optional)
set-note = A note for the pupils (optional)
save-set = Save
set-saved = Saved.
set-is-due = Due { $day }
set-was-due = Was due { $day }
delete-set = Delete the set
delete-set-question = Delete this set, and everybody's results in it?
guest-author = You are a guest, so only this browser can see the results. An account sees them on any device.
set-tasks = Tasks
task-number = Task { $number }
task-of = Task { $number } of { $total }
task-withheld = { $why ->
    [house_sealed] Hidden while a rated duel or a tournament is played in its house.
   *[other] Its house is no longer available.
    }
no-tasks = It has no tasks yet.
no-tasks-note = No tasks yet. Add puzzles here, or step to a position in a finished game and add it from there.
more-tasks-note = To add any other position, step to it in a finished game or on the analysis board.
add-puzzles = Add puzzles
add-task = Add
task-added = Added
set-before = Set on { $day }
every-wall-wins = Every wall wins here, so the first move cannot be wrong.
picking-done = Done
remove = Remove
remove-task = Remove task { $number }
remove-task-question = Remove task { $number }, and everybody's work on it?
share-set = Share
share-set-note = Whoever has this link can open the set, and needs no account.
set-link = The set's link

## For a class

page-set-homework = New homework
usual-set-title = Homework of { $day }
give-set = Set the homework
back-to-own-class = Class: { $name }
class-set-note = The class's pupils find this on their home page. Nobody else can open it.

## Adding a position

which-set = Set
assign-note = The player to move must have a win. Pupils see the house and the moves so far, and nothing of who played.
added-to = It is in the set, which now has { $count ->
    [one] { $count } task:
   *[other] { $count } tasks:
    }
assign-back = Back to the board
back-to-puzzle = Back to the puzzle

## Doing it

start-set = Start
start-set-note = The set's author will see this name, what you solve, and the wrong walls that you try.
continue-set = Continue
late-work-note = You can still do it, and it is marked as late.
next-task = Next task
back-to-set = Back to the set
task-hint = { $state ->
    [teacher] It is your own set, so your tries are not kept.
    [solved] You have solved it already.
    [shown] You have seen its solution, so now it is for practice.
   *[trying] Find a wall that wins, and play on to the end.
    }
task-not-counted = You saw the solution first, so this was practice.
look-question = If you look, this task will not count as solved. Show the solution?

## Results

set-results = Results
no-pupils = Nobody has started yet. Results appear here by themselves.
no-class-pupils = The class has no pupils yet.
not-started = not started
pupil-name = Name
pupil-account = Account
pupil-solved = Solved
solved-by = Solved by
task-slips = Task { $number }: wrong walls
work-state = { $state ->
    [solved] solved
    [shown] saw the solution
   *[trying] not solved yet
    }
work-late = { $state }, late
late-short = late
work-slip = { $turn ->
    [1] wall { $wall }
   *[other] wall { $wall } on move { $turn }
    }
slip-short = { $turn ->
    [1] { $wall }
   *[other] { $wall } ({ $turn })
    }
results-legend = ✓ solved, ✗ not solved yet, ? saw the solution. Small numbers are wrong walls: 7 (2) is wall 7 on the pupil's second move.
download-results = Download as CSV
remove-pupil = Remove { $name }
remove-pupil-question = Remove { $name } and their results from this set?
clear-work = Remove the work of { $name }
clear-work-question = Remove all that { $name } has done in this set? They can then do it afresh.

## On paper

with-answers = With the answers
paper-name = Name:
paper-task = In each position, write the number of a wall that wins. The Gangster wears a mask, and the Sheriff a hat with a star. A wall without a number is used up.
paper-wall = Wall:
paper-answers = Answers: { $title }
paper-winning = { $count ->
    [1] Wall { $walls }.
   *[other] Any of walls { $walls }.
    }
paper-line = Best play:
