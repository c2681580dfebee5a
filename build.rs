//! Cargo does not know that these folders are built into the binary.

fn main() {
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=examples");
}
