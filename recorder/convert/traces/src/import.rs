use std::{io::Read, sync::Arc};

use botscope_trace::{Assembler, Coordinates, Frame, Header, NonFinite, Writer, memory::Budget};

use crate::{
    Error, Options, limits,
    lines::{Lines, NO_HEADER},
    non_finite,
    sheet::Sheet,
    text::Text,
    wiring::Wiring,
    world::{Conversion, Picture, add_meshes},
};

/// A game that is followed has its wiring checked after this many frames, while its maker still watches.
const FOLLOWED_CHECK_FRAMES: u64 = 1200;

/// About the most memory that a byte of text takes once it is parsed.
const MEMORY_FOR_A_BYTE: usize = 100;

/// Trace lines or CSV, read as a header and an iterator of frames. It ends at its first error.
pub struct Import<'a> {
    text: Text<'a>,
    format: Format,
    conversion: Conversion,
    header: Arc<Header>,
    assembler: Assembler,
    budget: Budget,
    /// Until it has been checked.
    wiring: Option<Wiring>,
    is_followed: bool,
    /// The fields in which a number that is not finite has been warned of.
    non_finite_fields: Vec<&'static str>,
    has_ended: bool,
}

enum Format {
    Lines(Box<Lines>),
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
        let (mut format, mut header, axes) = if is_json {
            let (lines, header, axes) = Lines::open(&mut text, &first, options)?;
            (Format::Lines(Box::new(lines)), header, axes)
        } else {
            let (first_line, is_named_json) = (text.number, name.trim_end_matches(".gz").ends_with(".jsonl"));
            let opened = Sheet::open(&mut text, first, options);
            let (sheet, header, axes) = opened
                .map_err(|fault| if is_named_json { text.error_at(first_line, NO_HEADER) } else { fault })?;
            (Format::Sheet(Box::new(sheet)), header, axes)
        };

        let game = axes.coordinates();
        let mut conversion = Conversion::from_game(game);
        conversion.header(&mut header);
        // Lines that were exported in our coordinates bring the game's along.
        if game != Coordinates::default() {
            header.coordinates =
                Some(header.bots.first().map_or(with_usual_bot(game), |bot| game.for_bot(bot)));
        }
        header.tick_hz = options.tick_hz.unwrap_or(header.tick_hz);
        add_meshes(&mut header, options, axes)?;
        match (&mut format, &options.floor_picture) {
            (Format::Lines(lines), _) => {
                lines.add_level(&mut header, options).map_err(|it| text.error(it))?
            }
            (Format::Sheet(_), Some(path)) => {
                let picture = Picture::load(path).map_err(|cause| text.file_error(cause))?;
                header.floor_picture = Some(picture.lay(None, &game));
            }
            (Format::Sheet(_), None) => {}
        }
        header.check().map_err(|fault| if is_json { text.error(fault) } else { text.file_error(fault) })?;

        let header = Arc::new(header);
        Ok(Self {
            text,
            format,
            conversion,
            assembler: Assembler::new(header.clone()),
            budget: Budget::new("what holds from earlier frames", limits::HELD_MEMORY),
            header,
            wiring: Some(Wiring::new(game)),
            is_followed: options.is_followed,
            non_finite_fields: Vec::new(),
            has_ended: false,
        })
    }

    pub fn header(&self) -> &Arc<Header> {
        &self.header
    }

    /// What was left out, was guessed or looks wrong, since the last call.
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
        let Some(mut update) = update else {
            self.check_wiring();
            return Ok(None);
        };
        self.conversion.update(&mut update);
        let in_lists = non_finite::mend_lists(&mut update);
        for found in update.leave_out_non_finite().into_iter().chain(in_lists) {
            self.warn_of(found, line);
        }
        self.assembler
            .note_intake(std::mem::take(&mut self.text.new_bytes).saturating_mul(MEMORY_FOR_A_BYTE));
        let frame = self.assembler.apply(update).map_err(|fault| self.text.error_at(line, fault))?;
        self.budget.check(&frame, &self.assembler).map_err(|fault| self.text.error_at(line, fault))?;
        if let Some(wiring) = &mut self.wiring {
            wiring.add(&frame);
            if self.is_followed && wiring.frames() >= FOLLOWED_CHECK_FRAMES {
                self.check_wiring();
            }
        }
        Ok(Some(frame))
    }

    fn check_wiring(&mut self) {
        for warning in self.wiring.take().iter().flat_map(|wiring| wiring.warnings(&self.header)) {
            self.text.warn(warning);
        }
    }

    fn warn_of(&mut self, NonFinite { bot, field }: NonFinite, line: u64) {
        if self.non_finite_fields.contains(&field) {
            return;
        }
        self.non_finite_fields.push(field);
        let owner = bot.map_or("the frame".to_owned(), |id| format!("bot {id}"));
        let fate = match field {
            "pos" => "kept, to be diagnosed",
            non_finite::PATH_POINT => "replaced by the nearest sound point along the path",
            _ => "left out",
        };
        self.text.warn(format!(
            "line {line}: {field:?} of {owner} is null, NaN or infinite; it and any like it are {fate}"
        ));
    }
}

fn with_usual_bot(game: Coordinates) -> Coordinates {
    game.for_bot(&botscope_trace::BotInfo::new(0, ""))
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
