//! The rules of time and of actions, tested without waiting.

mod halts;

use catchme_protocol::{Duel, Player, PlayerKind, Reason, TimeControl, WallId};

use super::*;
use crate::base::error::Code;
use crate::game::days_per_move::DaysPerMove;
use crate::game::house::StoredHouse;
use crate::game::terms::{Format, GameTerms, Opening};

const BLITZ: Option<TimeControl> = Some(TimeControl { initial_s: 60, increment_s: 2 });

/// A game under test. Its methods take times in milliseconds since the game began.
struct Bench {
    state: GameState,
    began: Instant,
}

impl Bench {
    fn new(clock: Option<TimeControl>) -> Bench {
        let plan = catchme_houses::get("five-rooms").unwrap().clone();
        let house =
            Arc::new(StoredHouse { id: "five-rooms".into(), plan, closed: false, authored: false });
        let player = |role: Role| {
            Arc::new(Player {
                id: role.as_str().into(),
                name: "x".into(),
                kind: PlayerKind::Guest,
                level: None,
                rating: None,
            })
        };
        let terms = GameTerms {
            time_control: clock,
            days_per_move: DaysPerMove::MOST,
            private: false,
            format: Format::SingleGame,
            tournament: None,
        };
        let players = ByRole::from_fn(player);
        let sheet = Scoresheet::new("game".into(), players, terms, house, &Opening::default());
        let began = Instant::now();
        let mut state = GameState::new(sheet.unwrap(), Arc::default(), began);
        for role in Role::BOTH {
            state.arrive(role, began);
        }
        Bench { state, began }
    }

    fn make_second_game_of_duel(&mut self, rated: bool) {
        let score = ByRole::default();
        self.state.sheet.duel =
            Some(Duel { id: "first".into(), game: 2, rated, score, rating_changes: None });
    }

    /// Both have moved at once, so the Gangster's clock runs from time 0.
    fn under_way(clock: Option<TimeControl>) -> Bench {
        let mut bench = Bench::new(clock);
        bench.cross(1, 0);
        bench.cross(4, 0);
        bench
    }

    fn at(&self, ms: u64) -> Instant {
        self.began + Duration::from_millis(ms)
    }

    /// Returns the mover's clock afterwards.
    fn cross(&mut self, wall: u16, ms: u64) -> Option<u64> {
        let action = Action::Move { version: self.state.sheet.version, wall: WallId(wall) };
        let step =
            self.state.decide(self.state.sheet.turn().unwrap(), action, self.at(ms)).unwrap();
        self.state = self.state.after(step, self.at(ms));
        self.state.sheet.plies.last().unwrap().left_ms
    }

    /// Checks that the game ends at exactly `ms`, and returns how.
    fn ends_at(&self, ms: u64) -> Outcome {
        assert_eq!(self.state.due(self.at(ms - 1)), None);
        let Some(Step::End(outcome)) = self.state.due(self.at(ms)) else { panic!("it goes on") };
        outcome
    }

    fn claim(&self, role: Role, ms: u64) -> Result<Step, Code> {
        self.state.decide(role, Action::Claim, self.at(ms)).map_err(|error| error.code)
    }
}

#[test]
fn first_moves_are_free_and_later_ones_cost_their_time_less_the_increment() {
    let mut bench = Bench::new(BLITZ);
    assert_eq!(bench.cross(1, 20_000), Some(60_000));
    assert_eq!(bench.cross(4, 45_000), Some(60_000));
    assert_eq!(bench.cross(8, 50_000), Some(57_000));
    assert_eq!(bench.ends_at(110_000), Outcome::lost_by(Role::Sheriff, Reason::Timeout));
}

#[test]
fn lag_is_forgiven_up_to_half_a_second_and_never_earns_time() {
    for (round_trip, took, left) in [(200, 1000, 61_200), (9000, 1000, 61_500), (400, 100, 62_000)]
    {
        let mut bench = Bench::under_way(BLITZ);
        bench.state.measure_lag(Role::Gangster, Duration::from_millis(round_trip));
        bench.ends_at(60_000 + round_trip.min(500));
        assert_eq!(bench.cross(8, took), Some(left));
    }
}

