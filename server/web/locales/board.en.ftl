## The board

board-label = Plan of { $name }
wall-legal = Wall { $wall }, to { $to }
wall-premovable = Premove by wall { $wall }, to { $to }
wall-between = Wall { $wall }, between { $one } and { $other }
wall-used = Wall { $wall }, crossed by the { $role ->
    [gangster] Gangster
   *[sheriff] Sheriff
    }
wall-last-way = the only wall left of { $space }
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
plain-board = Plain board
show-counts = Count the unused walls
