## Failures

unreachable = Cannot reach the server at { $server }.
not-a-server = What answers at { $server } is not a Catch Me If You Can server.
no-tls = Cannot connect securely to { $server }: { $cause }.
bad-certificate = The certificate of { $server } is untrusted, out of date or for another name.
no-socket = The server at { $server } refuses WebSockets. A proxy in front of it may need to pass them on.
bad-server = “{ $text }” is not a server's address, such as https://example.org.
bad-link = “{ $text }” is neither an id nor a link to a lobby, a game, a house or a tournament.
connection-lost = The connection has been lost.
io-failed = Input or output failed: { $cause }.
cannot-read = Cannot read { $path }: { $cause }.
cannot-write = Cannot write { $path }: { $cause }.
file-missing = there is no such file
file-is-folder = it is a folder
needs-terminal = This command needs a terminal. `catchme --help` lists those that do not.
bad-profile = a profile's name is 1 to 40 letters, digits, “-” or “_”
bad-clock = give minutes and an increment in seconds, such as 5+3 or 30s+0, or “none”
bad-seconds = give a number of seconds
bad-moves = give wall numbers split by commas, such as 1,4,8
bad-days = give 1, 3, 7 or 14
house-elsewhere = That house is on another server than that player.

## Identity

no-home = There is no home folder to keep your identity in. Set HOME or XDG_CONFIG_HOME.
identity-file-damaged = { $path } is damaged. Mend or delete it, or use another --profile.
signed-out = The server no longer accepts your sign-in as { $name }. Run `catchme sign-in`, or `catchme sign-out` to play as a guest.
just-banned = A moderator has banned you from this server, and you have forfeited any unfinished games.
token-revoked = You have been signed out by the server.
guest-forgotten = The server no longer knew your guest, so you are a new one.
account-keeps-name = You are signed in as { $name }, and --name renames only guests.
password = Password:
password-new = New password:
password-again = The same again:
passwords-differ = The two passwords differ.
signed-in = Signed in as { $name }.
signed-off = { $name } is signed out.
recovery-prompt = Recovery code:
recovery-code = Your recovery code is
recovery-advice = Write it down: it is shown only once. If you forget your password, it lets you set a new one.
now-member = You are a member, as { $name }. To play, run `catchme --server { $server }`.
reported = The moderators have your report. Thank you.
proxy-too-large = The proxy in front of the server refuses a request this large. Tell whoever runs the site.
not-signed-in = Nobody is signed in.
whoami = { $kind ->
    [guest] { $name }, a guest
   *[account] { $name }, signed in
}
tally = { $role }: won { $won }, lost { $lost }
you = You
name-prompt = Name:
account-sign-in = Sign in
account-sign-in-about = to an account that you have already
account-register = Register
account-register-about = keep your games, and get a rating
account-sign-out = Sign out
account-sign-out-about = and let a guest play
account-results = Your results
account-results-about = in each role
ask-sign-out = Sign out? (y/n)
section-settings = Settings
setting-challenges = Who can challenge you
challenges-from = { $who ->
    [followed] Only those you follow
   *[anybody] Anybody
}
setting-hidden = In search and online lists
you-are-hidden = Left out
you-are-shown = Shown

## Houses, lists and searches

notice = Note: { $text }
uploaded =
    Stored as { $id }. Check that the plan above is what you meant.
    To play in it:  catchme host { $id }
    To list it:     catchme house publish { $id }
published = “{ $name }” is in the public list.
withdrawn = “{ $name }” is out of the public list.
house-renamed = The house is now called “{ $name }”.
house-deleted = “{ $name }” is deleted. Games played in it keep its plan.
house-builtin = built in
house-unlisted = unlisted
house-is-hidden = hidden by a moderator
house-is-deleted = deleted
list-empty = Nothing found.
list-more = For more, add --after { $next }
loading = Loading…
not-loaded = The list could not be fetched.
search-prompt = Search for:
history-title = Games
tab-games = All
tab-won = Won
tab-lost = Lost
tab-everybody = Everybody's
houses-title = Houses
tab-builtin = Built in
tab-published = Published
tab-own = Yours
tab-found = Search: { $text }
searching = Searching: { $nodes } positions in { $seconds } s
out-of-time = Unknown: the search ran out of time. Allow more with --time.
wall-number = Wall { $wall }
score = score { $score }
hint = Cross wall { $wall }.

