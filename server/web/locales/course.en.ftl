## The ideas of strategy that the journey teaches. Each claim has its check in `tests/server/journey/stops.rs`.

step-posts-text = You lose when you run out of walls, so all strategy starts with counting them. A wall runs from post to post, and one side of a room can be several walls.
step-posts-task = How many walls has room B?
step-posts-done = Five: 2, 5, 6, 9 and 10. Its bottom side is two walls.
step-unused-text = Only unused walls count. A wall is used up for both players, whoever has crossed it.
step-unused-task = Both are in E. How many unused walls has it?
step-unused-done = Three: 11, 14 and 16. Each player used one on the way in.
step-dead-end-text = Before you enter a room, count its unused walls, and take away the one that you come in by. If none is left, it is a dead end.
step-dead-end-task = You are the Sheriff. Find the wall that wins.
step-dead-end-done = In A you still have three walls. Wall 13 was the last of E, and would have locked you in.

step-odd-rooms-text = A visit to a room uses two walls: one in and one out. So a lone player can be locked only into a room that began with an odd number of walls.
step-odd-rooms-task = How many of these five rooms are odd?
step-odd-rooms-done = B, D and E have five walls each. In a house with no odd space at all, the Gangster cannot win.
step-even-room-text = The Gangster wins only while the Sheriff stands in an odd space. Count all of a room's walls for this, the used ones too.
step-even-room-task = You are the Sheriff. One wall leads to an even room. Find the win.
step-even-room-done = C has four walls, so you could never be locked in there. D has five, and wall 9 was its last.
step-lure-text = As the Gangster, watch for the Sheriff being forced into an odd room. Get there first, and use up the walls that he would leave by.
step-lure-task = You are the Gangster. Where must the Sheriff go next? Find the win.
step-lure-done = His only wall leads to B. You come in by one, he by another, and you leave by the last.

step-outer-walls-text = The outside looks endless, but it is a space like any other. Its walls are the outer walls of the house, and they run out too.
step-outer-walls-task = How many walls has the outside here?
step-outer-walls-done = Nine, which is odd. So the Sheriff can be locked out of this house.
step-locked-out-text = Late in a game the outside is often a small room. Count it, just as you would any other.
step-locked-out-task = You are the Gangster. Lock the Sheriff out.
step-locked-out-done = The outside had three walls left. You take one, he must take wall 4, and you go back in by the last.
step-stay-in-text = The Sheriff must count the outside too, before he steps into it.
step-stay-in-task = You are the Sheriff. The Gangster is outside. Find the win.
step-stay-in-done = The outside had just two walls, 15 and 16. Had you come out by one, he would have gone in by the other.

step-one-way-text = The Gangster loses by walking into the Sheriff. So the Sheriff shuts every wall that leads to his own space, just by standing there.
step-one-way-task = How many walls can the Gangster cross without being caught at once?
step-one-way-done = Only wall 6. Walls 3 and 7 lead outside, to the Sheriff. A move without a choice is forced.
step-herd-text = While your opponent has no choice, you can see far ahead, since there is only one line to follow. Try forcing moves first.
step-herd-task = You are the Sheriff. Leave the Gangster just one way to go.
step-herd-done = From outside you shut walls 1 and 4. He is driven to B and then to D, and at last into your arms.
step-lead-text = The Gangster can force as well. Nobody may pass, so a Sheriff with one wall left must take it.
step-lead-task = You are the Gangster. Leave the Sheriff one wall on each of his turns.
step-lead-done = He must come into the Parlour. You leave by 19, so he must go on to the Nursery, a dead end.

step-walk-text = Here no way through unused walls joins the players. Neither can hinder the other any more, so all that matters is how long each can keep walking.
step-walk-task = How many moves has the Sheriff's longest walk?
step-walk-done = Three: out by 17, into the Woodshed, and out again.
step-longer-walk-text = In a house that is cut in two, the player to move wins only with the longer walk. If the walks are equal, he runs out first.
step-longer-walk-task = You are the Gangster, and the Sheriff has three moves. Start a walk of four.
step-longer-walk-done = 15, 11, 4 and 3 make four moves. Any walk that starts with wall 10 ends after three.
step-cut-text = So before you cross the last wall between two parts of the house, count both walks. After your move, an equal walk is enough.
step-cut-task = You are the Gangster. Cut the house in two, and win.
step-cut-done = Wall 13 leaves each of you a walk of four moves, and the Sheriff must start his first.

step-last-wall-text = Walking in on the Gangster is no capture, and he then has first pick of the room's walls. This is the classic game, just before its losing move.
step-last-wall-task = You are the Sheriff. Do better than wall 2.
step-last-wall-done = From D you shut wall 9, and he must go out by 2. Following would have left B one wall, and he would have taken it.
step-leftovers-text = Even if a wall is left for you, it is the Gangster who chooses which. A follower gets the leftovers.
step-leftovers-task = You are the Sheriff. Find the win.
step-leftovers-done = Had you followed into C, he would have taken wall 6 and left you 11, into a dead end. Now he is the one who runs out.
step-good-chase-text = Following is not always wrong. It is a move like any other: count what will be left after the Gangster has had his pick.
step-good-chase-task = You are the Sheriff. Follow, or keep away?
step-good-chase-done = This time only following wins. E still has three walls, so he cannot leave you without a choice.

step-score-text = The one-move strategy gives each wall a score: the unused walls that you will have after crossing it. It takes the highest.
step-score-task = The Sheriff is to move. What is the score of wall 1?
step-score-done = Four, while wall 8 scores one. Here the strategy is right: going outside wins, and wall 8 loses.
step-deeper-text = The N-move strategy scores the end of your best run of N moves, as if the opponent stood still. Here N = 1 likes wall 2, and N = 2 likes wall 9.
step-deeper-task = You are the Sheriff. Which of them wins?
step-deeper-done = The run 9, 15 needs a wall that the Gangster takes first. Our ladder of programs found that a deeper N alone plays worse: N = 6 won only 28% of its games against N = 1.
step-watch-text = What helps is the watch for forced lines: before any score, take a forced win and keep out of a forced loss. Here wall 15 has the best score.
step-watch-task = You are the Gangster. Find the forced win.
step-watch-done = Wall 9 wins in three moves, and wall 15 loses. With the watch, deeper is better: N = 6 won 75% against N = 1.
