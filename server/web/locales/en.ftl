## Every page

tagline = A Gangster and a Sheriff chase each other through a house. Each wall can be crossed only once.
app-name = Catch Me
nav-skip = Skip to the content
nav-menu = Menu
nav-sections = Sections
nav-play = Play
nav-learn = Learn
nav-analysis = Analysis
nav-journey = Journey
nav-mistakes = Mistakes
nav-class = My class
nav-now = Now
nav-tabs = In this section
nav-theme = Theme
other-language = Русский
other-language-tag = ru
needs-script = The board needs JavaScript. Switch it on for this site, or use the terminal client.
to-lobby = Go to the home page
reconnecting = No connection. Reconnecting…
server-paused = Server paused, clocks stopped
error-offline = The server cannot be reached. Check your connection.
error-not-understood = The server did not understand that. Reload the page and try again.
proxy-refused = { $status ->
    [413] That is too large for this site: its proxy refused it (error 413).
    [429] This site’s proxy has had too many requests (error 429). Wait a little.
   *[other] A proxy or a filter in front of the server refused that (error { $status }). Reload the page, and tell whoever runs the site if it goes on.
    }
proxy-no-server = The server is not answering (error { $status }). It may be restarting: try again in a moment.
proxy-answered = Something else answered in the server’s place. Your network may want you to sign in.
site-contact = Contact:
retrying = Trying again…
loading = Loading…
page-home = Play online
page-local = Two on one device
page-teach = Teach
page-community = Community
page-tv = TV
page-history = Games
page-analysis = Analysis board
page-record = Open a record
page-houses = Houses
page-editor = House editor
page-learn = Learn to play
page-classic = The classic game
page-puzzles = Puzzles
page-people = People
page-account = Account
page-privacy = Privacy
page-moderation = Moderation
page-missing = The trail has gone cold
page-failed = That did not work
try-again = Try again
cancel = Cancel
close = Close
dismiss = Dismiss
saved = Saved.
accept = Accept
decline = Decline
withdraw = Withdraw
open = Open
next = Next
more = Show more
undo = Undo
redo = Redo
clear = Clear
choose = Choose…
search = Search
print = Print
copy = Copy
copied = Copied.
copy-by-hand = The text is selected: copy it with your browser's menu.
optional = Optional
thinking = Working it out…
count-seconds = { $count } s
count-days = { $count ->
    [one] { $count } day
   *[other] { $count } days
    }
span-days = { $hours ->
    [0] { $days } d
   *[other] { $days } d { $hours } h
    }
span-hours = { $minutes ->
    [0] { $hours } h
   *[other] { $hours } h { $minutes } min
    }
span-minutes = { $minutes } min

## The inbox

inbox = Inbox
inbox-count = Inbox: { $count } waiting
inbox-empty = Nothing is waiting for you. Challenges, rematch offers, your turns and results appear here.
inbox-your_turn = Your turn against { $name }
inbox-urgent = Time is running out against { $name }
inbox-started = Your game with { $name } has started
inbox-rematch = { $name } offers a rematch
call = Your game is on!
call-with = Your game with { $name } is on!
call-title = Game on!
call-go = Go to it
call-hush = Not now
alerts-off = This device can tell you of a turn, a challenge, a start or a result, even when the site is closed.
alerts-on = Alerts are on: this device tells you of a turn, a challenge, a start or a result.
alerts-blocked = Your browser blocks alerts from this site. You can allow them in its settings.
alerts-start = Turn alerts on
alerts-stop = Turn alerts off
error-no-push = Your browser could not set alerts up. Check your connection, and try again.

## People

find-player = Find a player
people-search = A player's name
no-players-found = Nobody by that name can be found.
following = Players you follow
nobody-followed = Press the star beside a player, and you will see here when they are online. They are not told.
bots-online = Bots online
presence-online = Online
presence-playing = Playing
presence-offline = Offline
follow = Follow
unfollow = Unfollow
follow-player = Follow { $name }
unfollow-player = Unfollow { $name }
watch-player = Watch { $name } play
watch-game = Watch the game
score = Head to head
score-you = You
score-figures = { $won }–{ $lost }
no-score = You two have not finished a game yet.
games-between = Your games together

## Reporting

complain = Report
complain-of = Report: { $what }
complain-message = Report a message
complain-house = Report a house
complain-study = Report a study
complain-player = Report a player
complain-subject = What is wrong
complain-subject-name = Their name
complain-subject-player = Their behaviour
complain-note = Anything that moderators should know
complain-readers = Only moderators see who sent a report.
complain-send = Send the report
complain-sent = Thank you. The moderators have your report.

## Replay and review

moves = Moves
no-moves = No moves yet.
by-wall = wall { $wall }
after-move = After move { $ply }
before-moves = Before the first move
line-ends = Here the game ends
back-to-end = Back to the end
step-first = To the start
step-back = One move back
step-forward = One move forward
step-last = To the end
step-autoplay = Autoplay
step-variation = Another variation
step-slider = Move number
step-hint = Step back to see who was winning, and to try other moves.
back-to-game = Back to the game
variation = Variation
promote = Promote the variation
prune = Delete from here
prune-question = Delete this move and all that follows it, with its comments and marks?
has-marks = Has marks
to-analysis = Analyse and annotate
to-review = Review
reviewing = Reviewing the game…
strip-label = Who was winning: the Gangster above the line, the Sheriff below, hatched where estimated
winning = { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } is winning.
winning-in = { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } wins in { $count ->
    [one] { $count } move
   *[other] { $count } moves
    }.
winning-estimate = Estimate: { $role ->
    [gangster] the Gangster
   *[sheriff] the Sheriff
    } is probably winning.
