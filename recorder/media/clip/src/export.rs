//! From a planned clip to files with good names.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf, is_separator};

use botscope_edit::Format;
use botscope_store::{settings, whole::NewFolder};
use botscope_trace::TRACE_FILE;
use botscope_video::Progress;

use crate::error::refuse;
use crate::part::PlannedPart;
use crate::report::{BugReport, Section};
use crate::timeline::Timeline;
use crate::{Clip, Error, Result};

/// A part's name goes into a file's, which most file systems hold to 255 bytes.
const LONGEST_NAME_BYTES: usize = 120;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exported {
    /// Each clip, followed by its bug report, slices of trace and pictures if it has any.
    pub files: Vec<PathBuf>,
    /// Of all the clips together.
    pub seconds: f64,
    /// How many pictures were taken over as they were, and how many were encoded.
    pub copied: usize,
    pub encoded: usize,
    pub warnings: Vec<String>,
}

/// One clip file, and what goes with it.
struct Job {
    name: String,
    timeline: Timeline,
    report: Option<BugReport>,
}

impl Clip {
    /// `out` is a file if it ends in `.mp4`, `.gif` or `.png`, and a folder if it has no
    /// extension. Nothing appears there unless everything does.
    pub fn export(&mut self, out: &Path, overwrite: bool, progress: Progress) -> Result<Exported> {
        let (folder, stem, format) = self.destination(out)?;
        let jobs = self.jobs(&folder, stem, format);
        let mut names = Vec::new();
        for Job { name, report, .. } in &jobs {
            names.push(PathBuf::from(name));
            names.extend(report.iter().map(|report| PathBuf::from(&report.name)));
            for Section { slice, picture, .. } in report.iter().flat_map(|report| &report.sections) {
                names.extend(picture.iter().map(PathBuf::from));
                names.extend([TRACE_FILE, settings::FILE].map(|file| Path::new(slice).join(file)));
            }
        }
        let targets = Vec::from_iter(names.iter().map(|name| folder.join(name)));
        if let Some(path) = targets.iter().find(|path| self.reads(path)) {
            refuse!("{} belongs to a source of this clip: choose another name", path.display());
        }
        check_free(&targets, overwrite)?;
        let staging = NewFolder::create(&folder).map_err(Error::file(&folder))?;
        self.check_glyphs()?;

        let total: f64 = jobs.iter().map(|job| job.timeline.length()).sum();
        let mut exported = Exported::default();
        for Job { name, timeline, report } in jobs {
            let (before, length) = (exported.seconds, timeline.length());
            let mut progress = |done: f64| progress((before + done * length) / total);
            let written = self.encode(&timeline, format, &staging.path().join(&name), &mut progress)?;
            exported.seconds += length;
            exported.copied += written.copied;
            exported.encoded += written.encoded;
            exported.files.push(folder.join(&name));
            if let Some(report) = report {
                let path = staging.path().join(&report.name);
                fs::write(&path, report.text(self, &name)).map_err(Error::file(&path))?;
                exported.files.push(folder.join(&report.name));
                for section in &report.sections {
                    section.save(self, staging.path(), timeline.size)?;
                    exported.files.push(folder.join(&section.slice));
                    exported.files.extend(section.picture.iter().map(|name| folder.join(name)));
                }
            }
        }
        if !progress(1.0) {
            return Err(Error::Cancelled);
        }
        // An export takes long enough for someone else to have used a name.
        check_free(&targets, overwrite)?;
        // A slice that is replaced must not keep settings which its source no longer has.
        let stale =
            names.iter().filter(|name| name.ends_with(settings::FILE) && !staging.path().join(name).exists());
        let stale = Vec::from_iter(stale.map(|name| folder.join(name)).filter(|path| path.exists()));
        staging.finish().map_err(Error::file(&folder))?;
        for path in stale {
            fs::remove_file(&path).map_err(Error::file(&path))?;
        }
        self.warn_of_damage();
        Ok(Exported { warnings: self.warnings.clone(), ..exported })
    }

    /// Whether a file, which need not exist, is a source or lies in one's video folder.
    pub fn reads(&self, file: &Path) -> bool {
        let in_real_folder = || Some(file.parent()?.join(".").canonicalize().ok()?.join(file.file_name()?));
        let Some(file) = file.canonicalize().ok().or_else(in_real_folder) else { return false };
        let sources = self.painter.sources.iter().flat_map(|source| &source.paths);
        let mut paths = sources.chain(self.music.as_ref().map(|(path, _)| path));
        paths.any(|path| path.canonicalize().is_ok_and(|source| file.starts_with(source)))
    }