## The lobby

section-play = Play
section-unfinished = Your games
section-open = Waiting for an opponent
section-live = Live games
section-finished = Your last games
somebody = Somebody
no-lobbies = Nobody is waiting just now.
start-host = Host a game
start-host-about = for a friend, or for anybody
start-computer = Play the computer
start-computer-about = six levels, from Rookie to Mastermind
start-pair = Quick pairing
start-pair-about = with anybody who wants the same clock
start-local = Two at this keyboard
start-local-about = offline, taking turns
your-turn = Your turn!
standing-live = playing, { $moves }
host-plays = host is { $role }
you-play = you are { $role }
kind-single = One game
kind-duel = Duel
kind-any = Any unrated game
kind-rated-if-possible = Rated if both can
kind-rated = Rated duel
kind-tournament = Tournament
field-house = House
field-role = Your role
field-clock = Clock
field-level = Level
field-kind = Match
field-private = Open to
field-start = Start
no-head-start = From outside
field-watchers = Watchers
anybody = Anybody
anybody-watches = Anybody
by-link = Whoever has the link
house-is-a-surprise = The house is drawn when the game begins.

## The inbox and challenges

inbox-title = Inbox
inbox-badge = Inbox (i): { $count }
inbox-empty = Nothing waits for you. Challenges, rematch offers, your turns and results will be here.
section-waiting = Waiting for you
section-answers = Not taken
section-sent = Your challenges
inbox-challenge = Challenge: { $terms }
inbox-rematch = Offers a rematch: { $pace }
inbox-ended = { $verdict ->
    [won] You won ({ $result })
    [lost] You lost ({ $result })
   *[aborted] { $result }
}
inbox-started = Has begun: { $pace }
inbox-turn = Your turn: { $pace }
inbox-due = Your turn: { $left } left
inbox-urgent = Your turn: only { $left } left!
news-challenge = { $name } challenges you.
news-rematch = { $name } offers a rematch.
news-accepted = { $name } has accepted your challenge.
news-started = Your game with { $name } has begun.
news-turn = It is your turn against { $name }.
news-urgent = Your time against { $name } is running out.
urgent-game-with = Your timed game with { $name } is waiting!
urgent-game-begun = A game of yours has begun!
urgent-game-keys = Press g:
urgent-game-keys-typing = Esc, then g:
no-next-game = No other game is waiting for you.
challenge-to = Challenge { $name }
challenge-from = { $name } challenges you
ask-accept = Play on these terms? (y/n)
open-until = Open until { $moment }.
waiting-for-answer = Waiting for { $name } to answer…
about-challenge = You need not wait here: the answer will be in your inbox, and no clock starts without you.
challenge-sent = Your challenge to { $name } is open: { $link }
challenge-left-open = Your challenge stays open. The answer will be in your inbox.
challenge-closed = { $reason ->
    [declined] { $name } has declined your challenge.
    [withdrawn] Your challenge to { $name } was withdrawn.
   *[expired] Your challenge to { $name } has expired.
}
challenge-gone = That challenge is no longer open.
rematch-gone = That rematch is no longer on offer.
not-challengeable = This player does not take challenges from you.
you-declined = You have declined to play { $name }.
you-withdrew = Your challenge to { $name } is withdrawn.
no-offers = { $side ->
    [sent] You have no open challenge.
   *[received] Nobody has challenged you or offered a rematch.
}
no-such-offer = { $side ->
    [sent] No challenge of yours matches “{ $name }”. See `catchme inbox`.
   *[received] No challenge or rematch offer matches “{ $name }”. See `catchme inbox`.
}
ambiguous-offer = There is more than one. Give the id of the one you mean:

## People

