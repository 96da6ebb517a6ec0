//! The engine's measured figures, as Markdown tables.
//!
//! `cargo run --release -p catchme-engine --example bench [-- PART...]`

mod balance;
mod deals;
mod latency;
mod samples;
mod solver;

use std::process::ExitCode;
use std::time::Instant;

const PARTS: [(&str, fn()); 10] = [
    ("solver", solver::run),
    ("solver-houses", solver::print_houses),
    ("replies", latency::replies),
    ("reviews", latency::reviews),
    ("proofs", latency::proofs),
    ("long-proofs", latency::long_proofs),
    ("puzzles", latency::puzzles),
    ("houses", balance::houses),
    ("generator", balance::generator),
    ("deals", deals::run),
];

/// What `job` returns, and the milliseconds it took.
fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (job(), start.elapsed().as_secs_f64() * 1e3)
}

/// The least, the median and the greatest of `values`.
fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if wanted.iter().any(|name| PARTS.iter().all(|part| part.0 != name)) {
        eprintln!("usage: bench [{}]...", PARTS.map(|part| part.0).join("|"));
        return ExitCode::FAILURE;
    }
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run();
        }
    }
    ExitCode::SUCCESS
}