keeping-walls = { $count ->
    [one] { $count } wall of { $total } keeps
   *[other] { $count } walls of { $total } keep
    } the win: { $walls }.
no-saving-wall = No wall saves the player to move.
some-estimated = A wall with “?” is only estimated. Tap it to look closer.
tag-mistake = mistake
tag-only_move = only way
tag-trap = trap
tag-best_try = best try
tag-missed_trap = missed trap
tag-gave_up = gave up
tag-opening = head start
intro-note = The game begins after { $count ->
    [one] { $count } move
   *[other] { $count } moves
    }.
skip-intro = Skip
show-why = Show why
show-move = Show it
show-better = Show a better move
study-last = Study that position
retry = Try again
retry-next = Next move
retry-reveal = Show the answer
retry-follow = Follow the line
retry-done = Done
play-on = Play on from here
play-on-note = A new, unrated game starts from this position.
link-here = Link to this position
to-homework = Add to homework

## History and players

no-games = No such games yet.
no-games-yet = No games yet.
no-listed-games = This player's games are unlisted.
unlisted-count = Unlisted games count here too, though only their players find them below.
filter-opponent = Opponent
filter-role = Role
filter-house = House
filter-player = Player
filter-anybody = Anybody
filter-me = Me
filter-any = Any
filter-status = Status
filter-finished = Finished
filter-result = Result
filter-won = Won by this player
filter-lost = Lost by this player
filter-from = From
filter-to = To
filter-games = Filter games
kind-guest = Guest
kind-account = Registered player
kind-pupil = Pupil
kind-bot = A bot: a program plays this account
kind-computer = One of this server's computer opponents
kind-deleted = This account has been deleted
rating = Rating
rank = Rank
provisional = provisional: too few duels to be sure
rating-chart = Rating after each duel, from { $from } to { $to }
no-rated-duels = No rated duels yet.
results-by-role = Results by role
tally = { $won } won, { $lost } lost
leaderboard-note = Ratings come from rated duels. A “?” marks a provisional one, and those are listed last.
leaderboard-empty = Nobody has finished a rated duel yet.
leaders-people = Leaders
leaders-bots = Leading bots

## Accounts

name = Name
password = Password
new-password = New password, of 8 characters or more
show-password = Show what I type
sign-in = Sign in
sign-out = Sign out
register = Register
register-note = An account plays rated duels and works on all your devices. It needs no e-mail.
guest-name = Your name as a guest
rename = Change the name
my-page = My page
change-password = Change the password
password-changed = The password is changed, and every other device is signed out.
tokens = Devices and tokens
token = Token
token-current = This device, since { $date }
token-other = Issued { $date }
token-once = Copy it now: it is shown only this once.
issue-token = Issue a token for a program
revoke = Revoke
ignored = Muted and blocked
reaching-you = Challenges and alerts
challengers = Who can challenge you
challengers-anybody = Anybody
challengers-followed = Only those I follow
hidden-choice = Leave me out of search, and show me as offline
nobody = Nobody.
your-data = Your data
delete-account = Delete my account

## Houses

builtin-houses = Built in
published-houses = Published by players
your-houses = Yours
found-houses = Found
house-search = Search by name
no-houses-found = No house has such a name.
no-published-houses = Nobody has published a house yet. Draw the first.
no-own-houses = You have not saved a house yet.
draw-house = Draw a house
report = How it plays
house-results = Between people, the Gangster has won { $gangster } and the Sheriff { $sheriff }.
no-house-results = No game between people has finished here yet.
publish-house = Publish
your-house = Your house
rename-house = Rename
withdraw-house = Withdraw
delete-house = Delete
delete-house-question = Delete this house for good? Games and studies in it keep its plan.
house-hidden = A moderator has hidden this house. It takes no new games.
house-deleted = This house has been deleted. Its plan stays for the games that were played in it.
house-hidden-tag = Hidden by a moderator
house-published = It is in the gallery.
house-unlisted = It is unlisted. It is seen by its link, and in games that you let anybody watch.
edit-copy = Edit a copy
print-sheet = Sheet for play on paper
games-here = Games in this house
paper-rule-1 = Both start outside. The Gangster moves first, then you take turns. Nobody may pass.
paper-rule-2 = A move crosses one wall of the space you are in. Draw your line through its number: that wall is now used up for both.
paper-rule-3 = The Gangster wins if the Sheriff is elsewhere and has no wall to cross on his turn.
paper-rule-4 = The Sheriff wins if the Gangster walks into his space, or has no wall to cross on his turn. The Sheriff walking in is no capture.

## The editor

editor-mode = Draw by
editor-paint = Painting cells
editor-outline = Outlines
editor-paint-help = Drag to paint the chosen room. From the keyboard: arrows move, Space paints.
editor-outline-help = Tap a room's corners in order, then the first again. Walls may slant. From the keyboard: arrows and Space.
editor-blank = Draw a room, and the plan appears here with its walls numbered. Rooms with an odd number of walls give the Gangster a chance.
editor-text = Edit or paste the file as text
editor-file = House file
canvas-label = Drawing grid
new-room = + Room
draw-room = Draw
rub-out = Rub out
mend-first = Mend the faults first: only a valid house can be converted.
editor-faulty = Not a house yet
other-draft = Unsaved draft { $number }
replace-question = Put your unsaved drawing aside? You will find it under “Start from”.
replace = Put it aside
clear-question = Rub out the whole of this unsaved drawing?
convert-question = Turn the outlines into cells? Slanted walls are squared off, and rooms lose their names.
convert = Turn into cells
house-name = Name of the house
start-from = Start from
upload-house = Upload a file
save-house = Save
save-and-play = Save and play
