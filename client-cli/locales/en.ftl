## Failures

unreachable = Cannot reach the server at { $server }.
not-a-server = What answers at { $server } is not a Catch Me If You Can server.
no-tls = Cannot connect securely to { $server }: { $cause }.
bad-certificate = The certificate of { $server } is untrusted, out of date or for another name.
no-socket = The server at { $server } refuses WebSockets. A proxy in front of it may need to pass them on.
bad-server = “{ $text }” is not a server's address, such as https://example.org.
bad-link = “{ $text }” is neither an id nor a link to a lobby, a game or a house.
link-lost = The connection has been lost.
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

## Identity

no-home = There is no home folder to keep your identity in. Set HOME or XDG_CONFIG_HOME.
keyring-damaged = { $path } is damaged. Mend or delete it, or use another --profile.
signed-out = The server no longer accepts your sign-in as { $name }. Run `catchme sign-in`, or `catchme sign-out` to play as a guest.
token-revoked = You have been signed out by the server.
guest-forgotten = The server no longer knew your guest, so you are a new one.
account-keeps-name = You are signed in as { $name }, and --name renames only guests.
password = Password:
password-new = New password:
password-again = The same again:
passwords-differ = The two passwords differ.
signed-in = Signed in as { $name }.
signed-off = { $name } is signed out.
not-signed-in = Nobody is signed in.
whoami = { $kind ->
    [guest] { $name }, a guest
   *[account] { $name }, signed in
}
tally = { $role }: won { $won }, lost { $lost }
you = You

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
list-empty = Nothing found.
list-more = For more, add --after { $next }
searching = Searching: { $nodes } positions in { $seconds } s
out-of-time = Unknown: the search ran out of time. Allow more with --time.
wall-number = Wall { $wall }
score = score { $score }
hint = Cross wall { $wall }.

## The lobby

section-play = Play
section-unfinished = Your games
section-open = Open lobbies
section-live = Live games
section-finished = Your last games
no-lobbies = Nobody is waiting just now.
start-host = Host a game
start-host-about = for a friend, or for anybody
start-computer = Play the computer
start-computer-about = six levels, from Rookie to Mastermind
start-pair = Quick pairing
start-pair-about = a duel in a house that neither has seen
start-local = Two at this keyboard
start-local-about = offline, taking turns
your-turn = Your turn!
standing-live = playing, { $moves }
host-plays = host is { $role }
kind-single = One game
kind-duel = Duel
kind-rated = Rated duel
field-house = House
field-role = Your role
field-clock = Clock
field-level = Level
field-kind = Match
field-private = Open to
field-watchers = Watchers
anybody = Anybody
anybody-watches = Anybody
by-link = Whoever has the link
house-is-a-surprise = The house is drawn when the game begins.

## Waiting

connecting = Connecting…
reconnecting = Reconnecting…
waiting-for-guest = Waiting for an opponent…
waiting-for-pair = Looking for an opponent…
waiting-for-start = Waiting for the game to begin…
about-pairing = { $clock }. Two games in a fresh house, one in each role.
send-link = Send this link: { $link }
left-open = The invitation stays open: { $link }
game-link = That game: { $link }
how-to-join = The link opens in a browser, or with `catchme join LINK`. A second player on this machine adds `--profile NAME`.
link-is-local = It works on this machine alone. For others, start the server with `--listen 0.0.0.0:8080`, and give --server this machine's network address.
computer-offered = Nobody has come yet. Press c to play the computer at level { $level }, or keep waiting.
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
other-game-began = Another game of yours has begun. It is under “Your games” in the lobby.
chat-prompt = Say:
saved = Saved as { $path }

## Replay

replay-title = Replay
replay-trying = Trying other moves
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
mistake = { $role ->
    [gangster] Move { $ply }: the Gangster's wall { $wall } threw the win away.
   *[sheriff] Move { $ply }: the Sheriff's wall { $wall } threw the win away.
} Better: { $better }
probable-mistake = { $role ->
    [gangster] Move { $ply }: the Gangster's wall { $wall } was probably a mistake.
   *[sheriff] Move { $ply }: the Sheriff's wall { $wall } was probably a mistake.
} Better: { $better }
no-mistakes = Nobody threw a win away in this game.
every-wall-loses = Every wall loses.
every-wall-wins = Every wall wins.
walls-that-win = { $count ->
    [one] Only 1 wall of { $of } wins: { $walls }
   *[other] { $count } walls of { $of } win: { $walls }
}
best-line = Best: { $walls }
estimate = Estimate: { $advice }

## Keys

too-small = Make the window larger.
legend =
    Cross one unused wall of the space you are in: type its number, or click it. The Gangster (G) wins when the Sheriff [S] has no wall left. He loses if he has none himself, or walks into the Sheriff.
    ━━ can be crossed now    ┄×┄ is used up
key-abort = call off
key-accept = accept
key-autoplay = autoplay
key-back-to-game = back to the game
key-begin = begin
key-best = best move
key-cancel = cancel
key-change = change
key-chat = chat
key-choose = choose
key-claim = claim the win
key-cross = cross
key-decline = decline
key-ends = first and last move
key-exit = quit
key-help = help
key-leave = leave
key-leave-open = go, leaving it open for a day
key-next-game = next game
key-next-mistake = next mistake
key-no = no
key-open = open
key-play-computer = play the computer
key-rematch = rematch
key-resign = resign
key-review = review
key-save = save
key-send = send
key-step = step
key-takeback = take back
key-try-wall = try a wall
key-wall = wall
key-withdraw = withdraw the offer
key-yes = yes
