## The game's words

game-title = Catch Me If You Can
role-gangster = Gangster
role-sheriff = Sheriff
role-random = Either role
space-outside = outside
player-computer = Computer { $level }
player-bot = { $name } [bot]
player-guest = Guest { $number }
player-deleted = Deleted player
level-1 = Rookie
level-2 = Lookout
level-3 = Tracker
level-4 = Detective
level-5 = Marshal
level-6 = Mastermind
theme-outside = Going outside
theme-tight_room = A tight room
theme-chase = The chase
theme-keep_away = Keeping away
theme-forced_line = A forced line
theme-cut = Cutting the house
size-small = A fresh small house
size-medium = A fresh medium house
size-large = A fresh large house
clock-none = No clock
clock-days = { $days ->
    [one] { $days } day a move
   *[other] { $days } days a move
}
count-walls = { $count ->
    [one] { $count } wall
   *[other] { $count } walls
}
count-rooms = { $count ->
    [one] { $count } room
   *[other] { $count } rooms
}
count-moves = { $count ->
    [one] { $count } move
   *[other] { $count } moves
}
count-watchers = { $count } watching
waiting-for-house = { $ahead ->
    [0] A fresh house is being built for your game…
   *[other] Waiting for a fresh house. Ahead of you in the queue: { $ahead }.
}

## Head starts and reviews

head-start = Head start
head-start-advice = At this level the Gangster seldom wins without one. Try a head start.
from-move = From move { $ply }
proving = The earliest moves are still being proved…
last-winning = In the last position { $role ->
    [gangster] the Gangster
   *[sheriff] the Sheriff
    } was winning.
last-estimate = In the last position { $role ->
    [gangster] the Gangster
   *[sheriff] the Sheriff
    } was probably winning.
note-mistake = Move { $ply }: { $role ->
    [gangster] the Gangster's
   *[sheriff] the Sheriff's
    } wall { $wall } threw the win away.
note-mistake-estimate = Move { $ply }: { $role ->
    [gangster] the Gangster's
   *[sheriff] the Sheriff's
    } wall { $wall } probably threw the win away (an estimate).
note-only_move = Move { $ply }: wall { $wall } was the only way to win.
note-trap = Move { $ply }: wall { $wall } set a trap. Only { $keeping } of { $replies } replies { $keeping ->
    [one] keeps
   *[other] keep
    } the win.
note-best_try = Move { $ply }: wall { $wall } was the best try: { $keeping } of { $replies } replies { $keeping ->
    [one] keeps
   *[other] keep
    } the win.
note-missed_trap = Move { $ply }: wall { $wall } passed up a trap.
note-gave_up = Move { $ply }: wall { $wall } gave up early. Another holds out much longer.
here-trap = But wall { $wall } sets a trap: only { $keeping } of { $replies } replies { $keeping ->
    [one] keeps
   *[other] keep
    } the win.
here-best-try = The best try is wall { $wall }: { $keeping } of { $replies } replies { $keeping ->
    [one] keeps
   *[other] keep
    } the win.
cause-lead = { $count ->
    [1] { $role ->
        [gangster] The Gangster
       *[sheriff] The Sheriff
        } can answer with wall { $wall }.
   *[other] A forced line follows.
    }
cause-caught = It walks straight into the Sheriff.
cause-no_way_out = This leaves { $role ->
    [gangster] the Gangster
   *[sheriff] the Sheriff
    } { $where ->
    [outside] outside, with no safe wall
   *[room] in a room with no safe way out: { $spaces }
    }.
cause-one_way_out = This leaves { $role ->
    [gangster] the Gangster
   *[sheriff] the Sheriff
    } { $where ->
    [outside] outside, with only one room to run to
   *[room] in a room with one way out: { $spaces }
    }.
cause-dead_ends = This leaves { $role ->
    [gangster] the Gangster
   *[sheriff] the Sheriff
    } nothing but dead ends: { $spaces }.