people-title = People
tab-following = Following
tab-search = Search
tab-bots = Bots online
tab-leaders = Best players
tab-bot-leaders = Best bots
is-playing = playing
is-online = online
is-offline = offline
is-followed = followed
nobody-followed = You follow nobody yet. Press s to search for a player, and then f to follow them.
how-to-search = Press s, and type a name or part of one.
no-bots = No bot is online.
nobody-rated = Nobody has a rating yet.
nobody-named = No player is found by “{ $name }”.
only-similar-names = Nobody is called exactly “{ $name }”. Give the whole name or the id of one of these:
ambiguous-name = Several players are called “{ $name }”. Give the id of the one you mean:
now-following = You follow { $name }.
not-following = You do not follow { $name }.

## Waiting

connecting = Connecting…
reconnecting = Reconnecting…
server-paused = Server paused, clocks stopped
waiting-for-guest = Waiting for an opponent…
waiting-for-pair = Looking for an opponent…
waiting-for-start = Waiting for the game to begin…
about-flexible-pairing = { $clock }. A duel in a fresh house, or the game of an open lobby with this clock.
about-pastimes = The search goes on while you play the computer or solve puzzles, and you will be called.
about-pairing = { $clock }. Two games in a fresh house, one in each role.
send-link = Send this link: { $link }
left-open = The invitation stays open: { $link }
game-link = That game: { $link }
how-to-join = The link opens in a browser, or with `catchme join LINK`. A second player on this machine adds `--profile NAME`.
link-is-local = It works on this machine alone. For others, start the server with `--listen 0.0.0.0:8080`, and give --server this machine's network address.
computer-offered = Nobody has come yet. Press c to play the computer ({ $name }) while you wait.
lobby-closed = { $reason ->
    [expired] Nobody came, and the lobby has expired.
    [cancelled] The lobby has been cancelled.
   *[withdrawn] The lobby has been withdrawn.
}
seek-closed = { $reason ->
    [expired] No opponent was found.
   *[cancelled] The search for an opponent has been called off.
}

## A game

you-are = You are the { $role }
you-watch = Watching
duel-game = { $kind }, game { $game } of 2
duel-score = won { $score }
away = away
waits-for-absent = The game waits for { $name }. No clock starts until both are at the board.
deadline-left = Time to move: { $left }
deadline-near = Move soon, or you lose on time: { $left } left.
deadline-at = Until { $moment }
span-seconds = { $seconds } s
span-minutes = { $minutes } min
span-hours = { $hours } h { $minutes } min
span-days = { $days } d { $hours } h
your-score = Your score: { $won }–{ $lost }
their-score = { $players }: { $won }–{ $lost } in all
your-move = Your move, { $role }: { $choice }
their-move = { $role ->
    [gangster] The Gangster is to move.
   *[sheriff] The Sheriff is to move.
}
move-pending = Crossing wall { $wall }…
not-legal = Wall { $wall } cannot be crossed now. These can: { $legal }
not-sent = That was not sent, as there is no connection. Try again once it is back.
looking-back = Looking back at move { $ply } of { $last }. End returns to the game.
ask-surrender = Wall { $wall } leads straight to the Sheriff, and loses. Cross it anyway? (y/n)
ask-resign = Resign this game? (y/n)
ask-abort = Call this game off? (y/n)
ask-leave-timed = Your clock will keep running. Leave anyway? (y/n)
ask-leave-offline = This game is not stored anywhere. Leave anyway? (y/n)
first-move-within = The first move is due in { $seconds } s.
claim-in = Your opponent is away. You may claim the win in { $seconds } s.
claim-now = Your opponent is away. Press w to claim the win.
offer-takeback = { $side ->
    [mine] You have asked for your move back.
   *[theirs] Your opponent asks for their move back. Allow it? (y/n)
}
offer-rematch = { $side ->
    [mine] You have offered a rematch.
   *[theirs] Your opponent offers a rematch. Play? (y/n)
}
last-game = Last game: { $ending }
chat-prompt = Say:
saved = Saved as { $path }

## Replay

