tagline = x
invitation-title = {$name} invites you