#[test]
fn a_no_show_aborts_a_game_but_loses_the_second_of_a_duel() {
    let mut bench = Bench::new(BLITZ);
    bench.cross(1, 10_000);
    assert_eq!(bench.ends_at(40_000), Outcome::ABORTED);
    bench.make_second_game_of_duel(true);
    assert_eq!(bench.ends_at(40_000), Outcome::lost_by(Role::Sheriff, Reason::Abandoned));
}

#[test]
fn an_untimed_game_waits_fourteen_days_and_takes_no_claim() {
    let mut bench = Bench::under_way(None);
    bench.state.leave(Role::Gangster, bench.at(0));
    assert_eq!(bench.claim(Role::Sheriff, 3_600_000), Err(Code::CannotClaim));
    assert_eq!(bench.ends_at(14 * 86_400_000), Outcome::lost_by(Role::Gangster, Reason::Timeout));
}

#[test]
fn an_untimed_game_against_the_computer_is_called_off_and_a_timed_one_is_lost() {
    let lost = Outcome::lost_by(Role::Gangster, Reason::Timeout);
    for (clock, at, outcome) in [(None, 14 * 86_400_000, Outcome::ABORTED), (BLITZ, 60_000, lost)] {
        let mut bench = Bench::under_way(clock);
        Arc::make_mut(&mut bench.state.sheet.players.sheriff).level = Some(2);
        assert_eq!(bench.ends_at(at), outcome);
    }
}

#[test]
fn a_loaded_slow_game_keeps_its_deadline_even_if_that_has_passed() {
    let load_after_days = |days: u64| {
        let mut bench = Bench::under_way(None);
        let idle = Duration::from_hours(24 * days);
        bench.state =
            GameState::resume(bench.state.sheet.clone(), idle, Arc::default(), bench.at(5));
        bench
    };
    load_after_days(13).ends_at(5 + 86_400_000);

    // The command for which the game was loaded arrived 5 ms before.
    let overdue = load_after_days(15);
    let timeout = Outcome::lost_by(Role::Gangster, Reason::Timeout);
    assert_eq!(overdue.state.due(overdue.at(0)), Some(Step::End(timeout)));
}

#[test]
fn the_grace_counts_only_time_away_on_ones_own_turn() {
    let mut bench = Bench::under_way(BLITZ);
    bench.state.leave(Role::Sheriff, bench.at(0));
    assert_eq!(bench.claim(Role::Gangster, 35_000), Err(Code::CannotClaim));
    bench.cross(8, 35_000);
    assert_eq!(bench.claim(Role::Gangster, 64_999), Err(Code::CannotClaim));
    assert_eq!(
        bench.claim(Role::Gangster, 65_000),
        Ok(Step::End(Outcome::lost_by(Role::Sheriff, Reason::Abandoned)))
    );
    bench.state.arrive(Role::Sheriff, bench.at(66_000));
    assert_eq!(bench.claim(Role::Gangster, 67_000), Err(Code::CannotClaim));
}

#[test]
fn after_a_restart_the_clock_waits_for_the_mover_or_for_thirty_seconds() {
    let mut bench = Bench::under_way(BLITZ);
    bench.state = GameState::resume(
        bench.state.sheet.clone(),
        Duration::from_secs(999),
        Arc::default(),
        bench.at(0),
    );
    bench.state.arrive(Role::Sheriff, bench.at(1000));
    bench.ends_at(90_000);
    bench.state.arrive(Role::Gangster, bench.at(10_000));
    bench.ends_at(70_000);
}

#[test]
fn an_absent_host_gets_a_day_and_then_the_usual_first_move() {
    let mut bench = Bench::new(BLITZ);
    bench.state.sheet.absences.awaited = Some(Role::Gangster);
    assert_eq!(bench.ends_at(86_400_000), Outcome::ABORTED);
    bench.state.arrive(Role::Gangster, bench.at(3_600_000));
    assert_eq!(bench.ends_at(3_630_000), Outcome::ABORTED);
}

