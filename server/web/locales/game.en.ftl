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
take-back = Take back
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
next-opponent = Next: { $name }
next-house = Next house
next-game = Next game
back-to-live = Back to live
duel-game = Duel, game { $game } of 2
rated-duel-game = Rated duel, game { $game } of 2
duel-score = { $count ->
    [one] { $count } win
   *[other] { $count } wins
    }
duel-drawn = The duel is drawn, 1–1.
you-won-why = { $reason ->
    [caught] The Gangster walked right into you.
    [escaped] You have escaped: the Sheriff has no wall left to cross.
    [trapped] You have trapped the Gangster, who has no wall left to cross.
    [cornered] You have cornered the Gangster, who has no wall left to cross.
    [resigned] Your opponent resigned.
    [timeout] Your opponent ran out of time.
    [ruling] The game is yours by the organiser's ruling.
   *[abandoned] You win by forfeit.
    }
you-lost-why = { $reason ->
    [caught] You walked right into the Sheriff.
    [escaped] The Gangster escapes: you have no wall left to cross.
    [trapped] You are trapped, with no wall left to cross.
    [cornered] The Sheriff has cornered you, and you have no wall left to cross.
    [resigned] You resigned.
    [timeout] You ran out of time.
    [ruling] The game is your opponent's by the organiser's ruling.
   *[abandoned] Your opponent wins by forfeit.
    }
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
