use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Wake;

use super::*;

/// Stands for the socket's task, which takes frames only when it is woken.
struct Writer(AtomicBool);

impl Wake for Writer {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// An outbox, and a function that returns what has been written since it was last called.
fn outbox() -> (Arc<Outbox>, impl Fn() -> String) {
    let (outbox, writer) = (Arc::new(Outbox::default()), Arc::new(Writer(true.into())));
    let taken = outbox.clone();
    let written = move || {
        let (waker, mut frames, mut text) = (writer.clone().into(), Vec::new(), String::new());
        if writer.0.swap(false, Ordering::Relaxed) {
            while taken.poll_take(&Context::from_waker(&waker), &mut frames) == Poll::Ready(None) {
                text.extend(frames.drain(..).map(|frame| frame.0.to_string()));
            }
        }
        text + &frames.iter().map(|frame| frame.0.as_str()).collect::<String>()
    };
    assert_eq!(written(), "");
    (outbox, written)
}

fn frame(text: &str) -> Frame {
    Frame(text.into())
}

#[test]
fn held_frames_go_out_in_order_with_the_next_push_or_the_farewell() {
    let (outbox, written) = outbox();
    assert!(outbox.hold(frame("a")));
    assert!(!outbox.hold(frame("b")));
    assert_eq!(written(), "");
    outbox.push(frame("c"));
    assert_eq!(written(), "abc");
    outbox.hold(frame("d"));
    outbox.close(Farewell::RESTART);
    assert_eq!(written(), "d");
    assert!(!outbox.pass_round());
}

#[test]
fn held_frames_go_out_in_their_second_round() {
    let (outbox, written) = outbox();
    for _ in 0..2 {
        assert!(outbox.hold(frame("a")) && outbox.pass_round());
        outbox.hold(frame("b"));
        assert_eq!(written(), "");
        assert!(!outbox.pass_round());
        assert_eq!(written(), "ab");
    }
}

#[test]
fn a_client_that_waits_for_each_frame_is_held_up_ever_more_seldom() {
    let (outbox, written) = outbox();
    let mut held_up = Vec::new();
    for index in 0..10_000 {
        if outbox.hold(frame("a")) {
            assert!(outbox.pass_round() && !outbox.pass_round());
            held_up.push(index);
        }
        assert_eq!(written(), "a");
    }
    assert_eq!(held_up, [0, 9, 74, 587, 4684, 8781]);
}

#[test]
fn held_frames_count_towards_the_bound() {
    let (outbox, _) = outbox();
    outbox.hold(frame(&"a".repeat(limits::OUTBOX_BYTES)));
    outbox.hold(frame("b"));
    let taken = outbox.poll_take(&Context::from_waker(Waker::noop()), &mut Vec::new());
    assert_eq!(taken, Poll::Ready(Some(Farewell::BEHIND)));
}
