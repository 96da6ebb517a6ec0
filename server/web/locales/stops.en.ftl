## The journey's own page: its street, and a stop

street-lead = Each house is a stop. Take them in order, or pick any.
street-rules = A stop earns three stars with no mistake, two with one, and one with more. Your best stars are kept.
street-classic = The classic game step by step, and the classic strategies
stop-kind = { $kind ->
    [idea] An idea
    [puzzles] Puzzles
   *[game] A game
    }
stop-steps = Step { $number } of { $total }
stop-role = You are the { $role ->
    [gangster] Gangster
   *[sheriff] Sheriff
    }.
stop-win-task = { $role ->
    [gangster] Leave the Sheriff with no wall to cross.
   *[sheriff] Leave the Gangster nowhere to run.
    }
stop-won = You won!
stop-right = Right!
stop-wrong-choice = Not { $choice }.
stop-wrong-wall = That is a legal move, but not the one asked for.
stop-refuted = Wall { $wall } loses against best play. Watch how, and then try again.
stop-earned = { $stars ->
    [3] And not one mistake.
    [2] Just one mistake on the way.
   *[other] Fewer mistakes earn more stars.
    }
stop-game-text = The chase has begun, and you can win it from here. Each takeback, and each move that lets the win slip, costs a star.
stop-play = Play
stop-skip = Skip
