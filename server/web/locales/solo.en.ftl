## What other pages say of puzzles and homework

page-homework = Homework
page-assign = Add to homework
puzzle-task = { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } to move and win
puzzle-wrong = Wall { $wall } lets the win slip. Try another.
puzzle-answer = What wins: { $walls }.
show-answer = Show the answer