cause-cut_off = This cuts the house in two, and { $role ->
    [gangster] the Gangster
   *[sheriff] the Sheriff
    } runs out of walls first in his part: { $spaces }.
cause-forced = { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } has no choice all the way to his last stand: { $spaces }.
cause-winning_reply = { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } wins by answering with wall { $wall }.
cause-winning_reply-estimate = { $role ->
    [gangster] The Gangster
   *[sheriff] The Sheriff
    } probably wins by answering with wall { $wall }.
cause-line = Play may go on: { $walls }.
cause-line-start = Play may go on: { $walls }…
summary-winning = { $winning ->
    [0] Never had a won position.
   *[other] Was winning at { $winning } of { $moves } turns.
    }
summary-mistakes = { $count ->
    [0] No win was thrown away.
    [one] { $count } mistake.
   *[other] { $count } mistakes.
    }
summary-winning-estimate = { $winning ->
    [0] Probably never had a won position.
   *[other] Was probably winning at { $winning } of { $moves } turns.
    }
summary-mistakes-estimate = { $count ->
    [0] No mistake was found, but there may be some.
    [one] Probably { $count } mistake.
   *[other] Probably { $count } mistakes.
    }
summary-estimated = Moves that are only estimated: { $count } of { $moves }.
summary-only_moves = Found the only way { $count ->
    [one] once
   *[other] { $count } times
    }.
summary-traps = Set { $count ->
    [one] { $count } trap
   *[other] { $count } traps
    }, and { $sprung } worked.
summary-best_tries = Found the best try { $count ->
    [one] once
   *[other] { $count } times
    }.
summary-missed_traps = Missed { $count ->
    [one] { $count } trap
   *[other] { $count } traps
    }.
summary-gave_up = Gave up early { $count ->
    [one] once
   *[other] { $count } times
    }.
retry-title = Move { $ply }: find a better wall for { $role ->
    [gangster] the Gangster
   *[sheriff] the Sheriff
    }.
retry-found = That is better!
retry-task = Wall { $wall } was played. { $mark ->
    [missed_trap] The game is lost, but a trap can be set.
    [gave_up] The game is lost, but can last much longer.
   *[mistake] Another keeps the win.
    }
retry-right = Wall { $wall } { $mark ->
    [missed_trap] sets a trap
    [gave_up] holds out longer
   *[mistake] keeps the win
    }.
retry-wrong = Wall { $wall } { $mark ->
    [missed_trap] sets no trap
    [gave_up] loses soon too
   *[mistake] loses too
    }. Try another.
retry-unsure = Wall { $wall } is probably no better, but that is an estimate. Try another.
retry-answer = { $count ->
    [1] The better wall is { $walls }.
   *[other] Each of these walls is better: { $walls }.
    }
intro-title = The head start is being played out…

## Endings

ending-caught = The Sheriff wins: the Gangster walked right into him.
ending-escaped = The Gangster escapes: the Sheriff has no wall left to cross.
ending-trapped = The Sheriff wins: the Gangster is trapped, with no wall left to cross.
ending-cornered = The Sheriff wins: he has cornered the Gangster, who has no wall left to cross.
ending-resigned = { $winner ->
    [gangster] The Gangster wins: the Sheriff resigned.
   *[sheriff] The Sheriff wins: the Gangster resigned.
}
ending-timeout = { $winner ->
    [gangster] The Gangster wins: the Sheriff ran out of time.
   *[sheriff] The Sheriff wins: the Gangster ran out of time.
}
ending-abandoned = { $winner ->
    [gangster] The Gangster wins by forfeit.
   *[sheriff] The Sheriff wins by forfeit.
}
ending-ruling = { $winner ->
    [gangster] The Gangster wins by the organiser's ruling.
    [sheriff] The Sheriff wins by the organiser's ruling.
   *[none] The organiser called the game off.
}
ending-aborted = The game was called off.
ending-unknown = The game is over.
reason-caught = caught
reason-escaped = escaped
reason-trapped = trapped
reason-cornered = cornered
reason-resigned = resigned
reason-timeout = out of time
reason-abandoned = forfeit
reason-ruling = organiser's ruling
reason-aborted = aborted
reason-unknown = over

