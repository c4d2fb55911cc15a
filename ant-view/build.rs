//! `include_dir!` makes Cargo track the files that it has found, but not their folder. This script makes Cargo also
//! rebuild the crate when a file is added to the page.

fn main() {
    println!("cargo::rerun-if-changed=web/page");
}
