//! The `catchme-server` binary.

fn main() -> std::process::ExitCode {
    catchme_server::main()
}