## Results, as lists give them

result-caught = Sheriff won: Gangster was caught
result-escaped = Gangster won: Sheriff ran out of walls
result-trapped = Sheriff won: Gangster was trapped
result-cornered = Sheriff won: Gangster was cornered
result-resigned = { $winner ->
    [gangster] Gangster won: Sheriff resigned
   *[sheriff] Sheriff won: Gangster resigned
}
result-timeout = { $winner ->
    [gangster] Gangster won: Sheriff ran out of time
   *[sheriff] Sheriff won: Gangster ran out of time
}
result-abandoned = { $winner ->
    [gangster] Gangster won by forfeit
   *[sheriff] Sheriff won by forfeit
}
result-ruling = { $winner ->
    [gangster] Gangster won by the organiser's ruling
    [sheriff] Sheriff won by the organiser's ruling
   *[none] Called off by the organiser
}
result-aborted = Called off
result-unknown = Game over
game-ended = { $verdict ->
    [won] You won against { $name }
    [lost] You lost to { $name }
   *[aborted] Your game with { $name } was called off
}
game-paused = Paused by the organiser
game-awaits = Waiting for { $name }
game-awaits-both = Waiting for both players
game-awaits-why = The clocks are stopped. The teacher or organiser can decide the game.
withdrawn-why = You began another game with a clock.
invitation-withdrawn = Your invitation was withdrawn
challenge-already-open = You have already sent this very challenge, and it is still open. Nothing new was sent.

## The pictures in link previews

preview-alt-game = A floor plan with the Gangster, the Sheriff and the walls that they have crossed
preview-alt-house = The floor plan of the house

## House reports

report-winner = { $winner ->
    [gangster] With perfect play the Gangster wins.
    [sheriff] With perfect play the Sheriff wins.
   *[unknown] It is too large to say who wins with perfect play.
}
report-share = Between middling computer players, the Gangster won { $percent }% of { $games } games.
report-length = A typical game lasts { $count ->
    [one] { $count } move.
   *[other] { $count } moves.
}
report-hopeless = The Gangster cannot win here, however badly the Sheriff plays. Add rooms with an odd number of walls.

## Tournaments

system-swiss = Swiss
system-round_robin = Round robin
system-arena = Arena
system-unknown = Tournament
tournament-open = Not started
tournament-running = Being played
tournament-finished = Finished
entrant-active = playing
entrant-paused = paused
entrant-held = paused by the organiser
entrant-withdrawn = left
entrant-removed = removed
entrant-banned = banned
entrant-missing = missing
decided-played = played
decided-on_paper = on paper
decided-forfeit = forfeit
decided-ruling = organiser's ruling
decided-called_off = called off
decided-bye = bye
pairing-void = does not count
column-note = Note
column-rank = Place
column-name = Name
column-points = Points
column-buchholz = Buchholz
column-sonneborn_berger = Sonneborn-Berger
column-duels = Duels
column-round = Round { $round }
tie-breaks = { $system ->
    [swiss] Each game won is a point, and so is a bye. With equal points, whoever met stronger opponents is ahead: first by the opponents' points (Buchholz), then by those points times the games won against each (Sonneborn-Berger). As in FIDE's rules, a round that was not played counts as a made-up opponent, so nobody drops because an opponent went home.
    [round_robin] Each game won is a point. With equal points, whoever beat stronger opponents is ahead: each opponent's points count once for each game won against them (Sonneborn-Berger).
   *[arena] Each game won is a point, and equal points share a place.
}

## Errors, by code

