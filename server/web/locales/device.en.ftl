## What every page says of a shared device

not-me = Not { $name }?
playing-as = You are here as { $name }.
sign-out-question = Sign out of { $name }’s account?
just-banned = { $name } has been banned from this site by a moderator, and has forfeited any unfinished games.

## How a pupil signs in

join-note = Type the digits that your teacher or the organiser shows you, or those on your card.
join-note-else = Or type a code, or the digits on your card.
error-join-length = Some digits are missing or extra. A tournament's code has 6, a code for another device 8, a class's code 9, and a card 12.
error-class-code-length = A class's code has 9 digits, and a card has 12. For a tournament, first say who you are.
who-are-you = Who are you?
tap-your-name = { $name }: tap your name
my-class-is = I am in { $name }
pupil-sign-in = I am a pupil
pupil-sign-in-note = Type your class's code, or the digits on your card.
pupil-sign-in-link = In a class? Sign in with your card or its code.
pupil-data-note = Your teacher can change your name, or delete all your data.

## A class on the home page

page-classes = My classes
class-size = { $size ->
    [one] { $size } pupil
   *[other] { $size } pupils
}
class-my-class = My class
class-play-classmate = Play a classmate
class-my-results = My results
class-nothing-to-do = No tournament or homework is waiting for you.
class-tournament-status = { $status ->
    [open] Not begun yet
    [running] In play
   *[finished] Finished
}
class-result = { $points ->
    [one] { $points } point
   *[other] { $points } points
}
class-rank = place { $rank }
class-to-tournament = Play
class-tasks = { $tasks ->
    [one] { $tasks } task
   *[other] { $tasks } tasks
}
class-due = due { $day }
class-was-due = was due { $day }
class-not-started = not started
class-solved = { $solved } of { $tasks } solved
class-start-homework = Start
class-go-on = Go on
