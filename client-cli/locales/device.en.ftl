## Several people at one profile

account-not-me = Not { $name }?
account-not-me-about = sign out, and let somebody else play
who-is-there = Who is there?
choice-signs-out = Choosing signs { $name } out.
somebody-new = Somebody new
earlier-guests = Guests who have played here
guest-was-me = I am the guest { $name }. Move their games, houses, puzzles and tournaments to the account:
answer-open = yes or no?
answer-yes = yes
answer-no = no
guest-left-behind = Nothing of the guest { $name } has moved. If that was you, sign in again with --bring-guest.
guest-brought = All that belonged to the guest { $name } is now this account's.
guest-becomes-account = The guest { $name } becomes this account, with all that is theirs. Not { $name }? Stop, and add --not-guest.
guest-is-back = You are the guest { $name } again. Not { $name }? Run `catchme sign-out` once more.
guest-signed-off = { $name } is signed out, and can come back with `catchme guests`.
guest-is-new = You are a new guest. To be an earlier one, run `catchme guests`.
guest-returned = You are the guest { $name } again.
guest-dropped = { $name } is forgotten here.
guest-present = here now
no-guests = No guest has played on this profile.
guests-hint = To come back as one, run `catchme guests NAME`.
no-such-guest = This profile remembers no guest called “{ $name }”. `catchme guests` lists them.
several-guests = Several guests here are called “{ $name }”. Give the id that `catchme guests` shows.
