
## The door, and invitations to the site

page-door = Members only
page-invite = You are invited
door-uninvited = You are here as { $name }, with no invitation in force. Open a new one on this device, and all that is yours comes back.
invite-note = You are invited to play Catch Me If You Can here.
invite-accept = Accept the invitation
invite-as = You will come in as { $name }.
invite-account = I already have an account here

## Recovery codes

forgot-password = Forgot your password?
recover = Set the password
recover-note = Use the recovery code that you wrote down. If you have lost it, a moderator can reset your password.
recovery-code = Recovery code
recovery-yours = Your recovery code
recovery-once = Write it down, and keep it secret. If you forget your password, it lets you set a new one. It works once, replaces any earlier code, and will not be shown again.
recovery-written = I have written it down
recovery-exists = You have a code, in case you forget your password. If you have lost it, make another: the old one then stops working.
recovery-none = You have no recovery code yet. Make one, in case you forget your password.
recovery-make = Make a new code

## A device that several people use

who-is-there = Who is there?
who-note = Others have used this device, so first say who you are.
earlier-guests = I have been here before
somebody-new = I am new here
start-as-new = Start as a new guest
forget-guest = Forget
forget-guest-label = Forget { $name }
forget-guest-question = Forget { $name } on this device? Nobody can then come back as that guest, with their games, houses and homework.
guest-was-me = The guest { $name } is me
guest-was-not-me = The guest { $name } is not me
guest-moves = If so, all their games, houses, puzzles, homework and tournaments move to your account for good. Otherwise nothing moves, and they can come back on this device.
guest-becomes-account = That guest becomes the account, with all their games, houses, puzzles, homework and tournaments.
guest-stays = The account starts empty, and that guest can come back on this device.

## One's own data

download-data = Download my data
download-note = The file has your games, houses, chat, rating history, puzzles and homework.
deletion-note = Deleting removes your name, rating and chat, your houses, the homework that you have set with every pupil’s results, your own homework and puzzle results, and your drafts and course progress in this browser. You forfeit unfinished games and leave your tournaments. Opponents keep the games that you played.
deletion-question = Delete your account for good, with your houses and homework?
