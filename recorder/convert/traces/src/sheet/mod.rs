//! Reading CSV: a row for each bot in each frame.

pub(crate) mod cells;
mod clock;
mod columns;
pub(crate) mod declared;
mod header;
mod measures;
mod rate;
mod roster;
mod row;
mod split;

use std::collections::{HashMap, VecDeque};

use botscope_trace::{BotId, BotInfo, Header, Update, Vec3};
use clock::Clock;
use columns::{Column, Columns};
use roster::Roster;
use row::{Row, Stamp};
use split::Splitter;

use crate::{
    Axes, Error, Options,
    ids::{Ids, with_plain_spaces},
    limits,
    text::Text,
    world::{Step, guess_scale},
};

/// Rows of a followed file that are waited for, to learn the tick rate or the scale.
const FORETASTE_ROWS: usize = 64;

/// The rate and the scale are guessed from this many rows.
const GUESSING_ROWS: usize = 100_000;

pub(crate) struct Sheet {
    columns: Columns,
    splitter: Splitter,
    ids: Ids,
    clock: Clock,
    /// What the first row says of its coordinates, which every row must.
    declared: String,
    /// Rows that have been read and not used, in order of time.
    waiting: VecDeque<Waiting>,
    /// What stopped a followed file. It is reported once the rows before it have been used.
    fault: Option<Error>,
    /// By index, the columns in which some row has had a value.
    filled: Vec<bool>,
    roster: Roster,
    /// Where each bot is in the frame that is being gathered.
    gathered: HashMap<BotId, usize>,
    tick_hz: f64,
    /// The time of frame 0, when frames are numbered from their times.
    origin: f64,
    next_frame: u64,
    /// The line of the first row of the latest frame.
    pub line: u64,
}

/// A row is kept as its text, which is several times smaller than its update.
struct Waiting {
    stamp: Stamp,
    bot: BotId,
    pos: Option<Vec3>,
    line: u64,
    text: Box<str>,
}

impl Sheet {
    pub fn open(
        text: &mut Text,
        first_line: String,
        options: &Options,
    ) -> Result<(Self, Header, Axes), Error> {
        let (mut columns, mut splitter) = header::find(text, first_line)?;
        let first_row = header::first_row(text, &mut splitter)?;
        columns.split_vectors(&first_row);
        if !columns.lacking().is_empty() {
            return Err(text.file_error(
                "it needs the columns x, y and z, or a position such as \"(1, 0, 2)\" in its first row",
            ));
        }
        let first_row = Row { columns: &columns, record: &first_row, commas_separate: false };
        let declared = first_row.text(Column::Coordinates).value().unwrap_or_default().to_owned();
        let declared_axes = declared::read(&declared)
            .map_err(|cause| text.file_error(format!("in column \"botscope_coordinates\", {cause}")))?;
        let unknown: Vec<_> = columns.unknown().take(16).map(|name| format!("{name:?}")).collect();
        if !unknown.is_empty() {
            text.warn(format!("unknown columns are left out: {}", unknown.join(", ")));
        }
        if options.tick_hz.is_none() && !columns.has(Column::Time) {
            return Err(
                text.file_error("it has frames and no times, so give the frames in a second with --tick-hz")
            );
        }
        let mut axes = measures::settle(&mut columns, options.axes, declared_axes)
            .map_err(|cause| text.file_error(cause))?;
        let mut sheet = Self {
            filled: vec![false; columns.record.len()],
            columns,
            splitter,
            ids: Ids::default(),
            clock: Clock::default(),
            declared,
            waiting: VecDeque::new(),
            fault: None,
            roster: Roster::default(),
            gathered: HashMap::new(),
            tick_hz: 0.0,
            origin: 0.0,
            next_frame: 0,
            line: 0,
        };
        sheet.read_ahead(text, options, options.tick_hz.is_none() || axes.lacks_scale())?;

        let guess = || rate::guess(sheet.waiting.iter().take(GUESSING_ROWS).map(|row| (row.bot, row.stamp)));
        let unknown_rate =
            || text.file_error("it has too few rows to show its rate, so give that with --tick-hz");
        sheet.tick_hz = options.tick_hz.or_else(guess).ok_or_else(unknown_rate)?;
        // A clock that starts before zero, or counts from 1970, would give useless frame numbers.
        sheet.origin = sheet
            .waiting
            .front()
            .and_then(|row| row.stamp.time)
            .filter(|it| !(0.0..1e6).contains(it))
            .unwrap_or(0.0);
        if !options.is_followed {
            sheet.roster.foresee(sheet.waiting.iter().map(|row| (row.bot, row.stamp.seconds(sheet.tick_hz))));
        }
        if axes.lacks_scale() {
            guess_scale(&mut axes, None, None, &sheet.first_steps(), text);
        }
        let header = Header::new(sheet.tick_hz);
        Ok((sheet, header, axes))
    }

