
## Moderation

mod-reports = Reports
mod-players = Players
mod-log = Log
mod-invitations = Invitations
mod-status = Status
mod-none = Nothing yet.

## Reports

subject-message = Message
subject-name = Name
subject-house = House
subject-study = Study
subject-player = Behaviour
mod-reporter = Reported by
mod-closed = closed
mod-hidden = hidden
mod-open-study = Open the study as it is now
mod-no-reports = No report is waiting. New ones appear here.
mod-no-closed = No report has been closed in the last 90 days.
mod-show-open = Open reports
mod-show-closed = Closed reports

## Acts

mod-hide = Hide
mod-hide-this = Hide: { $what }
do-hide_message = Hide the message
do-hide_house = Hide the house
do-hide_study = Hide the study
do-rename = Rename
do-silence = Silence
do-ban = Ban
do-reset_password = Reset the password
do-close_report = Close the report
ask-rename = Rename { $name }
ask-silence = Silence { $name }
ask-ban = Ban { $name }? Their unfinished games are forfeited, even if you undo the ban.
ask-reset_password = Reset the password of { $name }? Their old password and recovery code stop working, and they are signed out.
ask-revoke = Revoke “{ $label }”? Its link stops working, and all who came by it lose their membership.
mod-new-name = New name
mod-rename-note = Leave it empty for a neutral name. An account can still sign in by its old one.
mod-how-long = For how long
mod-password = A new password for { $name }
mod-password-once = Give this password to its owner. It is shown only this once.
mod-undone-notice = Undone.

## The log

act-hide_message = Message hidden
act-hide_house = House hidden
act-hide_study = Study hidden
act-rename = Renamed
act-silence = Silenced
act-ban = Banned
act-reset_password = Password reset
act-close_report = Report closed
act-invite = Invitation made
act-revoke_invitation = Invitation revoked
act-add_moderator = Moderator named
act-remove_moderator = Moderator removed
act-end_tournament = Tournament ended
act-undoing = Undoing of “{ $what }”
mod-undone = undone
mod-operator = The operator

## Players

mod-search = A player’s name or id
mod-found = Found
mod-newest = The newest
mod-moderator = moderator
mod-banned = banned
mod-silenced = silenced until { $date }
mod-since = Here since { $date }
mod-invited = Invitation: { $label }
mod-lines = Latest messages
mod-studies = Studies
mod-acts = What moderators have done

## Invitations

mod-invitations-note = Anybody who has a link can come in by it. Make one for each class or group, so that you can revoke it alone.
mod-open-site = This site is open to everybody. Invitations are needed only if its operator starts it with --members-only.
mod-label = Whom it is for
mod-label-example = Class 5B
mod-invite = Make an invitation
mod-no-invitations = There are no invitations yet.
mod-members = Members: { $count }
mod-qr = Show the QR code
mod-revoked = revoked
mod-restore = Restore

## Status

status-online = People online
status-sockets = Connections
status-live_games = Games being played
status-games = Games in all
status-players = Players in all
status-open_reports = Open reports
status-database = Database
status-disk = Disk
status-backup = Last backup
status-version = Version
status-free = { $free } free of { $all }
status-ago = { $age } ago ({ $date })
status-never = Never
status-unknown = Unknown
status-failing = The server cannot write to its database, so no game can go on. Tell the operator now.
status-disk-full = The disk is nearly full. Once it is, games stop. Tell the operator.
status-no-backup = No backup has been made. If the disk fails, everything is lost. Tell the operator.
status-old-backup = The last backup is more than two days old. Tell the operator.