replay-title = Replay
zip-choose = To replay one of these games, add --number and its number.
zip-no-such-game = The games in this zip are numbered from 1 to { $count }.
replay-trying = Trying other moves
replay-variation = Variation
next-moves = Next:
no-variations = This line has no variations.
marks = Marks: { $marks }
marked-wall = wall { $wall }
marked-room = room { $room }
colour-green = green
colour-red = red
colour-blue = blue
colour-yellow = yellow
at-the-start = At the start
after-moves = After { $walls }
after-variation = Variation { $walls }
replay-ply = Move { $ply } of { $last }
analysing = Analysing…
unfinished = The game is unfinished.
try-move = Try { $choice }
wins = The { $role } wins with perfect play.
wins-in = The { $role } wins in { $count ->
    [one] { $count } move.
   *[other] { $count } moves.
}
probably-wins = The { $role } is probably winning (an estimate).
no-mistakes-estimate = No mistake was found, but some moves are only estimated.
no-mistakes = Nobody threw a win away in this game.
every-wall-loses = Every wall loses.
every-wall-wins = Every wall wins.
walls-that-win = { $count ->
    [one] Only 1 wall of { $of } wins: { $walls }
   *[other] { $count } walls of { $of } win: { $walls }
}
best-line = Best play, by both in turn: { $walls }
estimate = Estimate: { $advice }
wall-wins-for = { $role ->
    [gangster] then the Gangster wins
   *[sheriff] then the Sheriff wins
}
legend-review =
    A wall that can be crossed is green if the Gangster wins after it, and red if the Sheriff does. A used wall, ┄×8┄, has the colour of who crossed it.
    The letters under the names say who was winning at each move: a capital is proved, and a small one is an estimate.
    ?? threw a win away, and ? probably did.

## The rules

rules-title = Rules
rules-play = The Gangster and the Sheriff both start outside the house, and the Gangster moves first. A move crosses one unused wall of the space that you are in, a room or the outside, and uses that wall up for both. There is no passing.
rules-endings =
    The Gangster wins when the Sheriff, on his turn, has no wall to cross.
    The Sheriff wins when the Gangster has none, or walks into the Sheriff's space. The Sheriff catches nobody by walking in himself. There are no draws.
rules-example = A wall runs from one junction to the next, and has a number. Here the game 1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9 leaves the Sheriff locked in room B, and the Gangster escapes. The Sheriff can be stranded only in a space with an odd number of walls.
rules-online = A clock such as 5+3 gives each player 5 minutes, and 3 seconds more for each move. It starts once both have moved. A slow game allows 1, 3, 7 or 14 days for each move. Whoever runs out of time loses. A duel is two games in one house with the roles swapped, and between accounts it can be rated.

## Keys

too-small = Make the window larger.
legend =
    Cross one unused wall of the space you are in: type its number, or click it. The Gangster (G) wins when the Sheriff [S] has no wall left. He loses if he has none himself, or walks into the Sheriff.
    ━━ can be crossed now    ┄×8┄ is used up
key-abort = call off
key-accept = accept
key-account = account
key-autoplay = autoplay
key-back = back
key-back-to-game = back to the game
key-begin = begin
key-best = best move
key-cancel = cancel
key-challenge = challenge
key-change = change
key-chat = chat
key-choose = choose
key-claim = claim the win
key-code = enter a code
key-computer = play the computer
key-cross = cross
key-decline = decline
key-dismiss = dismiss
key-ends = first and last move
key-exit = quit
key-follow = follow
key-go-on = go on
key-help = help
key-history = games
key-host = host
key-houses = houses
key-inbox = inbox
key-join = join
key-leave = leave
key-leave-challenge = go, leaving it open
key-leave-open = go, leaving it open for a day
key-leave-tournament = leave the tournament
key-leave-variation = out of the variation
key-list = list
key-local = two at this keyboard
key-next-game = next game
key-next-mistake = next mistake
key-no = no
key-open = open
key-page = page
key-pause = pause
key-people = people
key-play-computer = play the computer
key-play-on = play on from here
key-player = player
key-read-on = rest of the comment
key-rematch = rematch
key-resign = resign
key-resume = resume
key-find-better = try again
key-review = review
key-rules = rules
key-save = save
key-scroll = scroll
key-search = search
key-send = send
key-step = step
key-takeback = take back
key-tournament = tournament
key-tournaments = tournaments
key-try-wall = try a wall
key-unfollow = unfollow
key-variations = variations
key-wall = wall
key-watch = watch
key-withdraw = withdraw
key-yes = yes
key-your-game = your game
