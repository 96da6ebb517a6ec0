## The home page

home-start = Start playing
home-wins = { $role ->
    [gangster] The Gangster wins
   *[sheriff] The Sheriff wins
    }
home-wins-when = { $role ->
    [gangster] when the Sheriff has no way out.
   *[sheriff] when the Gangster has nowhere to run.
    }
home-computer-note = Six opponents, from Rookie to Mastermind
home-person-note = A friend, or whoever comes
home-local-note = Take turns on this screen
home-waiting = { $count ->
    [one] { $count } player is waiting
   *[other] { $count } players are waiting
    }
home-history = My games
friends-online = Followed players online
your-games = Your games
