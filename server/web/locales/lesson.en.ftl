## The lesson

lesson-wrong = That is a legal move, but not the one asked for.
lesson-walls = A move crosses a wall
lesson-walls-text = The Gangster (the masked disc) and the Sheriff (the star) start outside and take turns. A move crosses one wall. Running around the house is free.
lesson-walls-task = You are the Gangster. Tap any lit wall, or the room behind it.
lesson-walls-done = You are in. That wall is now used up, for both players.
lesson-junctions = A wall runs from post to post
lesson-junctions-text = Every corner, and every point where walls meet, has a square post. So the bottom of room B is two walls, 9 and 10, and they lead to different rooms.
lesson-junctions-task = Take the Gangster from B to E.
lesson-junctions-done = Yes. Wall 9, beside it, is still unused.
lesson-following = Walking in is no capture
lesson-following-text = The Sheriff may enter the Gangster's room. That only makes the Gangster run on.
lesson-following-task = You are the Sheriff. Follow him into the attic.
lesson-following-done = Both are in one room, and the game goes on. But count the walls that are left…
lesson-escaped = The Gangster escapes
lesson-escaped-text = The Gangster wins in just one way: the Sheriff is somewhere else, and has no wall left to cross.
lesson-escaped-task = You are the Gangster. Take the attic's last wall.
lesson-escaped-done = Escaped! The Sheriff is locked in.
lesson-caught = Caught
lesson-caught-text = If the Gangster walks into the Sheriff's room, he loses at once. When no other wall is left, he must.
lesson-caught-task = Just this once, walk into the Sheriff.
lesson-caught-done = Caught. In a real game the board asks before you do that.
lesson-cornered = Cornered
lesson-cornered-text = The Sheriff also wins when the Gangster has no wall left on his turn. The Gangster's room has just one.
lesson-cornered-task = You are the Sheriff. Come in by that last wall.
lesson-cornered-done = Cornered: he has nowhere to run.
lesson-trapped = Trapped
lesson-trapped-text = The Gangster has run into a dead end. He has not lost yet: the Sheriff must still make a move, and would lose if he had none.
lesson-trapped-task = You are the Sheriff. Make any move.
lesson-trapped-done = Trapped. Those are all the rules, and there are no draws.
classic-link = The classic game step by step, and the classic strategies

## The classic game

next-move = Next move
classic-trying = This line is your own.
classic-0 = The game from the original description, rebuilt from its words. Both start outside. With perfect play the Sheriff wins this house.
classic-1 = The Gangster enters A by wall 1.
classic-2 = The Sheriff follows by wall 4. They share a room, but that is no capture.
classic-3 = The Gangster runs on to D.
classic-4 = Wall 5 is all that is left of A, so the Sheriff goes to B.
classic-5 = On to E. Wall 9 would have led straight to the Sheriff.
classic-6 = The Sheriff keeps on his heels.
classic-7 = The Gangster slips into C.
classic-8 = Both of E's remaining walls lead outside, so out the Sheriff goes.
classic-9 = The Gangster goes to B, which has just two walls left. The Sheriff is still winning.
classic-10 = The losing move: following once more leaves one wall between the two of them, and it is the Gangster's turn.
classic-11 = The Gangster takes it, and the Sheriff is locked in B. Escaped!
strategy-one = The one-move strategy
strategy-one-text = Cross the wall that leaves you the most unused walls for your next move. As the Gangster, enter the Sheriff's room only when forced.
strategy-many = The N-move strategy
strategy-many-text = Think of all runs of N moves of your own, and start the one that ends with the most unused walls around you. It ignores the opponent altogether.
strategy-depth = Is a deeper N better?
strategy-depth-text = Not alone. In our ladder of programs each step deeper played worse, and N = 6 won only 28% of its games against N = 1: the opponent uses up the walls that a long run counts on. With the watch for forced lines each step played better, and N = 6 won 75%.
strategy-watch = Watch for forced lines
strategy-watch-text = Before counting walls, take a forced win if you see one, and keep out of a forced loss. None of these strategies guarantees a win, and following step for step can lose.
strategy-odd = Count odd rooms
strategy-odd-text = The Sheriff can be locked only into a space with an odd number of walls, the outside included. The Gangster lures him there, and the Sheriff enters with care.
