## Every page

tagline = A Gangster and a Sheriff chase each other through a house. Each wall can be crossed only once.
app-name = Catch Me
nav-skip = Skip to the content
nav-menu = Menu
nav-sections = Sections
nav-play = Play
nav-learn = Learn
nav-theme = Theme
other-language = Русский
other-language-tag = ru
needs-script = The board needs JavaScript. Switch it on for this site, or use the terminal client.
to-lobby = Go to the lobby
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
page-watch = Watch
page-tv = TV
page-history = Games
page-record = Open a record
page-houses = Houses
page-editor = House editor
page-learn = Learn to play
page-classic = The classic game
page-puzzles = Puzzles
page-leaderboard = Leaders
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

## The lobby

learn-link = Learn in two minutes
setup-friend = Play a friend
setup-friend-go = Get a link
setup-computer = Play the computer
setup-computer-go = Start
setup-open = Open a lobby
setup-open-go = Open it
setup-challenge-go = Send the challenge
house = House
level = Level
your-role = Your role
your-name = Your name
clock = Clock
clock-minutes = Minutes each
clock-increment = Seconds added a move
days-per-move = Without a clock, each move may take
audience = Who can watch
audience-anybody = Anybody
audience-link = Only with its link
audience-anybody-note = The game is listed for every visitor, live and afterwards.
audience-link-note = The game is listed only for its players.
audience-reveals = This house is unlisted. Any visitor will be able to find it this way.
duel = Duel
rated-duel = Rated duel
duel-choice = A duel: two games, with the roles swapped
rated-choice = A rated duel, in a house that nobody has seen
head-start-choice = A head start: begin some moves in, from an even position
head-start-note = From the first move, strong play favours the Sheriff.
pair-head-start = Allow a head start, if my opponent does
opening-chosen = { $house }, after move { $count }. { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } is to move.
deal = Deal a head start
drop-opening = Start from outside
fresh-house-note = The house is drawn when the game starts.
quick-pairing = Quick pairing
pairing-note = Pick a clock, and play a duel in a new house against somebody near your rating.
pairing-note-guest = Pick a clock, and play a duel in a new house against whoever comes. Sign in to play for a rating.
seeking = Looking for an opponent…
computer-instead = Play the computer instead
open-lobbies = Open lobbies
no-lobbies = Nobody is waiting just now.
you-play = You: { $role }
join = Join
join-title = Play against { $name }
lobby-gone = Gone
count-online = { $count ->
    [one] { $count } person online
   *[other] { $count } people online
    }
all-live-games = All live games
your-invitation = Your invitation
your-games = Your games
live-games = Live games
no-live-games = No public game is being played. They appear here as they start.
tv-waiting = Nothing is on. The next public game starts here by itself.

## Invitations

invitation-title = { $name } invites you to a game
invitation-waiting = Waiting for an opponent
invitation-send = Send this link, or let your friend scan the code. The first to accept plays you. It works for a day.
invitation-public = Your lobby is in the public list for as long as you stay here. You can also send its link.
invitation-link = The invitation's link
qr-code = QR code of the link
loopback = This link opens only on this computer. For others on your network, open this site by the computer's network address, after starting the server like this:
cancel-invitation = Cancel the invitation
join-game = Accept and play
seat-gone = Somebody else has taken that invitation. You can watch their game.
goal = { $role ->
    [gangster] You are the Gangster. Tap a lit wall to cross it. Leave the Sheriff without a wall, and never walk into his room.
   *[sheriff] You are the Sheriff. Tap a lit wall to cross it. Leave the Gangster nowhere to run but into your room.
    }
aim = { $role ->
    [gangster] The Gangster wins by leaving the Sheriff without a wall to cross.
   *[sheriff] The Sheriff wins when the Gangster has no wall left, or walks into him.
    }

## Challenges

challenge = Challenge
challenge-player = Challenge { $name }
challenges-closed = { $name } is not taking your challenges
challenge-from = { $name } challenges you
challenge-to = Your challenge to { $name }
challenge-between = { $name } challenges { $opponent }
challenge-waiting = Waiting for { $name }
challenge-sent-timed = Your challenge is sent, and you can leave this page. No clock runs until you are both at the board.
challenge-sent-slow = Your challenge is sent, and you can leave this page. The answer comes to your inbox.
challenge-expires = The challenge is open until { $date }.
challenge-not-yours = Only { $name } can accept. If that is you, sign in. Otherwise stay here to watch the game.
challenge-declined = { $name } declined your challenge
challenge-expired = Your challenge to { $name } has expired
challenge-withdrawn = Your challenge to { $name } was withdrawn
challenge-gone = This challenge is no longer open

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
no-bots = No bot is online just now.
friends-online = Followed players online
no-friends-online = Nobody just now.
challenge-anyway = Leave a challenge for later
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

## The board

board-label = Plan of { $name }
wall-legal = Wall { $wall }, to { $to }
wall-premovable = Premove by wall { $wall }, to { $to }
wall-between = Wall { $wall }, between { $one } and { $other }
wall-used = Wall { $wall }, crossed by the { $role ->
    [gangster] Gangster
   *[sheriff] Sheriff
    }
