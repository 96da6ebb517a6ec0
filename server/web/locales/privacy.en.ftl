
## The privacy page, which the server writes

privacy-lead = What this site stores about you, who sees it, and for how long. It asks for no e-mail address, telephone number, age or real name, though a teacher may list a class by real names.

privacy-stored = What is stored
privacy-player = The name that you choose or are given, when you first came, the day when a guest last came, when each of your devices signed in, your settings, and the invitation that you came by, if any. An account’s password and recovery code are stored only as hashes, from which they cannot be read back.
privacy-play = Your games, with each move and its time, your ratings, the houses that you save, your studies with their comments and marks, and the tournaments that you enter or run, with your name in each.
privacy-contacts = Your challenges and offers of a game, and whom you follow, mute or block.
privacy-chat-free = All that you write in a game’s chat, and when. A message that a moderator hides is still stored.
privacy-chat-phrases = Which ready-made phrases you send in a game, and when. Nothing else can be said in chat here, though names, titles and the comments in studies are still typed freely. Messages from any time when chat was free are still stored.
privacy-chat-off = Chat is switched off here. Messages from any time when it was on are still stored.
privacy-lessons = Which of your moves threw a win away and why, how your latest try at each such position went, how your first try at each puzzle went, your three-minute runs, how far your clock was from UTC at those times, your stars and your latest try at each stop of the journey, the homework that you set, and for homework that you do: the name that you give, your results, your wrong moves and when you last worked on each task.
privacy-reports = Reports by you and about you, with the words that were reported, and what moderators have done about you.
privacy-address = Your network address is not stored or logged by this server. It is held in memory for a while, to limit how fast requests come. A proxy or a hosting company in front of the server may keep logs of its own.

privacy-seen = Who sees it
privacy-audience-anybody = This site is open: anybody who can reach it is a visitor, without signing in.
privacy-audience-members = This site is for members: its only visitors are its moderators and those who have accepted an invitation. Anybody who is given an invitation’s link can accept it, until it is revoked.
privacy-profile = Every visitor can see your name, rating and results, whether you are online or waiting for an opponent, your listed games, your published houses and your public tournaments.
privacy-links = An unlisted game, house or tournament, a study, and a set of homework, can be opened by any visitor who has its link, or a tournament’s code.
privacy-chat-readers = A game’s two players see the players’ chat. Any visitor who opens the game sees the spectators’ chat, and so do the players once it is over.
privacy-chat-unread = Earlier chat is shown to no player or spectator.
privacy-organisers = Whoever sets homework sees who has done it, with their results and wrong moves. Other pupils do not. Nobody is shown a list of whom you follow, mute or block.
privacy-moderators = Moderators can read any chat, in unlisted games too. They see reports and who made them, all your houses and studies, when you first came, your invitation, and whether you are online even if you hide that. They can hide messages, houses and studies, rename, silence or ban you, and reset your password. Each such act is logged.
privacy-host = Whoever runs the server can read its whole database and its backups.

privacy-classes = Pupils in a class
privacy-pupils-stored = A pupil is treated as a child, however this site is set up. Their teacher gives their name, which may be a real one. They have no password. Their card is stored only as a hash, along with when they last signed in.
privacy-pupils-seen = A pupil’s name, games, studies and results are seen only by the teachers and pupils of their class, even by somebody who has a link. They are in no search and no public list. Classmates do not see their homework. Moderators see a pupil only in a report by them or about them, and a pupil’s study only if it is reported.
privacy-pupils-play = A pupil plays only their class and the computer, so no stranger can challenge them. In a class’s games everybody chats in ready-made phrases. A pupil can watch other games, but takes no part in their chat.
privacy-pupils-lesson = While a teacher has opened the class for a lesson, anybody who has its code sees the pupils’ names and can sign in as one of them. A device remembers the last class’s name and code.
privacy-pupils-teachers = Every teacher of the class sees whether a pupil is online, and their games, the sum of their mistakes in those games, and their homework, puzzles and stars. A teacher can count what a guest did in that teacher’s tournaments and homework as a pupil’s. A teacher can also give a pupil an account, which is then public like any other, while their games and studies in the class stay hidden.
privacy-pupils-deleted = A teacher can delete a pupil, or the whole class with its pupils, tournaments, homework and games. A class is also deleted with its last teacher’s account, and otherwise keeps the homework that a deleted teacher set. Only a game that a teacher or another account played stays, for that player, against “Deleted player”.

privacy-kept = For how long
privacy-until-deleted = Most of it is kept until you delete your account. That holds for guests too: clearing your browser deletes nothing here, and leaves a guest no way to delete it. A guest who has left nothing but a name is deleted after 180 days without a visit.
privacy-passing = An offer of a game, a challenge or a rematch offer is forgotten about two weeks after it ends, at the latest. A report is deleted 90 days after it is closed.
privacy-log = The moderators’ log is kept for good.
privacy-backups = A backup holds everything as it was then, even what has been deleted since, until newer backups replace it. Unless the host has chosen otherwise, the last 14 are kept. One that is made before an upgrade goes with the first backup after 30 days. The host may keep other copies.

privacy-device = On your device
privacy-cookies = A cookie keeps you signed in, as a guest too, for 400 days after your last visit. Two others are kept as long after they last changed: one remembers the guests who have signed out here, and one the last invitation to the site that was accepted here. Anybody at this device can see those guests’ names and come back as one of them, until that guest is forgotten. Others keep the choice of language, theme and kind of puzzles, and your clock’s distance from UTC, for a year, and note an invitation to a game for 30 seconds.
privacy-storage = Your browser also keeps your preferences, unsaved drawings and changes to studies, and which games you last opened. It keeps them apart for each player, and drops yours when you delete your account here or your guest is forgotten. A new recovery code stays in its tab until you say that you have written it down. Clearing this site’s data removes all of that.

privacy-others = Other companies
privacy-no-trackers = There are no advertisements and no trackers. Pages load nothing from any other site.
privacy-push-on = If alerts are offered and you turn them on, the server stores your browser’s address for alerts, its keys and your language, until you turn them off or sign out. Alerts pass through your browser’s push service, such as Google’s, Apple’s, Mozilla’s or Microsoft’s. It sees which site sends one and when, but not what it says.
privacy-push-off = Alerts are switched off here, so nothing is sent to a push service. Any earlier subscription stays stored until its device signs out.

privacy-choices = What you can do
privacy-hiding = On your account page you can leave search, appear offline, and choose who may challenge you.
privacy-export = There you can also download your games, houses, studies, chat, rating history, mistakes, puzzles, stars, homework and the rest of your data. Other people’s reports about you are not in that file.
privacy-deleting = There too you can delete your account, as a guest as well. That removes your name, password, chat, ratings, puzzles, stars, houses, studies, the homework that you have done, the sets that you have made with every pupil’s results, your alerts, challenges and whom you follow, the reports by and about you, and your words and names in the moderators’ log.
privacy-remains = Your games and tournament results stay, under “Deleted player”, and so does the bare plan of a house that was played in or used for a study. Copies that others have made of your studies are theirs, and stay too. Unfinished games are forfeited.
