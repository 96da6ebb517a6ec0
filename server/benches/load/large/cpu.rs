//! A process's CPU time, in finer steps than the hundredths of `/proc/PID/stat`.

use std::collections::HashMap;
use std::fs::read_to_string;
use std::path::PathBuf;
use std::time::Duration;

use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;

use crate::process::Process;

/// All that the process has used so far, in milliseconds. This waits until none of its threads is
/// running, so it includes the work that goes on after an answer.
pub async fn used_ms(process: &Process) -> f64 {
    let pid = pid_of(process);
    while is_running(pid) {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    Duration::from(clock_getcpuclockid(pid).unwrap().now().unwrap()).as_secs_f64() * 1000.0
}

/// Milliseconds of CPU, by where they were spent.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// Everywhere but in jobs.
    pub ms: f64,
    /// The part of `ms` on the thread that commits, which moves wait for.
    pub writer_ms: f64,
    /// In the pools' jobs, such as the engine's searches and the hashing of passwords.
    pub jobs_ms: f64,
}

/// Measures the [`Cost`] of what a process does from now on.
pub struct Meter<'a> {
    process: &'a Process,
    total_ms: f64,
    threads: HashMap<PathBuf, Thread>,
}

struct Thread {
    name: String,
    ms: f64,
}

impl Meter<'_> {
    pub async fn start(process: &Process) -> Meter<'_> {
        let total_ms = used_ms(process).await;
        Meter { process, total_ms, threads: lasting_threads(pid_of(process)) }
    }

    pub async fn stop(self) -> Cost {
        let end = Meter::start(self.process).await;
        let mut cost = Cost::default();
        for (folder, thread) in &end.threads {
            let ms = thread.ms - self.threads.get(folder).map_or(0.0, |before| before.ms);
            cost.ms += ms;
            if thread.name == "commit" {
                cost.writer_ms += ms;
            }
        }
        cost.jobs_ms = (end.total_ms - self.total_ms - cost.ms).max(0.0);
        cost
    }
}

/// Every thread but those of jobs, which end with their job.
fn lasting_threads(pid: Pid) -> HashMap<PathBuf, Thread> {
    let read = |folder: PathBuf| {
        let name = read_to_string(folder.join("comm")).ok()?.trim().to_owned();
        let schedule = read_to_string(folder.join("schedstat")).ok()?;
        let nanoseconds: f64 = schedule.split(' ').next()?.parse().ok()?;
        (name != "worker").then_some((folder, Thread { name, ms: nanoseconds / 1e6 }))
    };
    thread_folders(pid).filter_map(read).collect()
}

fn is_running(pid: Pid) -> bool {
    let mut stats = thread_folders(pid).flat_map(|folder| read_to_string(folder.join("stat")));
    stats.any(|stat| stat.contains(") R "))
}

/// A thread can end, and its folder go, at any time.
fn thread_folders(pid: Pid) -> impl Iterator<Item = PathBuf> {
    std::fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten().map(|entry| entry.path())
}

fn pid_of(process: &Process) -> Pid {
    Pid::from_raw(process.proc_file("stat").split(' ').next().unwrap().parse().unwrap())
}