wall-wins = wins
wall-loses = loses
wall-trap = loses, but sets a trap
wall-best-try = loses, but is the best try
wall-better = better
wall-worse = no better
surrender-question = Wall { $wall } leads straight to the Sheriff, and loses at once. Cross it?
surrender-anyway = Cross anyway
how-to-move = To move, tap a wall or a room, or drag your token. In your opponent's turn that makes a premove, which is played as soon as they have moved.
premove-set = Premove: wall { $wall }, to { $to }.
premove-hint = Tap it again to cancel.
premove-hint-slow = It is played only if this page stays open. Tap it again to cancel.
premove-cancelled = Premove cancelled.
premove-dropped-used = Your premove was not played: wall { $wall } has just been used.
premove-dropped-sheriff = Your premove was not played: wall { $wall } leads to the Sheriff.
premove-dropped-changed = Your premove was not played: the position has changed.
show-counts = Count the unused walls

## A game

game-between = { $gangster } v { $sheriff }
game-live = Being played
your-turn = Your turn
to-move = { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } to move
winner = { $role ->
    [gangster] Gangster
   *[sheriff] Sheriff
    } won
move-sentence = { $role ->
    [gangster] Gangster
   *[sheriff] Sheriff
    }: wall { $wall }, to { $to }.
start-position = The start: both are outside.
move-pending = Sending your move…
move-undone = Your move was not made.
away = away
player-left = { $name } has left.
player-here = { $name } is here.
opponent-awaited = { $name } is not here yet. The game waits under “Your games” for both of you.
held-title = Waiting for your opponent
held-title-spectator = Waiting for the players
held = { $name } is not here yet. No clock runs until you both are. If you leave, you will be called back.
held-spectator = No clock runs until both are at the board.
move-by = Move due by { $date }
deadline-near = Only { $time } left for this move. Make it soon, or the game ends on time.
time-short = Ten seconds left.
first-move-in = { $count } s left for the first move.
claim-in = Your opponent has left. You can claim the win in { $count } s.
claim-now = Your opponent has left. Claim the win, or wait.
claim = Claim the win
clocks-held = The clocks are stopped after an outage.
game-paused-hint = No clock runs and nobody can move until the organiser lets the games go on.
game-goes-on = The game goes on.
game-awaits-you = The game is waiting for your move.
game-awaits-move = You can make your first move already.
abort = Abort
resign = Resign
resign-question = Resign this game?
takeback = Ask to take back
takeback-asked = Your opponent asks to take a move back.
takeback-sent = You have asked to take your move back.
takeback-declined = Your opponent will not take the move back.
takeback-withdrawn = Your opponent no longer asks to take a move back.
taken-back = A move was taken back.
game-restored = The site was restored from a backup, so this game has gone back to where it stood then.
rematch = Rematch
rematch-asked = Your opponent offers a rematch.
rematch-sent-timed = You have offered a rematch. The offer lapses if you leave.
rematch-sent-slow = You have offered a rematch. The offer waits, even if you leave.
rematch-lapsed = Your rematch offer lapsed while you were away.
rematch-left = Your opponent has left, so the rematch offer has lapsed.
rematch-declined = Your opponent has declined a rematch.
rematch-withdrawn = Your opponent has withdrawn the rematch offer.
rematch-building = A new house is being built for the rematch…
new-game = New game
play-again = Play again
new-game-question = Start a new game? This one is not kept.
next-game = Next game
back-to-live = Back to live
duel-game = Duel, game { $game } of 2
rated-duel-game = Rated duel, game { $game } of 2
duel-score = { $count ->
    [one] { $count } win
   *[other] { $count } wins
    }
duel-drawn = The duel is drawn, 1–1.
game-won = You won!
game-lost = You lost
game-won-by = { $name } won
game-off = Called off
first-game-won = You won game 1 of 2
first-game-lost = You lost game 1 of 2
first-game-won-by = { $name } won game 1 of 2
duel-won = You won the duel, 2–0!
duel-lost = You lost the duel, 0–2
duel-won-by = { $name } won the duel, 2–0
watched-by-link = Watched only by its link
watched-by-anybody = Anybody can watch
sound = Sound
download-record = Download the record
chat = Chat
chat-players = Players' chat
chat-spectators = Spectators' chat
chat-prompt = Say something
chat-send = Send
spectator = spectator
mute = Mute
mute-player = Mute { $name }
muted = { $name } is muted. Undo it on your account page.
block = Block
unmuted = Unmute
unblocked = Unblock

## Reporting

complain = Report
complain-of = Report: { $what }
complain-message = Report a message
complain-house = Report a house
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
step-slider = Move number
step-hint = Step back to see who was winning, and to try other moves.
back-to-game = Back to the game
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
some-estimated = Only proved walls are marked. Tap another to look closer.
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
retry-done = Done
play-on = Play on from here
play-on-note = A new, unrated game starts from this position.
link-here = Link to this position
to-homework = Add to homework
record-note = A record holds a whole game and its house. Paste one, choose its file, or drop that here. A zip of records opens too, such as a tournament's games.
record-paste = The record's text
record-open = Open it
record-another = Open another
record-choose = Choose a record
record-zip = Games in this zip: { $count }
record-all = All games
record-damaged = This record is damaged
record-unfinished = This game was not finished.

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
filter-games = Filter games
kind-guest = Guest
kind-account = Registered player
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
leaderboard-no-bots = No bot has finished a rated duel yet.
leaders-people = People
leaders-bots = Bots

## Accounts

name = Name
password = Password
new-password = New password, of 8 characters or more
show-password = Show what I type
sign-in = Sign in
sign-out = Sign out
register = Register
register-note = An account plays rated duels and works on all your devices. It needs no e-mail.
bot-choice = This is a bot: a program will play it (cannot be undone)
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
delete-house-question = Delete this house for good? Games played in it keep its plan.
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
