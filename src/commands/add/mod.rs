mod godot;

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use botscope_store::whole;

use crate::{print, words::quoted};

const C: &str = include_str!("../../../c/botscope.h");
const CSHARP: &str = include_str!("../../../recorder/engines/csharp/Botscope.cs");

/// Give your own game the means to write a trace
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope add godot my-game
  botscope add csharp my-game/Assets/Scripts")]
pub struct Args {
    writer: Writer,
    /// The Godot project, or the folder of source files to copy the writer into
    #[arg(default_value = ".")]
    project: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Writer {
    /// An add-on that records every navigation agent, with no code
    Godot,
    /// botscope.h, for C and C++
    C,
    /// Botscope.cs, for Unity, Godot's .NET build and MonoGame
    Csharp,
}

pub fn run(Args { writer, project }: Args) -> Result<ExitCode> {
    let next = match writer {
        Writer::Godot => {
            let project = godot::install(&project)?;
            format!("botscope run --view -- godot --path {}", quoted(&project.to_string_lossy()))
        }
        Writer::C => {
            copy(&project, "botscope.h", C)?;
            "open a writer with botscope_open_env(), and then botscope run -- YOUR-GAME".to_owned()
        }
        Writer::Csharp => {
            copy(&project, "Botscope.cs", CSHARP)?;
            "open a writer with TraceWriter.FromEnvironment(), and then botscope run -- YOUR-GAME".to_owned()
        }
    };
    print::line(format!("Next: {next}"))?;
    Ok(ExitCode::SUCCESS)
}

fn copy(folder: &Path, name: &str, text: &str) -> Result<()> {
    ensure!(folder.is_dir(), "{} is no folder", folder.display());
    place(&folder.join(name), text)?;
    print::line(format!("Added {}", folder.join(name).display()))?;
    Ok(())
}

/// A file that is there and differs may hold the user's changes, so it is kept beside the new one.
fn place(file: &Path, text: &str) -> Result<()> {
    match fs::read(file) {
        Ok(old) if old == text.as_bytes() => return Ok(()),
        Ok(_) => {
            let backups = (1..).map(|number| file.with_added_extension(format!("old{number}")));
            let backup = backups.into_iter().find(|it| !it.exists()).expect("numbers do not run out");
            fs::copy(file, &backup).with_context(|| format!("cannot write {}", backup.display()))?;
            print::line(format!("Kept the earlier {} as {}", file.display(), backup.display()))?;
        }
        Err(_) => {}
    }
    whole::write(file, text).with_context(|| format!("cannot write {}", file.display()))
}
