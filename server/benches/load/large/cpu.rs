//! A process's CPU time, in finer steps than the hundredths of `/proc/PID/stat`.

use std::time::Duration;

use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;

use crate::process::Process;

/// All that the process has used so far, in milliseconds. This waits until none of its threads is
/// running, so it includes the work that goes on after an answer.
pub async fn used_ms(process: &Process) -> f64 {
    let pid = Pid::from_raw(process.proc_file("stat").split(' ').next().unwrap().parse().unwrap());
    while is_running(pid) {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    Duration::from(clock_getcpuclockid(pid).unwrap().now().unwrap()).as_secs_f64() * 1000.0
}

fn is_running(pid: Pid) -> bool {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    // A thread can end while this reads.
    let mut stats = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("stat")));
    stats.any(|stat| stat.contains(") R "))
}
