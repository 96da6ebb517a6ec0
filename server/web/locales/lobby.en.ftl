## The lobby

learn-link = Learn in two minutes
setup-friend = Play a friend
setup-friend-go = Get a link
setup-computer = Play the computer
setup-computer-go = Start
setup-person = Play a person
setup-anybody-go = Find an opponent
setup-more = More
with-whom = With whom
with-whom-anybody = { $pupil ->
    [true] Any classmate
   *[false] Anybody
    }
with-whom-friend = A friend, by link
setup-challenge-go = Send the challenge
house = House
any-house = Any house
level = Your opponent, from easiest to hardest
your-role = Your side
your-name = Your name
clock = Time for each player
clock-choice = { $minutes ->
    [one] { $minutes } minute
   *[other] { $minutes } minutes
    }
clock-length = { $minutes ->
    [0] { $seconds } s
   *[other] { $seconds ->
        [0] { $minutes } min
       *[other] { $minutes } min { $seconds } s
        }
    }
clock-bonus = plus { $seconds } s a move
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
rating-wish = Rating
rating-wish-maybe = Rated if we both can
rating-wish-yes = Rated only
rating-wish-no = Unrated
head-start-choice = A head start: begin some moves in, from an even position
head-start-note = Without one, the Gangster seldom beats this opponent.
pair-head-start = Allow a head start, if my opponent does
opening-chosen = { $house }, after move { $count }. { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } is to move.
deal = Deal a head start
drop-opening = Start from outside
fresh-house-note = The house is drawn when the game starts.
pairing-note = Usually two games in a new house.
seeking = Looking for an opponent…
wait-meanwhile = You need not stay here. Play something meanwhile, and you will be called when somebody comes.
wait-puzzles = Solve puzzles
wait-journey = Walk the journey
wait-on = Keep waiting
wait-stop = Stop waiting
wait-ended = You are no longer waiting for an opponent.
wait-no-clock = While you wait for a person, this game has no clock, so that you can finish it later.
wait-duel = Two games, one on each side
who-waits = Waiting for an opponent
somebody = Somebody
you-play = You: { $role }
join = Join
lobby-gone = Gone
count-online = { $count ->
    [one] { $count } person online
   *[other] { $count } people online
    }
all-live-games = All live games
your-invitation = Your invitation
live-games = Live games
no-live-games = No public game is being played. They appear here as they start.
tv-waiting = Nothing is on. The next public game starts here by itself.

## Invitations

invitation-title = { $name } invites you to a game
invitation-waiting = Waiting for an opponent
invitation-send = Send this link, or let your friend scan the code. The first to accept plays you. It works for a day.
invitation-public = Everybody can see your game in the list of those who wait. You can also send its link.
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
