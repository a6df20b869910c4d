fn main() {
    // `sqlx::migrate!` would not notice a new file.
    println!("cargo:rerun-if-changed=../../migrations");
}
