## What every page says of a shared device

not-me = Not { $name }?
playing-as = You are here as { $name }.
sign-out-question = Sign out of { $name }’s account?
just-banned = { $name } has been banned from this site by a moderator, and has forfeited any unfinished games.
