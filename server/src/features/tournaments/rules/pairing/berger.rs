//! Berger tables, by which everybody in a round robin meets everybody once.

/// The boards of a round, counted from 1. In an odd field, one board has a single player.
pub fn round(players: usize, round: u32) -> Vec<Vec<usize>> {
    // The last player stays put, and the others stand in a circle that turns by half each round.
    let last = players.next_multiple_of(2) - 1;
    let (boards, is_odd_round) = (last.div_ceil(2), round % 2 == 1);
    let first = (round as usize - 1) * boards % last;
    let board = |board: usize| match board {
        0 if is_odd_round => [first, last],
        0 => [last, first],
        _ => [(first + board) % last, (first + last - board) % last],
    };
    (0..boards).map(|it| board(it).into_iter().filter(|&it| it < players).collect()).collect()
}
