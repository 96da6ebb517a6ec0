//! Berger tables, by which everybody in a round robin meets everybody once.

use super::Board;

/// The boards of a round. Rounds count from 1. In an odd field, one board is a bye.
pub fn round(players: usize, round: u32) -> Vec<Board> {
    // An odd field gets a made-up last player, and whoever meets that player has the bye.
    let last = players.next_multiple_of(2) - 1;
    let board_count = last.div_ceil(2);
    // The last player stays put. The others stand in a circle, which turns by half each round.
    let first = (round as usize - 1) * board_count % last;
    let mut boards = Vec::new();
    for number in 0..board_count {
        let mut board = match number {
            0 if round.is_multiple_of(2) => vec![last, first],
            0 => vec![first, last],
            _ => vec![(first + number) % last, (first + last - number) % last],
        };
        board.retain(|&player| player < players);
        boards.push(board);
    }
    boards
}