    fn first_steps(&self) -> Vec<Step> {
        let (mut latest, mut steps) = (HashMap::new(), Vec::new());
        for row in self.waiting.iter().take(GUESSING_ROWS) {
            let Some(pos) = row.pos.map(glam::Vec3::from) else { continue };
            let time = row.stamp.seconds(self.tick_hz);
            if let Some((from, then)) = latest.insert(row.bot, (pos, time)) {
                steps.push(Step { length: pos.distance(from).into(), seconds: time - then });
            }
        }
        steps
    }

    /// Reads and sorts a whole file, which may be in order of bot. A followed one is used as it comes.
    fn read_ahead(&mut self, text: &mut Text, options: &Options, has_to_guess: bool) -> Result<(), Error> {
        let foretaste = if has_to_guess { FORETASTE_ROWS } else { 1 };
        let mut bytes = 0;
        loop {
            let spans_time =
                self.waiting.len() > 1 && self.waiting[0].stamp != self.waiting[self.waiting.len() - 1].stamp;
            if options.is_followed && self.waiting.len() >= foretaste && spans_time {
                return Ok(());
            }
            let row = match self.read_row(text) {
                Ok(Some(row)) => row,
                Ok(None) => break,
                Err(fault) if options.is_followed && spans_time => {
                    self.fault = Some(fault);
                    return Ok(());
                }
                Err(fault) => return Err(fault),
            };
            bytes += row.text.len() + size_of::<Waiting>();
            if bytes > limits::SORTED_CSV_BYTES {
                return Err(
                    text.error("the file is too large to sort; put it in order of time and pipe it in")
                );
            }
            self.waiting.push_back(row);
        }
        // `export` writes every column, so one that is empty throughout was never recorded.
        self.columns.forget(|index| !self.filled[index]);
        let key = |row: &Waiting| (row.stamp.frame, row.stamp.time.filter(|_| row.stamp.frame.is_none()));
        self.waiting.make_contiguous().sort_by(|a, b| key(a).partial_cmp(&key(b)).expect("times are finite"));
        Ok(())
    }

    fn read_row(&mut self, text: &mut Text) -> Result<Option<Waiting>, Error> {
        while let Some(mut whole) = text.next_filled(limits::LINE_BYTES)? {
            let line = text.number;
            let record = loop {
                if let Some(record) = self.splitter.split(&whole) {
                    break Some(record);
                }
                // A quoted cell may hold line ends, though not many.
                match text.next(limits::LINE_BYTES)? {
                    Some(more) if whole.len() + more.len() > limits::LINE_BYTES => {
                        let most = limits::LINE_BYTES >> 20;
                        return Err(text.error_at(
                            line,
                            format!("a quote is not closed within the limit of {most} MiB"),
                        ));
                    }
                    Some(more) if text.number - line < 100 => whole = whole + "\n" + &more,
                    None if text.number == line => break None,
                    _ => return Err(text.error_at(line, "a quote is opened and never closed")),
                }
            };
            let is_torn =
                |record: &csv::StringRecord| text.is_unended && record.len() < self.columns.record.len();
            let Some(record) = record.filter(|record| !is_torn(record)) else {
                text.warn_torn();
                break;
            };
            let is_blank = record.iter().all(|cell| cell.trim().is_empty());
            let is_comment = whole.starts_with(header::COMMENT_MARKS)
                && (record.len() < self.columns.record.len() || self.splitter.delimiter == b' ');
            if is_blank || is_comment || record == self.columns.record {
                continue;
            }
            if record.iter().skip(self.columns.record.len()).any(|cell| !cell.trim().is_empty()) {
                let (cells, columns) = (record.len(), self.columns.record.len());
                return Err(
                    text.error_at(line, format!("it has {cells} cells, and the header has {columns}"))
                );
            }
            let row = Row {
                columns: &self.columns,
                record: &record,
                commas_separate: self.splitter.delimiter == b',',
            };
            let declared = row.text(Column::Coordinates).value().unwrap_or_default();
            if declared != self.declared {
                if text.is_unended && self.declared.starts_with(declared) {
                    text.warn_torn();
                    break;
                }
                let cause =
                    format!("its coordinates are {declared:?}, and the first row's are {:?}", self.declared);
                return Err(text.error_at(line, cause));
            }
            match row.stamp().and_then(|stamp| Ok((stamp, row.update(&mut self.ids)?))) {
                Ok((mut stamp, bot)) => {
                    if let Some((time, cell)) = stamp.time.as_mut().zip(row.text(Column::Time).value()) {
                        let shown = *time;
                        *time = self.clock.unwind(cell, shown, bot.id);
                        if shown != *time {
                            text.warn_once("has a time that is taken to be across midnight, or for MM:SS across the hour");
                        }
                    }
                    if bot.pos.is_none() && !row.text(Column::X).is_empty() {
                        text.warn_once("has no position, so its bot is taken as not sampled; null says that the game's position is invalid");
                    }
                    for (is_filled, cell) in self.filled.iter_mut().zip(&record) {
                        *is_filled |= !cell.trim().is_empty();
                    }
                    return Ok(Some(Waiting { stamp, bot: bot.id, pos: bot.pos, line, text: whole.into() }));
                }
                Err(_) if text.is_unended && record.iter().next_back().is_some_and(cells::is_cut_short) => {
                    text.warn_torn()
                }
                Err(cause) => return Err(text.error_at(line, cause)),
            }
        }
        Ok(None)
    }

