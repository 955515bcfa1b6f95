//! Has the crate rebuilt when a file of the embedded text is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/text");
}