error-bad_request = The request is not valid: { $cause }
error-bad_message = The message is not valid: { $cause }
error-too_large = That is too large: the limit is { $limit } bytes.
error-not_found = There is nothing at this address.
error-method_not_allowed = This address does not take that method.
error-bad_origin = The request came from another site, { $origin }. This server expects { $expected }.
error-rate_limited = Too many requests. Try again in { $retry_after_s } s.
error-allowance_spent = You, or others on your network, have stored too much lately. Try again in { $retry_after_s } s.
error-server_full = The server is full. Try again in a minute.
error-engine_busy = The server is too busy to work that out. Try again in a moment.
error-server_paused = The server has paused, so this was not done. Try again in a moment.
error-interrupted = The server paused just then, so this may not have been done.
error-storage_unavailable = The server cannot store anything just now. Try again in a moment.
error-internal = Something went wrong on the server. Try again.
error-members_only = This site is for members. Open the invitation that you were given.
error-bad_invitation = This invitation is unknown, or has been withdrawn. Ask for a new one.
error-not_moderator = Only moderators can do that.
error-protected = { $what ->
    [moderator] Only the site’s operator can do that to a moderator.
    [computer] That cannot be done to the computer.
    [no_account] This player has no account, and so no password.
    [not_a_person] Only a person with an account can be a moderator.
   *[operator] Only the site’s operator can do that.
}
error-silenced = A moderator has silenced you. You can write again in { $minutes } min.
error-name_locked = A moderator has changed your name. Only a moderator can change it again, and the old one cannot be taken back.
error-name_reserved = That name looks like one that the site gives to guests, bots, the computer or deleted players. Choose another.
error-rename_in_game = Names cannot be changed in the middle of a game while chat is limited. Finish your games first.
error-house_hidden = A moderator has hidden this house, so it cannot be published.
error-wrong_recovery_code = The name or the recovery code is wrong. Each code works once.
error-message_not_found = There is no such message.
error-cannot_undo = This cannot be undone now: something has changed since.
error-phrases_only = Only these phrases can be said here: Hello! Good luck! Good move! Oops! Well played! Thank you! Play again? I have to go. Bye!
error-bad_report = { $why ->
    [note] A report’s note can have up to { $limit } characters.
    [own] You cannot report yourself.
   *[nobodys] That was made by the site itself, and cannot be reported.
}
error-bad_silence = A silence lasts from 1 minute to { $days } days.
error-too_many = { $what ->
    [reports] The moderators have yet to look at { $limit } reports of yours.
    [lobbies] You already have { $limit } open lobbies. Cancel one first.
    [houses] You already have { $limit } houses, which is the most one player may store. Delete one first.
    [house_kib] Your houses would take more than { $limit } KiB, which is the most one player may store. Delete one first.
    [offers] You have already offered { $limit } times. It is up to your opponent now.
    [watched_games] You are already following { $limit } games. Leave one first.
    [sockets] You already have { $limit } connections. Close a tab first.
    [network_sockets] Your network already has { $limit } connections to this server. Try again later.
    [network_games] People on your network are already following { $limit } games. Leave some first.
    [followed] You already follow the most players that one can ({ $limit }).
    [open_challenges] This player has yet to answer { $limit } challenges of yours. Wait, or withdraw one.
    [challenges] You have challenged this player { $limit } times today. The next one is up to them.
    [their_challenges] This player has too many challenges waiting ({ $limit }). Try again later.
    [tournaments] You already run { $limit } unfinished tournaments. End one first.
    [entrants] This tournament is full: it takes { $limit } players.
    [class_tournaments] This class already has { $limit } unfinished tournaments. End one first.
    [paper_pairings] A tournament on paper takes at most { $limit } duels.
    [paper_rounds] A tournament on paper has at most { $limit } rounds.
    [organisers] This tournament already has { $limit } organisers.
    [homework] You already have { $limit } sets of homework. Delete one first.
    [class_homework] The class already has { $limit } sets of homework. Delete an old one first.
    [studies] You already have { $limit } studies, which is the most one player may keep. Delete one first.
    [tasks] A set holds at most { $limit } tasks. Start another.
    [pupils] This homework is full: it takes { $limit } people.
    [classes] That makes more than { $limit } classes for one teacher. Delete one first.
    [class_pupils] A class takes at most { $limit } pupils.
    [teachers] A class has at most { $limit } teachers.
    [ignored] You have already muted or blocked { $limit } players.
   *[other] You have reached the limit of { $limit }.
}
error-token_required = That needs a player. Become a guest or sign in first.
error-bad_token = This token is not valid: it was revoked, or belongs to another server.
error-banned = This player has been banned from the server.
error-bad_name = A name needs 1 to { $limit } printable characters.
error-name_taken = That name, or one that looks like it, belongs to an account.
error-bad_password = A password needs { $least } to { $most } characters.
error-wrong_password = The name or the password is wrong.
error-registration_closed = This server takes no new accounts. You can still play as a guest.
error-account_required = That needs an account. Register or sign in first.
error-already_registered = You already have an account.
error-player_not_found = There is no such player.
error-bad_house = This is not a valid house.
error-house_not_found = There is no such house.
error-not_author = Only its author can publish, withdraw, rename or delete a house.
error-house_sealed = A duel or a round of a tournament is being played in this house. The engine is silent about it until that ends.
error-bad_dates = { $why ->
    [reversed] The first day is after the last. Swap the two dates.
    [offset] A clock can be from -720 to 840 minutes ahead of UTC.
   *[day] A date must be a real day, written as year, month and day, such as 2026-03-01.
    }
