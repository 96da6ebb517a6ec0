## The analysis board

analysis-from-start = The board shows the start instead.
analysis-keys = Keys: ← and → step through the moves, and ↑ and ↓ choose a variation. V shows the verdicts, C writes a comment, D draws, and P is for a projector.
projector = For a projector
projector-leave = Leave
save-picture = Save as a picture

## Verdicts

verdicts = Verdicts
verdicts-for = { $role ->
    [gangster] The Gangster's
   *[sheriff] The Sheriff's
    } walls
deeper = Search longer
deeper-pending = Searching…
best-line = Add the best line
verdict-wall = { $wall }, to { $to }
verdict-wins = wins
verdict-loses = loses
verdict-wins-in = wins in { $count }
verdict-loses-in = loses in { $count }
verdict-wins-estimate = may win
verdict-loses-estimate = may lose
verdict-proved = proved
verdict-estimate = estimate
verdicts-proved = Every verdict here is proved: it holds against any play. A number counts both players' moves to the end.
verdicts-estimated = A proved verdict holds against any play. An estimate comes from trial games, and may be wrong. A longer search may prove it.

## Comments and marks

comment = Comment
comment-here = A comment on this position
draw = Draw
draw-done = Done
draw-title = Draw on the board
draw-note = Tap a room or a wall to mark it, and again to rub the mark out. Drag for an arrow. A mouse's right button draws at any time.
erase = Rub all out
colour = Colour
colour-green = Green
colour-red = Red
colour-blue = Blue
colour-yellow = Yellow
marks-count = Marks: { $count } of at most { $limit }
mark-at = Mark
mark-to = With an arrow to
mark-no-arrow = No arrow
mark-add = Draw the mark
mark-remove = Remove

## Studies

my-studies = My studies
study-save = Save as a study
study-copy = Save a copy
study-create = Save
study-title = The study's title
study-note = A study saves itself as you work, and whoever has its link can read it. It holds up to { $moves } moves, each with a comment of up to { $comment } characters.
study-saved = Saved
study-saving = Saving…
study-unsaved = Not saved
study-kept-here = Until they are saved, this browser keeps your changes.

## Opening a record

record-note = A record holds a whole game and its house. Paste one, choose its file, or drop that here. A zip of records opens too, such as a tournament's games.
record-paste = The record's text
record-open = Open it
record-another = Open another
record-choose = Choose a record
record-zip = Games in this zip: { $count }
record-all = All games
record-damaged = This record is damaged
record-unfinished = This game was not finished.
