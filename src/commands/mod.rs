//! One file for each subcommand, with its `Args` and its `run`.

use std::process::ExitCode;

mod clip;
mod completions;
mod export;
mod import;
mod info;
mod record;
mod soak;
mod why;
mod level;
mod view;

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
    Record => record,
    Import => import,
    Info => info,
    Why => why,
    Soak => soak,
    Export => export,
    View => view,
    Clip => clip,
    Level => level,
    Completions => completions,
}
