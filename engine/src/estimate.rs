//! Monte Carlo tree search, for positions too large to solve.

use std::ops::Range;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::board::Board;
use crate::search::Search;
use crate::spaces::{SpaceId, Spaces};
use crate::word::Word;

/// How strongly the search prefers moves that it has seldom tried: the constant of the UCB1
/// formula.
const EXPLORATION: f32 = 0.7;
/// A leaf gets children at this many playouts, which keeps the tree small.
const PLAYOUTS_TO_EXPAND: u32 = 4;
/// Bounds the tree to about 3 MiB.
const MOST_NODES: usize = 1 << 17;

/// How one move fared in playouts.
pub(crate) struct Prospect {
    pub to: SpaceId,
    /// The mover's share of wins.
    pub chance: f32,
    /// The most tried line that starts with this move.
    pub line: Vec<SpaceId>,
}

/// A move, and how it has done for the player who makes it.
struct Node {
    to: SpaceId,
    playouts: u32,
    wins: u32,
    children: Range<u32>,
    /// Whether the move wins, once the tree below it settles that.
    settled: Option<bool>,
}

impl Node {
    fn new(to: SpaceId) -> Node {
        Node { to, playouts: 0, wins: 0, children: 0..0, settled: None }
    }

    fn chance(&self) -> f32 {
        let share = (self.wins as f32 + 0.5) / (self.playouts as f32 + 1.0);
        self.settled.map_or(share, f32::from)
    }

    /// Orders moves from the worst to the best.
    fn standing(&self) -> (i8, u32, u32) {
        (self.settled.map_or(0, |wins| if wins { 1 } else { -1 }), self.playouts, self.wins)
    }
}

/// The root comes first. A node's children are next to each other.
struct Tree(Vec<Node>);

/// Plays games out after each of `moves` until the budget ends. Returns the best move first.
pub(crate) fn prospects<W: Word>(
    search: &mut Search<W>,
    moves: Spaces<W>,
    random: &mut Pcg64Mcg,
) -> Vec<Prospect> {
    let mut tree = Tree(vec![Node::new(0)]);
    tree.expand(0, moves);
    let mut plies = 0;
    while tree.0[0].settled.is_none() && search.budget.spend(plies).is_ok() {
        plies = 1;
        tree.visit(0, &mut search.board, random, &mut plies);
    }
    let mut ranked: Vec<usize> = tree.children(0).collect();
    ranked.sort_by_key(|&child| std::cmp::Reverse(tree.0[child].standing()));
    let prospect = |child: usize| {
        let next = |&node: &usize| tree.children(node).max_by_key(|&next| tree.0[next].standing());
        let line = std::iter::successors(Some(child), next).map(|node| tree.0[node].to).collect();
        Prospect { to: tree.0[child].to, chance: tree.0[child].chance(), line }
    };
    ranked.into_iter().map(prospect).collect()
}

impl Tree {
    fn children(&self, node: usize) -> Range<usize> {
        let children = &self.0[node].children;
        children.start as usize..children.end as usize
    }

    fn expand<W: Word>(&mut self, node: usize, moves: Spaces<W>) {
        let start = self.0.len() as u32;
        self.0.extend(moves.map(Node::new));
        self.0[node].children = start..self.0.len() as u32;
        self.0[node].settled = moves.is_empty().then_some(true);
    }

    /// Plays one game on from `node`, and says whether the player who moved there won it.
    fn visit<W: Word>(
        &mut self,
        node: usize,
        board: &mut Board<W>,
        random: &mut Pcg64Mcg,
        plies: &mut u64,
    ) -> bool {
        let ripe = self.0[node].playouts >= PLAYOUTS_TO_EXPAND && self.0.len() < MOST_NODES;
        if self.children(node).is_empty() && ripe {
            self.expand(node, board.moves());
        }
        let won = match self.most_urgent(node, plies) {
            None => !mover_wins_playout(board, random, plies),
            Some(child) => {
                let from = board.play(self.0[child].to);
                let reply_won = self.visit(child, board, random, plies);
                board.undo(from);
                let lost = |reply: usize| self.0[reply].settled == Some(false);
                self.0[node].settled = match self.0[child].settled {
                    Some(true) => Some(false),
                    Some(false) if self.children(node).all(lost) => Some(true),
                    _ => None,
                };
                !reply_won
            }
        };
        self.0[node].playouts += 1;
        self.0[node].wins += u32::from(won);
        won
    }

    /// The unsettled child to try next, by UCB1. `plies` counts the work done, for the budget.
    fn most_urgent(&self, node: usize, plies: &mut u64) -> Option<usize> {
        *plies += 1 + self.children(node).len() as u64 / 4;
        let curiosity = EXPLORATION * ((self.0[node].playouts + 2).ilog2() as f32 * 0.5).sqrt();
        let urgency =
            |child: &Node| child.chance() + curiosity / (child.playouts as f32 + 0.1).sqrt();
        let open = self.children(node).filter(|&child| self.0[child].settled.is_none());
        open.map(|child| (urgency(&self.0[child]), child))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| best.1)
    }
}

/// Plays the game to its end, and says whether the mover won. Both players move at random, but
/// prefer spaces with many exits and avoid dead ends.
fn mover_wins_playout<W: Word>(
    board: &mut Board<W>,
    random: &mut Pcg64Mcg,
    plies: &mut u64,
) -> bool {
    let moves = board.moves();
    *plies += 1 + moves.size() as u64 / 4;
    let appeal = |to: SpaceId| {
        let exits = board.exits(to) - 1 - u32::from(to == board.other() && board.exits(to) > 1);
        // The score is above the lowest byte and the space is in it, so `max` finds both at once.
        (exits.min(3) * 256 + u32::from(exits > 0) * random.random_range(0..1024)) << 8
            | u32::from(to)
    };
    let Some(best) = moves.map(appeal).max() else { return false };
    let from = board.play(best as SpaceId);
    let wins = !mover_wins_playout(board, random, plies);
    board.undo(from);
    wins
}
