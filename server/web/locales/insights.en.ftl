## What a player keeps getting wrong. A teacher reads these too, so most do not say "you".

page-insights = What do I keep getting wrong?
insights-of-pupil = Mistakes in games
insights-more = Details
insights-see-example = See an example
insights-play = Play a game
insights-about = This covers your latest 200 games. Only mistakes that the engine has proved are counted, and the moves of a head start are nobody’s. Only you see this page. If you are in a class, your teachers see the same for the games played there.
insights-commonest = { $total ->
    [1] One win was thrown away. The reason: “{ $fault }”.
   *[other] The commonest fault is “{ $fault }”: { $count } of { $total } wins thrown away.
    }
insights-not-yet = The games are being reviewed. What is found will show here.
insights-no-games = There is no finished game to learn from yet.
insights-flawless = Not one win was thrown away.
insights-no-chances = There has been no won position to throw away yet.
insights-counted = Games counted: { $counted }.
insights-to_come = Still to come: { $to_come }.
insights-sealed = Waiting for a duel or a round in their house to end: { $sealed }.
insights-proving = With early moves still being proved: { $proving }.
insights-partial = Too large to be proved throughout: { $partial }.
insights-by-role = By role
insights-by-reason = By reason
insights-over-time = Over time
insights-not-played = no games yet
insights-rate = { $chances ->
    [0] no won positions yet
    [one] threw the win away on { $mistakes } of 1 move in a won position
   *[other] threw the win away on { $mistakes } of { $chances } moves in a won position ({ $percent }%)
    }
insights-as = { $count } as { $role ->
    [gangster] the Gangster
   *[sheriff] the Sheriff
    }
insights-example = { $house }, move { $ply }
trend-too-few = A chart appears after eight games with a won position in them.
trend-halves = Earlier games: { $before }%. Recent games: { $now }%.
trend-about = The share of moves in a won position that threw the win away. Lower is better.
trend-point = { $from } to { $to }: { $mistakes } of { $chances }

fault-caught = Walking into the Sheriff
fault-caught-advice = Before crossing a wall, look who is behind it.
fault-no_way_out = Ending up with no way out
fault-no_way_out-advice = Count a room’s unused walls before going in. The wall on the way in is used up too.
fault-one_way_out = Relying on a single way out
fault-one_way_out-advice = Two walls into the same room are one way out, and the opponent can get there first.
fault-dead_ends = Leaving only dead ends
fault-dead_ends-advice = Look one room further: is there a way on from there?
fault-cut_off = Getting cut off
fault-cut_off-advice = When the house is about to split in two, count who has the longer walk left.
fault-forced = Entering a forced line
fault-forced-advice = Where there will be no choice, follow the line to its end before starting on it.
fault-winning_reply = Overlooking a strong reply
fault-winning_reply-advice = No short rule explains these. Before moving, find the opponent’s best answer.
fault-unknown = Another reason
fault-unknown-advice = The game’s review shows what went wrong.

## Missed wins as puzzles

missed-wins = Missed wins as puzzles
missed-wins-solve = Solve as puzzles
missed-wins-progress = { $failed ->
    [0] To solve: { $open }. Solved: { $solved }.
   *[other] To solve: { $open }. Solved: { $solved }. Coming back later: { $failed }.
    }
missed-wins-none = When you let a win slip in a game, that position comes back here as a puzzle. There is none yet.
missed-wins-done = You have solved them all. New ones come from the games that you play.
missed-wins-due = That is all for now. Those that you failed come back, the first on { $time }.
missed-wins-sealed = The rest are in a house where a duel or a round is being played. They open when that ends.
missed-win-game = From your game: { $house }, { $date }
missed-win-hint = { $state ->
    [solved] You have solved this one already, so now it is for practice.
    [failed] This is practice. The puzzle will come back later for another try.
   *[open] In your game you crossed wall { $played }, and the win was gone. Find a better move.
    }