    pub fn next(&mut self, text: &mut Text) -> Result<Option<Update>, Error> {
        let Some(mut update) = self.gather_frame(text)? else { return Ok(None) };
        let time = Stamp { frame: Some(update.frame.0), time: update.time }.seconds(self.tick_hz);
        self.roster.dismiss(&mut update, time);
        Ok(Some(update))
    }

    fn gather_frame(&mut self, text: &mut Text) -> Result<Option<Update>, Error> {
        let (mut update, mut bytes): (Option<Update>, _) = (None, 0);
        self.gathered.clear();
        loop {
            let waiting = match self.next_row(text) {
                Ok(Some(waiting)) => waiting,
                Ok(None) => return Ok(update),
                Err(fault) if update.is_some() => {
                    self.fault = Some(fault);
                    return Ok(update);
                }
                Err(fault) => return Err(fault),
            };
            let Stamp { frame, time } = waiting.stamp;
            let number = frame
                .unwrap_or_else(|| ((time.unwrap_or_default() - self.origin) * self.tick_hz).round() as u64);
            let update = match &mut update {
                None => {
                    // Uneven steps can round two ticks to one number.
                    let mut first =
                        Update::new(if frame.is_some() { number } else { number.max(self.next_frame) });
                    (first.time, self.next_frame, self.line) =
                        (time, first.frame.0.saturating_add(1), waiting.line);
                    update.insert(first)
                }
                Some(open) if self.belongs(&waiting, number, open) => open,
                Some(_) => {
                    self.waiting.push_front(waiting);
                    return Ok(update);
                }
            };
            bytes += waiting.text.len();
            if bytes > limits::FRAME_ROW_BYTES {
                let most = limits::FRAME_ROW_BYTES >> 20;
                return Err(
                    text.error_at(waiting.line, format!("its frame's rows are over the limit of {most} MiB"))
                );
            }
            self.add(&waiting, update).map_err(|cause| text.error_at(waiting.line, cause))?;
        }
    }

    fn next_row(&mut self, text: &mut Text) -> Result<Option<Waiting>, Error> {
        match self.waiting.pop_front() {
            None => self.fault.take().map_or_else(|| self.read_row(text), Err),
            row => Ok(row),
        }
    }

    fn belongs(&self, row: &Waiting, number: u64, open: &Update) -> bool {
        match row.stamp.frame {
            Some(frame) => frame == open.frame.0,
            None => {
                row.stamp.time == open.time
                    || (number == open.frame.0 && !self.gathered.contains_key(&row.bot))
            }
        }
    }

    fn add(&mut self, waiting: &Waiting, update: &mut Update) -> Result<(), String> {
        let record = self.splitter.split(&waiting.text).unwrap_or_default();
        let row =
            Row { columns: &self.columns, record: &record, commas_separate: self.splitter.delimiter == b',' };
        let mut bot = row.update(&mut self.ids)?;
        let joins = self.roster.attend(&mut bot, waiting.stamp.seconds(self.tick_hz));
        match self.gathered.get(&bot.id).map(|&index| &update.bots[index]) {
            // Compared as text, since NaN differs from itself.
            Some(twin) if format!("{twin:?}") == format!("{bot:?}") => return Ok(()),
            Some(_) => {
                return Err(format!(
                    "this bot has another row, with other values, for frame {}",
                    update.frame
                ));
            }
            None if update.bots.len() > 2 * botscope_trace::limits::BOTS => {
                return Err(botscope_trace::Error::TooManyBots.to_string());
            }
            None => {}
        }
        if joins {
            let mut info = BotInfo::new(bot.id, &with_plain_spaces(row.name(bot.id)));
            info.team = row.owned(Column::Team).get().cloned();
            info.height = row.number(Column::BotHeight)?.value();
            update.joined.push(info);
        }
        update.phase = row.owned(Column::Phase);
        self.gathered.insert(bot.id, update.bots.len());
        update.bots.push(bot);
        Ok(())
    }
}
