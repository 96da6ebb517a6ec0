//! A new file of the browser client must be embedded without a clean build.

fn main() {
    println!("cargo::rerun-if-changed=web/assets");
}
