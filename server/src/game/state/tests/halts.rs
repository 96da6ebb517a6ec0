//! Pauses, and waits for absent players.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::terms::TournamentLink;

const DAY_MS: u64 = 86_400_000;

impl Bench {
    fn in_tournament(mut self, waits_for_absent: bool) -> Bench {
        let entrants = ByRole { gangster: 0, sheriff: 1 };
        let link = TournamentLink { id: "cup".into(), entrants, waits_for_absent, paused: false };
        self.state.sheet.tournament = Some(Box::new(link));
        self
    }

    fn set_paused(&mut self, paused: bool, ms: u64) {
        self.state.take(Step::SetPaused(paused), self.at(ms));
    }

    /// Stores the game's halt at `ms`, and loads the game again `idle_ms` later.
    fn reload(&mut self, ms: u64, idle_ms: u64) {
        let mut sheet = self.state.sheet.clone();
        sheet.halt_note = Some(Box::new(self.state.halt_note(self.at(ms))));
        let idle = self.state.halt_length(self.at(ms)) + Duration::from_millis(idle_ms);
        self.state = GameState::resume(sheet, idle, Arc::default(), self.at(ms + idle_ms));
    }

    fn awaited(&self) -> Vec<Role> {
        Role::BOTH.into_iter().filter(|&role| self.state.halted_for()[role]).collect()
    }
}

#[test]
fn a_pause_stops_the_clock_and_the_claim_and_refuses_moves_but_not_resigning() {
    let mut bench = Bench::under_way(BLITZ).in_tournament(false);
    bench.state.leave(Role::Gangster, bench.at(0));
    bench.set_paused(true, 20_000);
    let much_later = bench.at(30 * DAY_MS);
    assert_eq!((bench.state.due(much_later), bench.state.claim_at()), (None, None));
    let clock = bench.state.clock(much_later).unwrap();
    assert_eq!((clock.gangster_ms, clock.running), (40_000, None));
    assert!(!bench.state.is_on_the_clock());
    let cross = Action::Move { version: 2, wall: WallId(8) };
    let refusal = bench.state.decide(Role::Gangster, cross, much_later).unwrap_err();
    assert_eq!(refusal.code, Code::ClocksPaused);
    assert!(bench.state.decide(Role::Gangster, Action::Resign, much_later).is_ok());

    bench.set_paused(false, 500_000);
    assert_eq!(bench.state.claim_at(), Some(bench.at(530_000)));
    assert_eq!(bench.ends_at(540_000).reason, Reason::Timeout);
}

#[test]
fn after_a_pause_a_first_move_gets_its_whole_time() {
    let mut bench = Bench::new(BLITZ).in_tournament(false);
    bench.set_paused(true, 89_000);
    assert_eq!(bench.state.presence().to_wire(bench.at(89_000)).abort_in_ms, None);
    bench.set_paused(false, 200_000);
    assert_eq!(bench.ends_at(290_000), Outcome::lost_by(Role::Gangster, Reason::Abandoned));
}

#[test]
fn a_halted_game_that_is_loaded_again_gives_its_mover_no_time() {
    for (clock, limit_ms) in [(BLITZ, 60_000), (None, 14 * DAY_MS)] {
        let mut bench = Bench::under_way(clock).in_tournament(false);
        bench.set_paused(true, 20_000);
        bench.reload(25_000, 20 * DAY_MS);
        assert_eq!(bench.state.deadline(), None);
        bench.set_paused(false, 21 * DAY_MS);
        bench.ends_at(21 * DAY_MS + limit_ms - 20_000);
    }
}

#[test]
fn a_game_without_a_clock_is_not_charged_for_a_pause_that_is_over() {
    let mut bench = Bench::under_way(None).in_tournament(false);
    bench.set_paused(true, DAY_MS);
    bench.set_paused(false, 20 * DAY_MS);
    bench.reload(20 * DAY_MS, DAY_MS);
    bench.ends_at(33 * DAY_MS);
}

