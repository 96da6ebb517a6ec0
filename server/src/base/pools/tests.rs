use std::net::IpAddr;
use std::time::Duration;

use futures_util::FutureExt;

use super::*;
use crate::base::error::Code;

const QUEUE_LIMITS: QueueLimits = QueueLimits { per_client: 8, per_network: 12 };

fn client(address: u8, player: &str) -> Client {
    Client { network: IpAddr::from([192, 0, 2, address]).into(), player: Some(player.into()) }
}

/// A queue with one thread, and its jobs by id. Times are in seconds.
struct Bench {
    queue: Queue,
    began: Instant,
    waiting: Vec<(u64, queue::StartSignal)>,
}

impl Bench {
    fn new() -> Bench {
        Bench { queue: Queue::new(1, QUEUE_LIMITS), began: Instant::now(), waiting: Vec::new() }
    }

    fn ask(&mut self, client: &Client, at: u64) -> u64 {
        let now = self.began + Duration::from_secs(at);
        let job = self.queue.join(client, AllowedThreads::OwnOrBorrowed, now).unwrap();
        self.waiting.push(job);
        self.waiting[self.waiting.len() - 1].0
    }

    fn finish(&mut self, id: u64, at: u64) {
        self.queue.leave(id, self.began + Duration::from_secs(at));
    }

    /// The jobs that have been called since this was last asked.
    fn started(&mut self) -> Vec<u64> {
        let called = self.waiting.extract_if(.., |(_, called)| called.try_recv().is_ok());
        called.map(|(id, _)| id).collect()
    }
}

#[test]
fn a_neighbour_and_a_stranger_start_at_once_beside_somebody_who_fills_the_pool() {
    let mut bench = Bench::new();
    let greedy: Vec<_> = (0..8).map(|_| bench.ask(&client(1, "fox"), 0)).collect();
    assert_eq!(bench.started(), [greedy[0]]);
    let neighbour = bench.ask(&client(1, "hare"), 0);
    bench.ask(&client(1, "wolf"), 0);
    let stranger = bench.ask(&client(2, "owl"), 0);
    assert_eq!(bench.started(), [neighbour, stranger]);
}

#[test]
fn time_used_decides_the_order_by_address_and_then_by_player_until_it_fades() {
    let fox = client(1, "fox");
    let hare = client(1, "hare");
    let owl = client(2, "owl");
    for (pause, expected) in [(0, [2, 1, 0]), (3600, [0, 1, 2])] {
        let mut bench = Bench::new();
        let long = bench.ask(&fox, 0);
        bench.finish(long, 3);
        let at = 3 + pause;
        let mut running: Vec<_> = (7..10).map(|n| bench.ask(&client(n, "other"), at)).collect();
        bench.started();
        let jobs = [&fox, &hare, &owl].map(|client| bench.ask(client, at));
        for index in expected {
            bench.finish(running.pop().unwrap(), at);
            running.extend(bench.started());
            assert_eq!(running.last(), Some(&jobs[index]), "after {pause} s");
        }
    }
}

#[test]
fn a_full_queue_refuses_only_those_who_filled_it() {
    let pool = Pool::new(1, QUEUE_LIMITS);
    let refusal = |client| pool.turn(&client).now_or_never()?.err().map(|error| error.code);
    let foxes: Vec<_> = (0..9).map(|_| pool.turn(&client(1, "fox"))).collect();
    assert_eq!(refusal(client(1, "fox")), Some(Code::EngineBusy));
    let _hares: Vec<_> = (0..5).map(|_| pool.turn(&client(1, "hare"))).collect();
    assert_eq!(refusal(client(1, "hare")), Some(Code::EngineBusy));
    assert_eq!(refusal(client(1, "wolf")), None);
    assert_eq!(refusal(client(2, "owl")), None);

    drop(foxes);
    assert_eq!(pool.load(&client(1, "hare")), Load { threads: 1, own_jobs: 5, others: 0 });
}

#[test]
fn borrowed_threads_are_used_first_and_time_on_them_is_charged() {
    let fox = client(1, "fox");
    let owl = client(2, "owl");
    let mut bench = Bench::new();
    bench.queue.set_borrowed(1, bench.began);
    let long = bench.ask(&fox, 0);
    assert_eq!(bench.waiting.remove(0).1.try_recv(), Ok(Thread::Borrowed));
    bench.finish(long, 3);

    let others: Vec<_> = (6..10).map(|n| bench.ask(&client(n, "other"), 3)).collect();
    assert_eq!(bench.started(), others);
    let [_, owls] = [&fox, &owl].map(|client| bench.ask(client, 3));
    bench.finish(others[0], 3);
    assert_eq!(bench.started(), [owls]);
}

#[test]
fn jobs_that_come_back_go_first_and_take_only_the_pools_own_threads() {
    let pool = Pool::new(1, QUEUE_LIMITS);
    let fox = client(1, "fox");
    let start =
        || pool.turn_within(&fox, AllowedThreads::OwnOrBorrowed).now_or_never().unwrap().unwrap();
    pool.set_borrowed(2);
    let [first, second, own] = [start(), start(), start()];
    assert_eq!([&first, &second, &own].map(Turn::is_away), [true, true, false]);

    pool.set_borrowed(0);
    let mut new = pool.turn(&fox).boxed();
    let [mut first, mut second] =
        [first, second].map(|turn| turn.again(AllowedThreads::OwnOrBorrowed).boxed());
    assert!((&mut first).now_or_never().is_none() && (&mut second).now_or_never().is_none());
    drop(own);
    let first = first.now_or_never().unwrap().unwrap();
    assert!(!first.is_away());
    assert!((&mut second).now_or_never().is_none() && (&mut new).now_or_never().is_none());
}

#[test]
fn a_job_that_cannot_travel_gets_no_borrowed_thread() {
    let pool = Pool::new(1, QUEUE_LIMITS);
    let fox = client(1, "fox");
    pool.set_borrowed(4);
    let own = pool.turn(&fox).now_or_never().unwrap().unwrap();
    assert!(!own.is_away());
    assert!(pool.turn(&fox).now_or_never().is_none());
}
