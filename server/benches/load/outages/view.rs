//! What one client has been told of one game.

use catchme_protocol::{
    ByRole, Game, GameId, Moved, Outcome, PlayerId, Position, Reason, Role, WallId,
};

#[derive(Debug, PartialEq)]
pub struct View {
    pub id: GameId,
    pub players: ByRole<PlayerId>,
    pub moves: Vec<WallId>,
    pub version: u32,
    pub position: Position,
}

impl View {
    pub fn of(game: &Game) -> View {
        let view = View {
            id: game.id.clone(),
            players: ByRole::from_fn(|role| game.players[role].id.clone()),
            moves: game.moves.clone(),
            version: game.version,
            position: game.position.clone(),
        };
        view.check_ending();
        view
    }

    pub fn is_over(&self) -> bool {
        self.position.result.is_some()
    }

    pub fn role_of(&self, player_id: &str) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| self.players[role] == player_id)
    }

    /// Nobody takes a move back, so a snapshot can only add to what was announced.
    pub fn replace(&mut self, game: &Game) {
        let next = View::of(game);
        let has_all = next.moves.starts_with(&self.moves) && next.version >= self.version;
        assert!(has_all && (!self.is_over() || next == *self), "{next:?} undoes {self:?}");
        *self = next;
    }

    pub fn apply(&mut self, moved: &Moved) {
        let is_next = moved.version == self.version + 1 && Some(moved.role) == self.position.turn;
        assert!(is_next, "{moved:?} does not follow {self:?}");
        self.moves.push(moved.wall);
        self.version = moved.version;
        self.position.at[moved.role].clone_from(&moved.to);
        self.position.turn = moved.turn;
        self.position.legal.clone_from(&moved.legal);
        self.position.surrenders.clone_from(&moved.surrenders);
    }

    pub fn end(&mut self, result: Outcome) {
        let before = self.position.result.replace(result);
        self.check_ending();
        assert!(before.is_none(), "{self:?} ended twice");
        assert!(self.position.turn.is_none(), "{self:?} ended without its last move");
    }

    /// Nobody resigns or leaves, so any other ending is one that an outage has caused.
    fn check_ending(&self) {
        use Reason::{Caught, Cornered, Escaped, Trapped};
        let reason = self.position.result.map(|result| result.reason);
        let is_fair = matches!(reason, None | Some(Caught | Escaped | Trapped | Cornered));
        assert!(is_fair, "{self:?} was not decided on the board");
    }
}
