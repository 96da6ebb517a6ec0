//! Tells Cargo when the browser client's files call for compiling the server again.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A debug build reads these folders while it runs. Any other build embeds them, and would
    // miss a new file unless Cargo watched them.
    if std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        println!("cargo::rerun-if-changed=web/assets");
        println!("cargo::rerun-if-changed=web/bundle");
        println!("cargo::rerun-if-changed=web/locales");
    }
}
