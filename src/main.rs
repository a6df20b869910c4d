//! The `botscope` command line: one file in `commands/` for each subcommand.

fn main() {}
