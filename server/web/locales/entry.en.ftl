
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
