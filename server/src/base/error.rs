//! Refusals: their codes, and the HTTP status of each.

use catchme_protocol::{Problem, RecordError, StudyError};
use catchme_rules::{IllegalLine, Refusal};
use serde_json::{Value, json};

/// Defines [`Code`], and the table of each code's name on the wire and its HTTP status.
macro_rules! codes {
    ($($status:literal: $($variant:ident $name:literal),+;)+) => {
        /// Why a request is refused. The sentences are in the protocol's catalog.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code { $($($variant,)+)+ }

        const CODES: &[(Code, &str, u16)] = &[$($((Code::$variant, $name, $status),)+)+];
    };
}

codes! {
    400: BadRequest "bad_request", BadDates "bad_dates", BadMessage "bad_message";
    401: TokenRequired "token_required", BadToken "bad_token", WrongPassword "wrong_password",
        WrongRecovery "wrong_recovery_code", WrongCard "wrong_card";
    403: BadOrigin "bad_origin", Banned "banned", RegistrationClosed "registration_closed",
        AccountRequired "account_required", NotAuthor "not_author", NotHost "not_host",
        HouseSealed "house_sealed", Blocked "blocked", NotAPlayer "not_a_player",
        ChatClosed "chat_closed", NotInvited "not_invited", ChallengesClosed "challenges_closed",
        NotOrganiser "not_organiser", EntryClosed "entry_closed", NameFixed "name_fixed",
        NotYourHomework "not_your_homework", PrivateGame "private_game",
        MembersOnly "members_only", NotModerator "not_moderator", Protected "protected",
        Silenced "silenced", NameLocked "name_locked",
        HouseHidden "house_hidden", RenameInGame "rename_in_game", NotTeacher "not_teacher",
        OutsideClass "outside_class", AskTeacher "ask_teacher", ClassClosed "class_closed",
        NotYourStudy "not_your_study", StudyHidden "study_hidden";
    404: NotFound "not_found", PlayerNotFound "player_not_found", HouseNotFound "house_not_found",
        LobbyNotFound "lobby_not_found", GameNotFound "game_not_found",
        PuzzleNotFound "puzzle_not_found", TournamentNotFound "tournament_not_found",
        WrongDigits "wrong_code", NotEntered "not_entered", NoPuzzleFits "no_puzzle_fits",
        HomeworkNotFound "homework_not_found", TaskNotFound "task_not_found",
        BadInvitation "bad_invitation", MessageNotFound "message_not_found",
        ClassNotFound "class_not_found", StudyNotFound "study_not_found";
    405: MethodNotAllowed "method_not_allowed";
    409: TooMany "too_many", NameTaken "name_taken", NameReserved "name_reserved",
        AlreadyRegistered "already_registered",
        LobbyTaken "lobby_taken", OwnLobby "own_lobby", AlreadyPlaying "already_playing",
        AlreadyPaired "already_paired", OpponentBusy "opponent_busy", NotYourTurn "not_your_turn", StaleMove "stale_move",
        GameOver "game_over", GameNotOver "game_not_over", TooLateToAbort "too_late_to_abort",
        CannotClaim "cannot_claim", AlreadyContinued "already_continued", NoTakeback "no_takeback",
        OpponentAway "opponent_away", AlreadyEntered "already_entered", RoundInPlay "round_in_play",
        TooFewPlayers "too_few_players", TournamentOver "tournament_over",
        TournamentNotOver "tournament_not_over", TournamentGame "tournament_game",
        HomeworkNotStarted "homework_not_started", CannotUndo "cannot_undo",
        LastTeacher "last_teacher", ClocksPaused "clocks_paused", StaleStudy "stale_study";
    413: TooLarge "too_large";
    422: BadName "bad_name", BadPassword "bad_password", BadHouse "bad_house", BadClock "bad_clock",
        BadTerms "bad_terms", IllegalMove "illegal_move", BadChat "bad_chat", BadRecord "bad_record",
        BadZip "bad_zip", BadCorrection "bad_correction",
        BadSubscription "bad_subscription", BadTask "bad_task", TooHard "too_hard",
        PhrasesOnly "phrases_only", BadReport "bad_report", BadSilence "bad_silence",
        BadPupil "bad_pupil", BadHomework "bad_homework", BadStudy "bad_study";
    429: RateLimited "rate_limited", AllowanceSpent "allowance_spent";
    500: Internal "internal";
    503: ServerFull "server_full", EngineBusy "engine_busy", StorageUnavailable "storage_unavailable",
        ServerPaused "server_paused", Interrupted "interrupted";
}

/// A refused request.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", .problem.message)]
pub struct Error {
    pub code: Code,
    pub problem: Box<Problem>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Code {
    /// The code as it is on the wire, such as `bad_request`.
    pub fn name(self) -> &'static str {
        CODES[self as usize].1
    }

    /// The refusal, with the values that its sentence names.
    pub fn with(self, details: Value) -> Error {
        Error { code: self, problem: Box::new(Problem::new(self.name(), details)) }
    }

    /// The refusal, for a code whose sentence quotes a cause.
    pub fn because(self, cause: impl ToString) -> Error {
        // Parsers quote their input, which is the sender's text.
        let cause: String =
            catchme_rules::text::one_line(&cause.to_string()).chars().take(200).collect();
        self.with(json!({"cause": cause}))
    }
}

impl Error {
    /// The refusal of one more of something that has a limit. `what` selects the sentence in the
    /// catalog.
    pub fn too_many(what: &str, limit: usize) -> Error {
        Code::TooMany.with(json!({"what": what, "limit": limit}))
    }

    /// Logs a fault of the server's own, and hides it from the client.
    pub fn internal(cause: impl std::fmt::Display) -> Error {
        tracing::error!(%cause, "internal error");
        Code::Internal.into()
    }

    pub fn too_large(limit: usize) -> Error {
        Code::TooLarge.with(json!({"limit": limit}))
    }

    pub fn status(&self) -> u16 {
        CODES[self.code as usize].2
    }
}

impl From<Code> for Error {
    fn from(code: Code) -> Self {
        code.with(Value::Null)
    }
}

/// Takes over a refusal from another process. If this version lacks its code, it gets the status of
/// `internal`.
impl From<Box<Problem>> for Error {
    fn from(problem: Box<Problem>) -> Self {
        let known = CODES.iter().find(|(_, name, _)| *name == problem.code);
        Error { code: known.map_or(Code::Internal, |known| known.0), problem }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Error { code: Code::BadHouse, problem: Box::new(refusal.into()) }
    }
}

impl From<IllegalLine> for Error {
    fn from(line: IllegalLine) -> Self {
        Error { code: Code::IllegalMove, problem: Box::new(line.into()) }
    }
}

impl From<RecordError> for Error {
    fn from(error: RecordError) -> Self {
        Error { code: Code::BadRecord, problem: Box::new(error.into()) }
    }
}

impl From<StudyError> for Error {
    fn from(error: StudyError) -> Self {
        Box::new(Problem::from(error)).into()
    }
}

#[cfg(test)]
mod tests {
    use catchme_protocol::Language;

    #[test]
    fn every_code_has_a_sentence() {
        for (_, name, _) in super::CODES {
            assert!(
                Language::English.shared_messages().contains(&format!("\nerror-{name} =")),
                "{name}"
            );
        }
    }
}