    /// The folder, the file's name if the user gave one, and the format.
    fn destination(&self, out: &Path) -> Result<(PathBuf, Option<String>, Format)> {
        let is_folder =
            out.is_dir() || out.to_string_lossy().ends_with(is_separator) || out.extension().is_none();
        if is_folder {
            return Ok((out.to_owned(), None, self.usual_format()));
        }
        let (Some(format), Some(name)) =
            (Format::of_path(out), out.file_name().and_then(|name| name.to_str()))
        else {
            refuse!(
                "{} cannot be a clip's name: end it in .mp4, .gif or .png, or name a folder",
                out.display()
            );
        };
        Ok((out.parent().unwrap_or(Path::new("")).to_owned(), Some(name.to_owned()), format))
    }

    fn jobs(&self, folder: &Path, file_name: Option<String>, format: Format) -> Vec<Job> {
        let typed = file_name.as_ref().and_then(|name| name.rsplit_once('.'));
        let extension = typed.map_or(format.extension(), |(_, extension)| extension);
        let job = |stem: String, parts: Range<usize>, is_alone| Job {
            report: BugReport::of(self, parts.clone(), folder, &stem, extension, is_alone),
            timeline: self.timeline(parts, format),
            name: format!("{stem}.{extension}"),
        };
        if !self.list.output.separate {
            return vec![job(typed.map_or("clip", |(stem, _)| stem).to_owned(), 0..self.parts.len(), true)];
        }
        let prefix = typed.map_or(String::new(), |(stem, _)| format!("{stem}-"));
        let digits = self.parts.len().to_string().len().max(2);
        let numbered = |(index, part)| {
            job(format!("{prefix}{:0digits$}-{}", index + 1, self.label(part)), index..index + 1, false)
        };
        self.parts.iter().enumerate().map(numbered).collect()
    }

    /// A part's name, title or incident, or else its times, in characters that a file's name can have.
    fn label(&self, PlannedPart { part, look, range, source, .. }: &PlannedPart) -> String {
        let given = [&part.name, &part.title].into_iter().flatten().filter_map(|text| text.lines().next());
        let incident = look.subject.as_ref().map(|incident| format!("{}-{}", incident.bot, incident.cause));
        let label = given.map(str::trim).find(|text| !text.is_empty()).map(str::to_owned).or(incident);
        let label = label.unwrap_or_else(|| {
            let origin = self.painter.sources[*source].span().map_or(0.0, |span| span.start);
            let clock = |time: f64| {
                let seconds = (time - origin + 1e-6) as u64;
                format!("{}m{:02}s", seconds / 60, seconds % 60)
            };
            format!("{}-{}", clock(range.start), clock(range.end))
        });
        let is_reserved = |c: char| c.is_control() || botscope_platform::NOT_IN_NAMES.contains(&c);
        let label = label.replace(is_reserved, "_");
        label[..label.floor_char_boundary(LONGEST_NAME_BYTES)].to_owned()
    }

    fn check_glyphs(&mut self) -> Result<()> {
        let texts = self.parts.iter().flat_map(|planned| [&planned.part.title, &planned.part.caption]);
        let text: String = texts.chain([&self.list.closing_title]).flatten().map(String::as_str).collect();
        if !text.is_ascii() {
            let missing = self.painter.offscreen()?.missing_glyphs(&text);
            if !missing.is_empty() {
                self.warn(format!("no font here has {missing:?}, so boxes stand in for those characters"));
            }
        }
        Ok(())
    }

    fn warn_of_damage(&mut self) {
        let damaged = self.painter.sources.iter().filter_map(|source| {
            let count = source.video.as_ref()?.damaged_pictures();
            (count > 0)
                .then(|| format!("{} has damaged pictures ({count}), which were patched up", source.name))
        });
        self.warnings.extend(Vec::from_iter(damaged));
    }
}

fn check_free(targets: &[PathBuf], overwrite: bool) -> Result<()> {
    for target in targets {
        match target.symlink_metadata() {
            Ok(found) if found.is_dir() => refuse!("{} is a folder", target.display()),
            Ok(_) if !overwrite => return Err(Error::Exists(target.clone())),
            _ => {}
        }
    }
    Ok(())
}
