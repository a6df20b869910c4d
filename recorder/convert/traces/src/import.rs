use std::{io::Read, path::PathBuf, sync::Arc};

use botscope_mesh::Mesh;
use botscope_trace::{Assembler, Frame, Geometry, Header, Navmesh, NonFinite, Writer};

use crate::{
    Axes, Error, Options, limits,
    lines::{Lines, NO_HEADER},
    sheet::Sheet,
    text::Text,
};

/// Trace lines or CSV, read as a header and an iterator of frames. It ends at its first error.
pub struct Import<'a> {
    text: Text<'a>,
    format: Format,
    axes: Axes,
    header: Arc<Header>,
    assembler: Assembler,
    /// The fields in which a number that is not finite has been warned of.
    non_finite_fields: Vec<&'static str>,
    has_ended: bool,
}

enum Format {
    Lines(Lines),
    Sheet(Box<Sheet>),
}

impl<'a> Import<'a> {
    /// Reads the header. `name` is what messages call the input.
    pub fn open(name: &str, input: impl Read + Send + 'a, options: &Options) -> Result<Self, Error> {
        let mut text = Text::open(name, Box::new(input))?;
        let first =
            text.next_filled(limits::HEADER_LINE_BYTES)?.ok_or_else(|| text.file_error("it is empty"))?;
        let is_json =
            first.trim_start().trim_start_matches('[').trim_start().starts_with('{') || first.trim() == "[";
        let (format, mut header, axes) = if is_json {
            Lines::open(&mut text, &first)
                .map(|(lines, header, axes)| (Format::Lines(lines), header, axes))?
        } else {
            let (first_line, is_named_json) = (text.number, name.trim_end_matches(".gz").ends_with(".jsonl"));
            let opened = Sheet::open(&mut text, first, options);
            let (sheet, header, axes) = opened
                .map_err(|fault| if is_named_json { text.error_at(first_line, NO_HEADER) } else { fault })?;
            (Format::Sheet(Box::new(sheet)), header, axes)
        };
        let axes = options.axes.or(axes);
        axes.header(&mut header);
        header.tick_hz = options.tick_hz.unwrap_or(header.tick_hz);
        add_meshes(&mut header, options, axes)?;
        header.check().map_err(|fault| if is_json { text.error(fault) } else { text.file_error(fault) })?;

        let header = Arc::new(header);
        let assembler = Assembler::new(header.clone());
        Ok(Self { text, format, axes, header, assembler, non_finite_fields: Vec::new(), has_ended: false })
    }

    pub fn header(&self) -> &Arc<Header> {
        &self.header
    }

    /// What was left out or guessed since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.text.warnings)
    }

    /// Ends the recording that the frames went into. Input that was cut off leaves it incomplete,
    /// as a crash of the game would.
    pub fn finish(&self, mut writer: Writer) -> Result<(), botscope_trace::Error> {
        if self.text.is_torn { writer.flush() } else { writer.finish() }
    }

    fn next_frame(&mut self) -> Result<Option<Arc<Frame>>, Error> {
        let (update, line) = match &mut self.format {
            Format::Lines(lines) => (lines.next(&mut self.text)?, self.text.number),
            Format::Sheet(sheet) => (sheet.next(&mut self.text)?, sheet.line),
        };
        let Some(mut update) = update else { return Ok(None) };
        self.axes.update(&mut update);
        for found in update.leave_out_non_finite() {
            self.warn_of(found, line);
        }
        self.assembler.apply(update).map(Some).map_err(|fault| self.text.error_at(line, fault))
    }

    fn warn_of(&mut self, NonFinite { bot, field }: NonFinite, line: u64) {
        if self.non_finite_fields.contains(&field) {
            return;
        }
        self.non_finite_fields.push(field);
        let owner = bot.map_or("the frame".to_owned(), |id| format!("bot {id}"));
        let fate = if field == "pos" { "kept, to be diagnosed" } else { "left out" };
        self.text.warn(format!(
            "line {line}: {field:?} of {owner} is null, NaN or infinite; it and any like it are {fate}"
        ));
    }
}

impl Iterator for Import<'_> {
    type Item = Result<Arc<Frame>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = self.next_frame().transpose();
        self.has_ended = !matches!(next, Some(Ok(_)));
        next
    }
}

fn add_meshes(header: &mut Header, options: &Options, axes: Axes) -> Result<(), Error> {
    let axes_of = |path: &PathBuf| match path.extension().is_some_and(|it| it.eq_ignore_ascii_case("obj")) {
        true => axes,
        false => Axes::default(),
    };
    if let Some(path) = &options.geometry {
        let Mesh { vertices, triangles } = Mesh::load(path)?;
        axes_of(path).geometry(header.geometry.insert(Geometry::new(vertices, triangles)));
    }
    if let Some(path) = &options.navmesh {
        axes_of(path).navmesh(header.navmesh.insert(Navmesh::new(botscope_mesh::load_polygons(path)?)));
    }
    Ok(())
}