#[test]
fn players_are_told_what_they_may_do_and_never_to_abort_a_duels_second_game() {
    use catchme_protocol::Action::*;
    let allowed = |bench: &Bench, role, ms| Vec::from_iter(bench.state.allowed(role, bench.at(ms)));
    let mut bench = Bench::new(BLITZ);
    bench.cross(1, 0);
    assert_eq!(allowed(&bench, Role::Gangster, 0), [Abort, Resign, OfferTakeback]);
    assert_eq!(allowed(&bench, Role::Sheriff, 0), [Abort, Resign]);
    bench.make_second_game_of_duel(true);
    assert_eq!(allowed(&bench, Role::Gangster, 0), [Resign]);

    bench.cross(4, 0);
    bench.state.leave(Role::Gangster, bench.at(0));
    assert_eq!(allowed(&bench, Role::Sheriff, 29_999), [Resign]);
    assert_eq!(allowed(&bench, Role::Sheriff, 30_000), [Resign, Claim]);
}

#[test]
fn a_mover_who_is_cut_off_gets_back_the_time_since_then_once() {
    let mut bench = Bench::under_way(BLITZ);
    let [since, noticed, back] = [1000, 2500, 20_000].map(|ms| bench.at(ms));
    for _ in 0..2 {
        bench.state.give_back(Role::Gangster, since, noticed);
        bench.state.lose_contact(Role::Gangster, noticed);
    }
    // The snapshot comes before the socket has caught up.
    bench.state.arrive(Role::Gangster, bench.at(19_000));
    assert_eq!(bench.state.running(back), None);
    bench.state.regain_contact(Role::Gangster, back);
    bench.state.give_back(Role::Gangster, since, bench.at(20_400));
    assert_eq!(bench.cross(8, 20_500), Some(60_000 - 1500 + 2000));
}

#[test]
fn a_turn_that_begins_while_its_player_is_cut_off_is_held_but_not_for_ever() {
    let mut bench = Bench::under_way(BLITZ);
    bench.state.give_back(Role::Sheriff, bench.at(500), bench.at(1000));
    bench.state.lose_contact(Role::Sheriff, bench.at(1000));
    assert_eq!(bench.cross(8, 3000), Some(59_000));
    bench.state.start_turn(bench.at(3000));
    assert_eq!(bench.ends_at(3000 + 30_000 + 60_000).reason, Reason::Timeout);
}

#[test]
fn after_a_takeback_to_the_first_move_the_clock_runs_and_no_shorter_limit_does() {
    for kept in [0, 1] {
        let mut bench = Bench::under_way(BLITZ);
        bench.make_second_game_of_duel(false);
        bench.state = bench.state.after(Step::TakeBack(kept), bench.at(0));
        let mover = Role::to_move_after(kept);
        assert_eq!(bench.state.running(bench.at(0)), Some(mover));
        assert_eq!(bench.state.presence().to_wire(bench.at(0)).abort_in_ms, None);
        assert_eq!(bench.ends_at(60_000), Outcome::lost_by(mover, Reason::Timeout));
    }
}

#[test]
fn a_short_gap_is_given_back_to_the_clock_and_to_the_wait_for_a_claim() {
    let mut bench = Bench::under_way(BLITZ);
    bench.state.leave(Role::Gangster, bench.at(1000));
    bench.state.skip_gap(Duration::from_millis(900), bench.at(5000));
    assert_eq!(bench.state.claim_at(), Some(bench.at(31_900)));
    bench.ends_at(60_900);
}

#[test]
fn after_a_long_gap_each_players_next_turn_waits_for_them() {
    let mut bench = Bench::under_way(BLITZ);
    bench.state.skip_gap(Duration::from_secs(100), bench.at(153_000));
    bench.state.await_both_after_gap(bench.at(153_000));
    bench.ends_at(153_000 + 30_000 + 7000);
    bench.state.arrive(Role::Gangster, bench.at(155_000));
    assert_eq!(bench.cross(8, 156_000), Some(6000 + 2000));
    assert_eq!(bench.state.running(bench.at(157_000)), None);
    bench.state.arrive(Role::Sheriff, bench.at(160_000));
    bench.ends_at(220_000);
}
