## Making a class

class-about = Paste a list of names once. For the rest of the term, any child is themselves on any tablet, with no password. Their names and results are seen only in the class.
class-needs-account = A teacher needs an account, so that the class is not lost with a browser.
class-new = A new class
class-name = Name of the class
class-name-example = 4B
class-names = Pupils' names
class-names-note = Paste them as you have them: a column or two from a spreadsheet, or a numbered list. First names are enough.
class-read-names = Check the names
error-class-no-names = No name was found in this text. Put each name on a line of its own.
class-check-note = Put any name right, or empty it to leave it out.
class-namesake-note = Some pupils have the same name, so they have been numbered. An initial is easier for a child to recognise.
class-namesake = same name
class-shortened = shortened
class-side-by-side = Each cell of a row is another pupil
class-skipped = Left out:
class-pupil-number = Pupil { $number }
class-back = Back
class-create = Create the class

## Cards

class-cards-of = Cards for { $name }
class-cards-note = Print these now, and give each pupil their own. A card is a key, so it is shown only this once. You can replace a lost one.
class-card-how = Scan, or open { $address } and type:
class-print-cards = Print the cards
class-cards-done = Done: go to the class
class-cards-unprinted = There are new cards. They are gone once you close this tab.
class-cards-gone = Cards are shown only when they are made.
class-new-cards = New cards for all
class-new-cards-question = Replace every card? The old ones stop working, and all pupils are signed out.
class-new-card = Replace the card
class-new-card-question = Replace the card of { $name }? The old one stops working, and signs out wherever it was used.
class-qr = QR code for signing in
class-local-only = Only this computer can reach the site, so no tablet can use this address. Start the server with --listen 0.0.0.0:8080.

## A lesson

class-lesson = Lesson
class-closed-note = While the class is open, pupils need no card: they type its code and tap their own name.
class-open = Open the class
class-open-note = This code lets pupils in until { $time }.
class-show-code = Show the code to the class
class-close = Close the class
class-is-closed = The class is closed, so only cards let pupils in.
class-sign-out = Sign everybody out
class-sign-out-question = Sign every pupil out, at home too, and close the class? Their cards go on working.
class-signed-out = Everybody is signed out.
class-scan-or-open = Scan the picture, or open
class-then-type = and type
class-here = Here: { $here } of { $size }
class-is-here = (here)
class-is-away = (away)
class-to-class = Back to the class

## The class's page

class-pupils = Pupils
class-challenge-note = Tap a classmate to challenge them.
class-add-pupils = Add pupils
class-run-tournament = Run a tournament
class-other-terms = Other terms…
class-on-paper = On paper…
class-tournament-note = One press makes a Swiss with five minutes each, and enters everybody who is here.
class-homework = Homework
class-set-homework = Set homework
class-homework-note = Pupils find homework on their home page.
class-none-yet = None yet.
class-older = Earlier ones ({ $count })
class-guests = Earlier guests
class-guests-note = These guests took part in your tournaments or homework outside a class. Say whose work is whose, and it counts in the term's table. You can change that at any time.
class-no-guests = No guest has taken part in your tournaments or homework outside a class.
class-guest-is = Who is { $name }?
class-guest-nobody = Not in this class

## Teachers, and the end of a class

class-settings = Teachers, name and deletion
class-teachers = Teachers
class-share = Share with another teacher
class-share-note = Send this link to your colleague alone. It works once, within a week, and gives them all that you can do.
class-invited = An invitation
class-invited-note = A teacher has shared a class with you.
class-invited-sign-in = A teacher has shared a class with you. Sign in to accept. If you have no account, register and then open the link again.
class-accept = Become its teacher
class-leave = Leave the class
class-leave-question = Leave this class? Only another of its teachers can bring you back.
class-remove-teacher = Remove
class-remove-teacher-question = Take this class away from { $name }?
class-itself = The class
class-delete = Delete the class
class-delete-note = That deletes its pupils, tournaments, homework and games for good. Download the term's table first.
class-delete-question = Delete { $name } for good, with all its pupils and their results?

## The term's table

class-term = The term's table
class-term-of = { $name }: the term's table
class-whole-table = Print or download the table
class-place = Place
class-points = Points
class-tournaments = Tournaments
class-tasks-solved = Tasks solved
class-stars = Journey stars
class-each-event = A column for each tournament and homework
class-tournament-mark = T{ $number }
class-homework-mark = H{ $number }
class-term-note = T is the points in a tournament, and H the tasks solved in homework. A dash means that the pupil took no part.
class-csv = Table (CSV)
class-csv-tournament = Tournament: { $name } ({ $date })
class-csv-homework = Homework: { $name } ({ $date })

## One pupil

class-puzzles-solved = Puzzles solved
class-puzzle-rating = Puzzle rating
class-has-account = Has an account of their own:
class-pupil-tools = For the teacher
class-give-account = Give an account
class-account-for = An account for { $name }
class-account-note = The pupil stays in the class, and keeps their games and puzzles when it ends. They sign in by a password in place of the card. An account can play and chat with strangers as far as the site allows, so ask a parent first. This cannot be undone.
class-account-name = The account's name, which everybody can see
class-account-made = The account is made. Give the pupil this recovery code, for a forgotten password. It is shown only once.
class-recovery-code = Recovery code
class-remove-pupil = Remove from the class
class-remove-pupil-question = Delete { $name } for good, with their homework and puzzles? The class gets a new code.
class-remove-account-question = Take { $name } out of the class, and delete their work on its homework? Their account stays. The class gets a new code.