error-bad_clock = A clock needs { $least } to { $most } seconds, and an increment of at most { $increment }.
error-bad_terms = { $why ->
    [house] Give either a house or the size of a fresh one.
    [days] A game has either a clock, or 1, 3, 7 or 14 days for each move.
    [no_head_start] No fair head start was found in this house. Play without one, or choose a larger house.
    [opening_house] A position of your choice needs a house of your choice.
    [opening_rated] A game from a position of your choice cannot be rated.
    [opening_dealt] Ask for either a head start or a position of your choice.
    [opening_over] The game is already over in that position.
    [opponent] Only another person or a bot can be challenged.
    [rated_guest] A rated duel needs an opponent who has an account.
    [system] A tournament is a Swiss, a round robin or an arena.
    [rounds] A Swiss has 1 to 30 rounds.
    [minutes] An arena lasts 1 to 720 minutes.
    [starts_at] A tournament must start within the next 90 days.
    [rated_arena] An arena cannot be rated.
    [class] A class's tournament is not rated, and takes no bots.
    [class_pass] A class's tournament needs no pass: pupils and teachers sign in on the other device.
    [no_class] Only in a class's tournament can a teacher enter other players.
    [paper] A tournament on paper is an unrated Swiss or round robin, without a start time.
    [rounds_begun] More rounds than that have begun already. Choose a larger number, or end the tournament.
    [not_swiss] Only in a Swiss can the number of rounds be chosen.
    [not_running] No clock is running in this tournament, so there is nothing to pause.
    [rated_ruling] In a rated tournament a game can be called off, but not awarded.
    [account_seat] An account needs no code: its player signs in on the other device.
    [level] The computer's levels are 1 to 6.
   *[rated_computer] Games against the computer are not rated.
}
error-lobby_not_found = This lobby has been cancelled or has expired.
error-lobby_taken = Somebody else has taken this seat.
error-own_lobby = This is your own lobby. Send its link to somebody else.
error-not_host = Only its host can cancel a lobby.
error-not_invited = This challenge is for somebody else.
error-challenges_closed = This player takes challenges only from those they follow.
error-opponent_away = This move would start the clocks, and your opponent is not at the board. Wait for them, or call the game off.
error-bad_subscription = { $why ->
    [off] Alerts are switched off on this server.
    [host] This server does not send alerts through your browser's push service.
   *[keys] The keys of the subscription to alerts cannot be read.
}
error-already_playing = You are already in a timed game. Finish it first.
error-already_paired = It is too late to cancel: your game has begun.
error-opponent_busy = Your opponent is in another timed game. Try again when it is over.
error-blocked = You cannot play against this player.
error-game_not_found = There is no such game.
error-not_a_player = You are not playing in this game.
error-not_your_turn = It is not your turn.
error-stale_move = The position has changed since then.
error-illegal_move = { $why ->
    [no_such_wall] Move { $ply }: the house has no wall { $wall }.
    [used] Move { $ply }: wall { $wall } has already been crossed.
    [out_of_reach] Move { $ply }: wall { $wall } is not a wall of the space the player is in.
   *[game_over] Move { $ply }, wall { $wall }: the game is already over.
}
error-game_over = The game is already over.
error-game_not_over = The game is still being played.
error-too_late_to_abort = Both have moved, so the game can only be resigned.
error-cannot_claim = You can claim the win only once your opponent has been away for { $grace_s } s of their own turn in a timed game.
error-already_continued = The next game has already started.
error-no_takeback = { $why ->
    [rated] Rated games have no takebacks.
    [tournament] Moves are not taken back in a tournament.
    [no_move] You have no move to take back.
    [asked_enough] Your opponent has turned down too many takebacks to be asked again in this game.
   *[no_offer] Your opponent has not asked for a takeback.
}
error-chat_closed = Chat is switched off here.
error-bad_chat = A chat line needs 1 to { $limit } characters.
error-tournament_not_found = There is no such tournament.
error-wrong_code = No tournament has this code. Check the digits, or ask for a new one.
error-not_organiser = Only the tournament's organiser can do that.
error-not_entered = This player is not in the tournament.
error-entry_closed = { $why ->
    [bots] Bots cannot enter this tournament.
    [removed] The organiser has removed you from this tournament.
    [held] The organiser has paused you, and alone can bring you back.
    [begun] This round robin has begun, so nobody else can enter.
    [last_round] The last duels are being played, so it is too late to enter.
   *[locked] The organiser has closed entry to this tournament.
}
error-already_entered = This device already has a seat in the tournament, and has played in it.
error-name_fixed = { $why ->
    [class] In a class's tournament, everybody plays under their name in the class. Change it on the class's page.
   *[account] In a public tournament, an account plays under its own name.
}
error-tournament_over = The tournament is over.
error-tournament_not_over = The tournament is still being played.
error-round_in_play = This round is still being played.
error-too_few_players = A round needs at least two players who are not paused.
error-bad_correction = { $why ->
    [rated] In a rated tournament, results cannot be changed and duels cannot be replayed.
    [forfeit] A forfeit is scored 2–0, 0–2 or 0–0.
    [bye] A bye has one score, from 0 to 2, and cannot be forfeited or replayed.
    [paired_since] One of the two has been paired again since. Set this duel's result instead.
    [gone] One of the two has left the tournament. Bring them back, or set the result instead.
    [not_paper] Duels can be added and taken back only in a tournament on paper.
    [not_begun] Start the first round before you add a duel.
    [players] A duel needs two different players of this tournament.
   *[points] A duel has two games, so it needs two scores that add up to 2 at most.
}
error-tournament_game = A tournament's game cannot be aborted, and has no rematch.
error-puzzle_not_found = There is no such puzzle.
error-no_puzzle_fits = No puzzle has that difficulty, role and theme together. Choose fewer of them.
error-too_hard = This position has too many walls left to be solved. Choose a later one.
error-bad_task = { $why ->
    [lost] The player to move loses here against best play, so there is no win to find. Try a move earlier or later.
    [over] The game is over in this position. Choose an earlier one.
    [ply] The game does not have that many moves.
   *[source] A task needs a puzzle, or a game and a number of moves, or a house and the moves made in it.
}
error-private_game = This game is private. Only its players, and its tournament's organisers, can set it as homework.
error-homework_not_found = There is no such homework. Its author may have deleted it.
error-task_not_found = This task is no longer in the homework.
error-not_your_homework = Only its author can change homework or see its results.
error-homework_not_started = Start this homework under your name first.
error-bad_homework = { $why ->
    [note] A note can have at most { $limit } characters.
   *[due_at] The due date must be within a year of today.
}
error-study_not_found = There is no such study. Its author may have deleted it.
error-not_your_study = Only its author can change or delete a study. Save a copy of your own.
error-study_hidden = A moderator has hidden this study, so it cannot be changed.
error-stale_study = This study has been changed elsewhere since then. Read it again before you save.
error-bad_study = { $why ->
    [title] A study's title needs 1 to { $limit } printable characters.
    [wall] A mark is on wall { $wall }, and the house has no such wall.
    [room] A mark is on room “{ $room }”, and the house has no such room.
    [comment] A comment can have at most { $limit } characters.
    [marks] A position can have at most { $limit } marks.
    [positions] A study can list at most { $limit } positions: the ends of its lines, and those with a comment or marks. Remove some.
    [moves] A study can have at most { $limit } moves. Delete some variations.
   *[size] A study can take at most { $limit } KiB. Shorten its comments, or delete some variations.
}
error-clocks_paused = The organiser has paused all games. They go on in a moment.
error-class_not_found = There is no such class, or you are not in it.
error-not_teacher = Only the class's teachers can do that.
error-outside_class = Pupils play and work only with their own class.
error-ask_teacher = A pupil cannot do that. Ask your teacher.
error-class_closed = The class is not open now. Use your card, or ask your teacher to open the class.
error-wrong_card = No pupil has this card. Check the digits, or ask your teacher for a new card.
error-last_teacher = A class needs a teacher. Share it with another teacher first, or delete it.
error-bad_pupil = Name { $number } in the list cannot be used. A name needs 1 to { $limit } characters.
error-bad_zip = { $why ->
    [too_large] This zip is too large to open here. Unpack it, and open one game's file.
    [no_records] This zip has no game records in it.
   *[damaged] This zip is damaged, or needs a password. Download it again, or unpack it and open one game's file.
}
error-bad_record = { $why ->
    [not_a_record] This is not a game record: it has no line “Catch Me If You Can record 1”.
    [newer] This record is in format { $version }, which needs a newer version of the program.
    [bad_line] Line { $line } of the record cannot be read: “{ $text }”.
    [wrong_move] Line { $line } of the record does not fit the game. By the rules it is “{ $expected }”.
    [out_of_order] Line { $line } of the record should hold move { $ply }. A line is missing or repeated.
    [missing_clock] The move on line { $line } of the record has lost its “left” time, which later moves have.
    [wrong_result] The result on line { $line } of the record is not what its moves lead to.
    [illegal_variation] Line { $line } of the record crosses wall { $wall }, which the rules do not allow at that point of the variation.
    [open_brace] The curly brace on line { $line } of the record is never closed. A brace inside a comment needs a backslash before it.
    [open_variation] The variation that starts on line { $line } of the record has no “)” at its end.
    [bad_mark] The marks on line { $line } of the record cannot be read, or are on something that the house lacks. Write them like “Marks: red wall 5, green room A to outside”.
    [long_title] The title on line { $line } of the record has more than { $limit } characters.
    [long_comment] The comment on line { $line } of the record has more than { $limit } characters.
    [many_marks] The position on line { $line } of the record has more than { $limit } marks.
    [too_large] The record has more variations and comments than a study can hold. Remove some.
   *[cut_short] The record is cut short: it needs a house, and a result on its last line.
}

