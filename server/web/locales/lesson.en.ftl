## The rules, as the journey's first stops teach them

step-escaped-text = The Gangster wins by locking the Sheriff in. A wall that has been crossed is shut for good.
step-escaped-task = You are the Gangster. Run through the last wall!
step-escaped-done = The Sheriff has no wall left, and you are gone. That is how the Gangster wins.
step-cornered-text = The Sheriff wins when the Gangster has nowhere to run. His room has just one wall left.
step-cornered-task = Now you are the Sheriff. Come in by that wall!
step-cornered-done = The Gangster has no wall left. That is how the Sheriff wins.
step-walls-text = Both start outside, and take turns. A move crosses one wall. Running around the house is free.
step-walls-task = You are the Gangster. Tap any lit wall, or the room behind it.
step-walls-done = You are in. That wall is now shut, for both players.
step-junctions-text = A wall runs from post to post. So the bottom of room B is two walls, 9 and 10, and they lead to different rooms.
step-junctions-task = Take the Gangster from B to E.
step-junctions-done = Wall 9, beside it, is still open.
step-following-text = The Sheriff may enter the Gangster's room. That is no capture: it only makes the Gangster run on.
step-following-task = You are the Sheriff. Follow him into the attic.
step-following-done = Both are in one room, and the game goes on. But count the walls that are left…
step-trapped-text = The Gangster has run into a dead end. He has not lost yet: the Sheriff must still make a move, and would lose if he had none.
step-trapped-task = You are the Sheriff. Make any move.
step-trapped-done = He cannot get out, and it is his turn.
step-caught-text = If the Gangster walks into the Sheriff, he loses at once. When no other wall is left, he must.
step-caught-task = You are the Sheriff. Go outside, and wait for him.
step-caught-done = Those are all the rules. Nobody may pass, and there are no draws.

## The classic game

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
