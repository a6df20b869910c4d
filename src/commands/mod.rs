//! One file for each subcommand, with its `Args` and its `run`.

use std::process::ExitCode;

mod add;
mod backup;
mod capture;
mod clip;
mod completions;
mod demo;
mod diff;
mod events;
mod export;
mod find;
mod import;
mod info;
mod level;
mod mcp;
mod play;
mod record;
mod run;
mod serve;
mod sessions;
mod soak;
mod tournament;
mod upload;
mod view;
mod watch;
mod why;

/// Lists each subcommand once. Its help is the comment on its `Args`.
macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant(Box<$module::Args>),)*
        }

        impl Command {
            pub fn run(self) -> anyhow::Result<ExitCode> {
                match self {
                    $(Self::$variant(args) => $module::run(*args),)*
                }
            }
        }
    };
}

commands! {
    Demo => demo,
    Add => add,
    Run => run,
    Play => play,
    Watch => watch,
    Record => record,
    Capture => capture,
    Import => import,
    Info => info,
    Why => why,
    Diff => diff,
    Find => find,
    Events => events,
    Soak => soak,
    Tournament => tournament,
    Export => export,
    View => view,
    Clip => clip,
    Serve => serve,
    Upload => upload,
    Sessions => sessions,
    Backup => backup,
    Mcp => mcp,
    Level => level,
    Completions => completions,
}
