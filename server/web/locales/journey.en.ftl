## The journey, as other pages show it

journey-title = The journey
journey-continue = Continue
journey-start = Start
journey-stop-number = Stop { $number } of { $total }
journey-complete = You have finished every stop
journey-stars = Stars: { $stars } of { $most }
journey-next = Next stop
journey-street = All stops

## The stops' names

stop-game = { $role ->
    [gangster] Escape
   *[sheriff] Catch
    } { $level ->
    [1] the Rookie
    [2] the Lookout
    [3] the Tracker
    [4] the Detective
    [5] the Marshal
   *[6] the Mastermind
    }
stop-name-two-ways = Two ways to win
stop-name-walls = Through the wall
stop-name-no-way-out = No way out
stop-name-counting = Count the walls
stop-name-parity = Odd and even
stop-name-outside = The outside is a room
stop-name-forcing = Forced moves
stop-name-following = Why following fails
stop-name-cutting = Cut the house in two
stop-name-strategies = The classic strategies
stop-name-one-move = In one move
stop-name-two-ahead = Two steps ahead
stop-name-hide-and-seek = Hide and seek
stop-name-night-watch = Night watch
stop-name-back-door = The back door
stop-name-tea-time = Tea time
stop-name-bells = Alarm bells
stop-name-fog = In the fog
stop-name-haystack = The haystack
stop-name-whispers = Whispers
stop-name-vault = The vault
stop-name-masked-ball = The masked ball
stop-name-after-closing = After closing
stop-name-secret-passage = The secret passage
stop-name-drawbridge = The drawbridge
