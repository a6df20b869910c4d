//! Opening a recording, wherever it is.

use std::{
    ops::RangeBounds,
    path::{Path, PathBuf},
    sync::Arc,
};

use botscope_convert::Options;
use botscope_diagnose::{Incident, Overview, Settings, SettingsFile, diagnose};
use botscope_platform::rename;
use botscope_trace::{FrameNumber, Reader, TRACE_FILE};
use botscope_video::{Progress, VIDEO_FOLDER, Video};

use crate::{
    Connect, Error, FileKind, Imported, Importer, Input, Location, Loss, Notebook, NotesFile, Result,
    Session, settings,
};

const FRAMES_BETWEEN_REPORTS: u64 = 1000;

/// A trace, and all that is kept with it. Clones are cheap, and share what has been read.
#[derive(Clone)]
pub struct Recording {
    name: String,
    reader: Reader,
    home: Home,
    /// What its import left out or guessed, if opening it took one.
    import_warnings: Vec<String>,
}

#[derive(Clone)]
enum Home {
    Folder(PathBuf),
    /// A trace in a file of its own, and the folder that it was imported into if that is kept.
    File {
        file: PathBuf,
        folder: Option<PathBuf>,
    },
    Session(Arc<dyn Session>),
}

impl Recording {
    /// Leaves nothing on disk: trace lines and CSV are imported for as long as the result lasts.
    pub fn open(location: &Location, connect: Connect) -> Result<Self> {
        Self::open_with(location, connect, Self::import_for_now)
    }

    /// For a user who will add notes and edits. Trace lines and CSV are imported into a folder beside
    /// them, which is used again until they change. Where none can be written, nothing is kept.
    pub fn open_to_keep(location: &Location, connect: Connect, progress: Progress) -> Result<Self> {
        Self::open_with(location, connect, |file| Self::import_beside(file, progress))
    }

    /// `name` is what messages call it.
    pub fn of_session(name: &str, session: Arc<dyn Session>) -> Result<Self> {
        Ok(Self::new(name, session.reader()?, Home::Session(session)))
    }

    fn open_with(
        location: &Location,
        connect: Connect,
        import: impl FnOnce(&Path) -> Result<Self>,
    ) -> Result<Self> {
        let path = match location {
            Location::Url(url) => return Self::of_session(url, connect(url)?),
            Location::Path(path) => path,
        };
        let name = path.display();
        if path.is_dir() || !path.exists() {
            return Ok(Self::new(name, Reader::open(path)?, Home::Folder(path.clone())));
        }
        if path.ends_with(TRACE_FILE) {
            return Ok(Self::new(name, Reader::open(path)?, Home::Folder(path.with_file_name("."))));
        }
        // A pipe can be read only once.
        if !path.is_file() {
            return Self::import_for_now(path);
        }
        match FileKind::of(path) {
            Some(kind) if kind.may_be_a_trace() => import(path),
            Some(_) => Err(Error::Invalid(format!(
                "{name} is video or sound, and has no trace; `botscope import TRACE --video FILE` joins the two"
            ))),
            None => match Reader::open(path) {
                Err(botscope_trace::Error::NoHeader(_)) => import(path),
                reader => Ok(Self::new(name, reader?, Home::File { file: path.clone(), folder: None })),
            },
        }
    }

    fn new(name: impl ToString, reader: Reader, home: Home) -> Self {
        Self { name: name.to_string(), reader, home, import_warnings: Vec::new() }
    }

    fn import_for_now(file: &Path) -> Result<Self> {
        let temporary = std::env::temp_dir();
        let scratch = tempfile::tempdir().map_err(Error::writing(&temporary))?;
        let importer = Importer::new(Input::open(file)?, &Options::default())?;
        let imported = importer.write_whole(scratch.path(), &mut |_, _| true)?;
        // The reader holds the trace open, so it can be deleted at once and no crash can leave it. Windows may
        // keep its name until then, which must not keep the folder too.
        let aside = tempfile::NamedTempFile::new().map_err(Error::writing(&temporary))?.into_temp_path();
        rename(&scratch.path().join(TRACE_FILE), &aside).map_err(Error::writing(&temporary))?;
        Ok(Self::of_import(file, None, imported))
    }

    fn import_beside(file: &Path, progress: Progress) -> Result<Self> {
        let folder = folder_beside(file)?;
        if folder.exists() {
            let earlier = Imported { reader: Reader::open(&folder)?, warnings: Vec::new() };
            return Ok(Self::of_import(file, Some(folder), earlier));
        }
        let mut frames = 0_u64;
        let mut report = |_: &_, done: f64| {
            frames += 1;
            !frames.is_multiple_of(FRAMES_BETWEEN_REPORTS) || progress(done)
        };
        let importer = Importer::new(Input::open(file)?, &Options::default())?;
        match importer.write_whole(&folder, &mut report) {
            Ok(imported) => Ok(Self::of_import(file, Some(folder), imported)),
            Err(error @ Error::Write { .. }) => {
                let mut recording = Self::import_for_now(file)?;
                recording.import_warnings.push(format!("{error}; `botscope import` keeps it elsewhere"));
                Ok(recording)
            }
            Err(error) => Err(error),
        }
    }

