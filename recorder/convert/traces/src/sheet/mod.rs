//! Reading CSV: a row for each bot in each frame.

pub(crate) mod cells;
mod columns;
mod header;
mod rate;
mod row;
mod split;

use std::collections::{HashSet, VecDeque};

use botscope_trace::{BotId, BotInfo, Header, Update};
use columns::{Column, Columns};
use row::{Row, Stamp};
use split::Splitter;

use crate::{Axes, Error, Options, ids::Ids, limits, text::Text};

/// Rows of a followed file that are waited for, to learn the tick rate.
const FORETASTE_ROWS: usize = 64;

pub(crate) struct Sheet {
    columns: Columns,
    splitter: Splitter,
    ids: Ids,
    /// Rows that have been read and not used, in order of time.
    waiting: VecDeque<Waiting>,
    /// What stopped a followed file. It is reported once the rows before it have been used.
    fault: Option<Error>,
    /// By index, the columns in which some row has had a value.
    filled: Vec<bool>,
    introduced: HashSet<BotId>,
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
    line: u64,
    text: Box<str>,
}

impl Sheet {
    pub fn open(
        text: &mut Text,
        first_line: String,
        options: &Options,
    ) -> Result<(Self, Header, Axes), Error> {
        let (columns, splitter) = header::find(text, first_line)?;
        let unknown: Vec<_> = columns.unknown().take(16).map(|name| format!("{name:?}")).collect();
        if !unknown.is_empty() {
            text.warn(format!("unknown columns are left out: {}", unknown.join(", ")));
        }
        if options.tick_hz.is_none() && !columns.has(Column::Time) {
            return Err(
                text.file_error("it has frames and no times, so give the frames in a second with --tick-hz")
            );
        }
        let units_per_metre = columns.get(Column::X).and_then(|heading| match heading.unit.as_str() {
            "cm" => Some(100.0),
            "mm" => Some(1000.0),
            _ => None,
        });
        let mut sheet = Self {
            filled: vec![false; columns.record.len()],
            columns,
            splitter,
            ids: Ids::default(),
            waiting: VecDeque::new(),
            fault: None,
            introduced: HashSet::new(),
            tick_hz: 0.0,
            origin: 0.0,
            next_frame: 0,
            line: 0,
        };
        sheet.read_ahead(text, options)?;

        let guess = || rate::guess(sheet.waiting.iter().take(100_000).map(|row| (row.bot, row.stamp)));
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
        let header = Header::new(sheet.tick_hz);
        Ok((sheet, header, Axes { units_per_metre, ..Axes::default() }))
    }

    /// Reads and sorts a whole file, which may be in order of bot. A followed one is used as it comes.
    fn read_ahead(&mut self, text: &mut Text, options: &Options) -> Result<(), Error> {
        let foretaste = if options.tick_hz.is_some() { 1 } else { FORETASTE_ROWS };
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
            if is_blank
                || record == self.columns.record
                || (whole.starts_with('#') && record.len() < self.columns.record.len())
            {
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
            match row.stamp().and_then(|stamp| Ok((stamp, row.update(&mut self.ids)?.id))) {
                Ok((stamp, bot)) => {
                    for (is_filled, cell) in self.filled.iter_mut().zip(&record) {
                        *is_filled |= !cell.trim().is_empty();
                    }
                    return Ok(Some(Waiting { stamp, bot, line, text: whole.into() }));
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
        let mut update: Option<Update> = None;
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
                Some(open) if Self::belongs(&waiting, number, open) => open,
                Some(_) => {
                    self.waiting.push_front(waiting);
                    return Ok(update);
                }
            };
            self.add(&waiting, update).map_err(|cause| text.error_at(waiting.line, cause))?;
        }
    }

    fn next_row(&mut self, text: &mut Text) -> Result<Option<Waiting>, Error> {
        match self.waiting.pop_front() {
            None => self.fault.take().map_or_else(|| self.read_row(text), Err),
            row => Ok(row),
        }
    }

    fn belongs(row: &Waiting, number: u64, open: &Update) -> bool {
        match row.stamp.frame {
            Some(frame) => frame == open.frame.0,
            None => {
                row.stamp.time == open.time
                    || (number == open.frame.0 && open.bots.iter().all(|bot| bot.id != row.bot))
            }
        }
    }

    fn add(&mut self, waiting: &Waiting, update: &mut Update) -> Result<(), String> {
        let record = self.splitter.split(&waiting.text).unwrap_or_default();
        let row =
            Row { columns: &self.columns, record: &record, commas_separate: self.splitter.delimiter == b',' };
        let bot = row.update(&mut self.ids)?;
        match update.bots.iter().find(|other| other.id == bot.id) {
            // Compared as text, since NaN differs from itself.
            Some(twin) if format!("{twin:?}") == format!("{bot:?}") => return Ok(()),
            Some(_) => {
                return Err(format!(
                    "this bot has another row, with other values, for frame {}",
                    update.frame
                ));
            }
            None if update.bots.len() > botscope_trace::limits::BOTS => {
                return Err(botscope_trace::Error::TooManyBots.to_string());
            }
            None => {}
        }
        if self.introduced.insert(bot.id) {
            let name = row.text(Column::Name).value().or(row.text(Column::Id).value()).unwrap_or_default();
            let mut info = BotInfo::new(bot.id, if name.parse::<f64>().is_ok() { "" } else { name });
            info.team = row.owned(Column::Team).get().cloned();
            update.joined.push(info);
        }
        update.phase = row.owned(Column::Phase);
        update.bots.push(bot);
        Ok(())
    }
}