#[test]
fn a_waiting_game_stops_for_an_absent_mover_but_not_for_their_opponent() {
    let mut bench = Bench::under_way(BLITZ).in_tournament(true);
    bench.state.leave(Role::Sheriff, bench.at(1000));
    assert_eq!(
        (bench.awaited(), bench.state.running(bench.at(1000))),
        (vec![], Some(Role::Gangster))
    );
    assert_eq!(bench.cross(8, 5000), Some(57_000));
    assert_eq!(bench.awaited(), [Role::Sheriff]);
    assert_eq!(bench.claim(Role::Gangster, 3_600_000), Err(Code::CannotClaim));

    bench.state.arrive(Role::Sheriff, bench.at(3_600_000));
    bench.state.leave(Role::Sheriff, bench.at(3_610_000));
    bench.state.arrive(Role::Sheriff, bench.at(4_000_000));
    assert_eq!(bench.ends_at(4_050_000), Outcome::lost_by(Role::Sheriff, Reason::Timeout));
}

#[test]
fn a_wait_lasts_a_day_even_across_a_load_and_a_pause_does_not_count() {
    let mut bench = Bench::under_way(BLITZ).in_tournament(true);
    bench.state.leave(Role::Gangster, bench.at(1000));
    bench.reload(2000, 3_600_000);
    assert_eq!(bench.ends_at(1000 + DAY_MS), Outcome::lost_by(Role::Gangster, Reason::Abandoned));
    bench.set_paused(true, 4_000_000);
    bench.set_paused(false, 5 * DAY_MS);
    bench.ends_at(6 * DAY_MS);
}

#[test]
fn before_both_have_moved_a_game_waits_for_either_and_for_a_late_first_move() {
    let mut bench = Bench::new(BLITZ).in_tournament(true);
    bench.state.leave(Role::Sheriff, bench.at(0));
    assert_eq!(bench.awaited(), [Role::Sheriff]);
    assert_eq!(bench.ends_at(DAY_MS), Outcome::lost_by(Role::Sheriff, Reason::Abandoned));

    bench.state.arrive(Role::Sheriff, bench.at(10_000));
    assert_eq!(bench.state.presence().to_wire(bench.at(10_000)).abort_in_ms, None);
    assert_eq!(bench.state.deadline(), Some(bench.at(100_000)));
    assert_eq!(bench.state.due(bench.at(100_000)), None);
    bench.state.update_halt(bench.at(100_000));
    assert_eq!(bench.awaited(), [Role::Gangster]);
    assert_eq!(bench.cross(1, 3_600_000), Some(60_000));
    assert!(!bench.state.is_halted());
}

/// However players come and go and the organiser pauses, a turn is charged exactly the time for which
/// its mover was at the board of a game that was not paused.
#[test]
fn a_waiting_game_charges_only_the_time_at_an_unpaused_board() {
    for seed in 0..300 {
        let mut random = StdRng::seed_from_u64(seed);
        let hour = Some(TimeControl { initial_s: 3600, increment_s: 0 });
        let mut bench = Bench::under_way(hour).in_tournament(true);
        let mut left_ms = ByRole::from_fn(|_| 3_600_000);
        let mut present = ByRole::from_fn(|_| true);
        let (mut ms, mut paused) = (0, false);
        for _ in 0..60 {
            let Some(mover) = bench.state.sheet.turn() else { break };
            let passed_ms = random.random_range(0..50_000);
            ms += passed_ms;
            let runs = present[mover] && !paused;
            if runs {
                left_ms[mover] -= passed_ms;
            }
            let now = bench.at(ms);
            assert_eq!(bench.state.clocks_ms(now), Some(left_ms), "seed {seed}");
            assert_eq!(bench.state.running(now), runs.then_some(mover), "seed {seed}");
            assert_eq!((bench.state.due(now), bench.state.claim_at()), (None, None), "seed {seed}");

            let role = Role::BOTH[random.random_range(0..2)];
            match random.random_range(0..5) {
                0 => {
                    present[role] = true;
                    bench.state.arrive(role, now);
                }
                1 => {
                    present[role] = false;
                    bench.state.leave(role, now);
                }
                2 => {
                    paused = !paused;
                    bench.set_paused(paused, ms);
                }
                3 if !runs => {
                    bench.reload(ms, 0);
                    present = ByRole::default();
                }
                _ if runs => _ = bench.cross(bench.state.sheet.wire_position().legal[0].0, ms),
                _ => {}
            }
        }
    }
}