    fn of_import(file: &Path, folder: Option<PathBuf>, imported: Imported) -> Self {
        let home = Home::File { file: file.to_owned(), folder };
        Self { import_warnings: imported.warnings, ..Self::new(file.display(), imported.reader, home) }
    }

    /// As the user gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its header and its frames.
    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// Its folder on this machine, if it has one.
    pub fn folder(&self) -> Option<&Path> {
        match &self.home {
            Home::Folder(folder) => Some(folder),
            Home::File { folder, .. } => folder.as_deref(),
            Home::Session(_) => None,
        }
    }

    pub fn is_session(&self) -> bool {
        matches!(self.home, Home::Session(_))
    }

    /// The files and folders that it is read from, which no output may replace.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.settings_path());
        if let Some(folder) = self.folder() {
            paths.extend([folder.join(TRACE_FILE), folder.join(VIDEO_FOLDER)]);
        }
        if let Home::File { file, .. } = &self.home {
            paths.push(file.clone());
        }
        paths
    }

    /// As it is now. A server may take a while to prepare it.
    pub fn video(&self) -> Result<Option<Video>> {
        match (&self.home, self.folder()) {
            (Home::Session(session), _) => session.video(),
            (_, Some(folder)) => Ok(Video::of_recording(folder)?),
            (_, None) => Ok(None),
        }
    }

    /// Whether its video is another recorder's, which shows the game as it really looks.
    pub fn has_attached_video(&self) -> Result<bool> {
        match &self.home {
            Home::Session(session) => session.has_attached_video(),
            _ => Ok(self.folder().is_some_and(botscope_video::has_attached)),
        }
    }

    /// Where its settings are kept or would be, unless a server has them.
    pub fn settings_path(&self) -> Option<PathBuf> {
        match &self.home {
            Home::Folder(folder) => Some(folder.join(settings::FILE)),
            Home::File { file, .. } => file.is_file().then(|| settings::beside(file)),
            Home::Session(_) => None,
        }
    }

    /// What the user has set for its diagnosis, if anything.
    pub fn settings_file(&self) -> Result<Option<SettingsFile>> {
        match (&self.home, self.settings_path()) {
            (Home::Session(session), _) => session.settings(),
            (_, Some(file)) => settings::read(&file),
            (_, None) => Ok(None),
        }
    }

    /// Those to diagnose it with.
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.settings_file()?.map(|file| file.settings().clone()).unwrap_or_default())
    }

    /// In order of their start. A server has found them already, which spares fetching the whole trace.
    pub fn incidents(&self) -> Result<Vec<Incident>> {
        match &self.home {
            Home::Session(session) => session.incidents(),
            _ => Ok(diagnose(&self.reader, &self.settings()?)?.incidents),
        }
    }

    /// Its problems, and what was checked and excused.
    pub fn overview(&self) -> Result<Overview> {
        if let Home::Session(session) = &self.home {
            return session.overview();
        }
        let report = diagnose(&self.reader, &self.settings()?)?;
        Ok(Overview::new(&report.incidents, Some(&report.coverage)))
    }

    /// `None` if it has nowhere to keep notes.
    pub fn notebook(&self) -> Option<Box<dyn Notebook>> {
        match &self.home {
            Home::Session(session) => session.notebook(&self.reader),
            _ => Some(Box::new(NotesFile(self.folder()?.join("notes.toml")))),
        }
    }

    pub fn import_warnings(&self) -> &[String] {
        &self.import_warnings
    }

    pub fn losses(&self) -> Vec<Loss> {
        Loss::all_of(&self.reader)
    }

    /// All that a user must know before trusting an answer about it.
    pub fn warnings(&self) -> Vec<String> {
        let losses = self.losses().into_iter().map(|loss| loss.describe(&self.name));
        self.import_warnings.iter().cloned().chain(losses).collect()
    }

    /// Saves a range of frames as a recording of its own, which is diagnosed with the same settings.
    pub fn save_range(&self, range: impl RangeBounds<FrameNumber>, folder: &Path) -> Result<()> {
        let kept = self.settings_file()?;
        self.reader.save_range(range, folder)?;
        settings::keep_in(folder, kept.as_ref())
    }
}

/// `FILE.recording`, or else `FILE.2.recording` and so on: the first that was made since the file last
/// changed, or is free. An older one is left alone, with its edits and notes.
fn folder_beside(file: &Path) -> Result<PathBuf> {
    let changed = |path: &Path| path.metadata()?.modified();
    let written = changed(file).map_err(Error::reading(file))?;
    let is_current = |folder: &Path| changed(&folder.join(TRACE_FILE)).is_ok_and(|made| made >= written);
    let (mut folder, mut number) = (file.with_added_extension("recording"), 1);
    while folder.exists() && !is_current(&folder) {
        number += 1;
        folder = file.with_added_extension(format!("{number}.recording"));
    }
    Ok(folder)
}
