//! A list of [`StudyPosition`]s as the tree that it stands for.

use crate::{BoardMark, StudyPosition, WallId};

/// A position's index in its [`Tree`].
pub type NodeId = usize;

/// The position before the first move.
pub const START: NodeId = 0;

#[derive(Default)]
pub struct Node {
    /// The moves from here and where they lead, the main one first.
    pub children: Vec<(WallId, NodeId)>,
    pub comment: Option<String>,
    pub marks: Vec<BoardMark>,
}

pub struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn new() -> Tree {
        Tree { nodes: vec![Node::default()] }
    }

    /// No two of `positions` may have the same moves.
    pub fn of(positions: &[StudyPosition]) -> Tree {
        let mut tree = Tree::new();
        for position in positions {
            let node = position.moves.iter().fold(START, |node, &wall| tree.add(node, wall));
            tree.nodes[node].comment.clone_from(&position.comment);
            tree.nodes[node].marks.clone_from(&position.marks);
        }
        tree
    }

    /// The position after `wall`. If the move is new, it becomes the last at its fork.
    pub fn add(&mut self, parent: NodeId, wall: WallId) -> NodeId {
        self.add_at(parent, wall, self.nodes[parent].children.len())
    }

    /// Adds a game's moves. Each one that is new becomes the main move at its fork.
    pub fn add_game(&mut self, moves: &[WallId]) {
        moves.iter().fold(START, |node, &wall| self.add_at(node, wall, 0));
    }

    fn add_at(&mut self, parent: NodeId, wall: WallId, rank: usize) -> NodeId {
        let children = &self.nodes[parent].children;
        if let Some(&(_, child)) = children.iter().find(|(known, _)| *known == wall) {
            return child;
        }
        let child = self.nodes.len();
        self.nodes.push(Node::default());
        self.nodes[parent].children.insert(rank, (wall, child));
        child
    }

    pub fn main_line(&self) -> Vec<WallId> {
        let first_move = |node: NodeId| self.nodes[node].children.first().copied();
        let line = std::iter::successors(first_move(START), |&(_, node)| first_move(node));
        line.map(|(wall, _)| wall).collect()
    }

    /// The shortest list that gives this tree: the ends of its lines, and the positions that have a
    /// comment or marks. Each comes with its node.
    pub fn positions(&self) -> (Vec<NodeId>, Vec<StudyPosition>) {
        let mut listed = Vec::new();
        let mut waiting = vec![(START, Vec::new())];
        while let Some((id, moves)) = waiting.pop() {
            let Node { children, comment, marks } = &self.nodes[id];
            for &(wall, child) in children.iter().rev() {
                waiting.push((child, [&moves[..], &[wall]].concat()));
            }
            if children.is_empty() || comment.is_some() || !marks.is_empty() {
                let (comment, marks) = (comment.clone(), marks.clone());
                listed.push((id, StudyPosition { moves, comment, marks }));
            }
        }
        listed.into_iter().unzip()
    }
}