## Faults and notices of house files, by code

remark-file_too_large = The file is larger than { $limit } bytes.
remark-not_text = This is not a text file. Save the plan as plain text, CSV or JSON.
remark-no_rooms = The house has no rooms.
remark-too_many_rooms = The house has { $found } rooms, and the limit is { $limit }.
remark-too_many_walls = The house has { $found } walls, and the limit is { $limit }.
remark-grid_too_large = The grid is { $columns } by { $rows } cells, and the limit is { $limit } by { $limit }.
remark-unequal_rows = Row { $row } (line { $line }) has length { $found }, where others have { $expected }. Use “.” for the outside.
remark-unequal_indent = Row { $row } (line { $line }) is indented by { $found }, and the first row by { $expected }. Use “.” for the outside.
remark-bad_character = Row { $row }, column { $column }: “{ $text }” ({ $unicode }) is not a letter, a digit or “.”.
remark-space_in_grid = Row { $row }, column { $column } is a space. Use “.” for the outside.
remark-crowded_cell = Row { $row }, column { $column } holds “{ $text }”, but a cell takes one character.
remark-look_alikes = Row { $row }, column { $column }: { $room } ({ $unicode }) looks like { $other } ({ $other_unicode }) but is another letter. Use only one of them.
remark-grid_room_in_pieces = Room { $room } has a second piece at row { $row }, column { $column }. Cells that touch only at a corner are not connected.
remark-grid_gap = Row { $row }, column { $column } is enclosed but belongs to no room. Draw a courtyard as a room.
remark-title_without_hash = If “{ $text }” is the house's name, start its line with “#”.
remark-bad_json = The JSON is broken at line { $line }, column { $column }: { $why ->
    [cut_short] the file ends before its brackets or quotation marks are closed.
    [colon] a colon is missing.
    [comma] a comma or a closing bracket is missing.
    [extra_comma] there is a comma before a closing bracket.
    [extra_text] there is more text after its end.
    [key] a key needs straight double quotation marks round it.
    [value] a number, a quoted text, a list or an object should start here.
    [number] this number cannot be read.
    [open_text] a quoted text is not closed on its line, or holds a tab.
    [escape] what follows this backslash cannot be read.
    [too_deep] its brackets are nested too deeply.
   *[other] it cannot be read from here on.
}
remark-curly_quote = Line { $line }, column { $column }: { $text } ({ $unicode }) is a curly quotation mark. JSON needs the straight one, ".
remark-not_a_house = A JSON house is an object with a list of “rooms”.
remark-missing_id = Room number { $index } has no “id”.
remark-bad_id = The id of room number { $index } needs at most { $limit } printable characters.
remark-repeated_id = Room number { $index } repeats the id { $room }.
remark-named_outside = Room number { $index } has the id “outside”, which is kept for the space around the house.
remark-missing_outline = Room { $room } has no “outline”.
remark-malformed_point = Room { $room }, point { $point }: { $text } is not a pair of numbers.
remark-fractional_point = Room { $room }, point { $point }: { $text } has a fraction. Scale the plan up to whole numbers.
remark-point_out_of_range = Room { $room }, point { $point }: { $text } is out of the range 0 to { $limit }.
remark-too_many_points = The outlines have { $found } points, and the limit is { $limit }.
remark-no_area = Room { $room }, which starts at ({ $at }), has no area.
remark-crosses_itself = The outline of room { $room } crosses or touches itself near ({ $at }).
remark-overlap = Rooms { $other } and { $room } overlap near ({ $at }). A room inside another must not touch its outline.
remark-room_in_pieces = The rooms inside room { $room } cut a piece off it at ({ $at }).
remark-gap = The gap beside room { $room } at ({ $at }) is enclosed but belongs to no room. Draw a courtyard as a room.
remark-encoding = The file is not Unicode, and was read as { $encoding }.
remark-maybe_title = The first row, “{ $text }”, was read as rooms. If it is the house's name, start its line with “#”.
remark-maybe_row = Line { $line }, “{ $text }”, was left out of the plan as a title or a comment. If it is row { $row }, put one letter in each of its cells.
remark-maybe_outside = Spaces were read as splitting the cells. If they mean the outside, use “.” instead.
remark-name_shortened = A name was cut to { $limit } characters.

## Notices about records, by code

remark-more_records = The file holds a second record, from line { $line }. Only the first was read.
