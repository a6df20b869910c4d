use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use botscope_trace::{BotId, BotInfo};

use crate::limits;

/// Numbers for bots, or for props, that a game knows by text, such as `BP_Bot_C_3` or a GUID.
#[derive(Default)]
pub(crate) struct Ids {
    given: HashMap<String, BotId>,
    given_bytes: usize,
    taken: HashSet<BotId>,
    /// Bots that got a number, and that no header or frame has yet named.
    unnamed: Vec<BotInfo>,
    last_reserved: Vec<BotId>,
    next: i64,
    has_invented: bool,
}

impl Ids {
    /// An id that is a number keeps it, unless text has been given that number already.
    pub fn number_for(&mut self, id: &str) -> Result<BotId, String> {
        let id = &*with_plain_spaces(id);
        if let Some(&number) = self.given.get(id) {
            return Ok(number);
        }
        if self.given.len() >= limits::TEXT_IDS {
            return Err(format!("there are more than {} different ids", limits::TEXT_IDS));
        }
        self.given_bytes += id.len();
        if self.given_bytes > limits::TEXT_ID_BYTES {
            return Err(format!(
                "its ids together are over the limit of {} MiB",
                limits::TEXT_ID_BYTES >> 20
            ));
        }
        let own = id.parse().ok().map(BotId).filter(|own| own.to_string() == id && !self.taken.contains(own));
        let number = own.unwrap_or_else(|| {
            self.next =
                (self.next + 1..).find(|&free| !self.taken.contains(&BotId(free))).unwrap_or_default();
            self.unnamed.push(BotInfo::new(self.next, id));
            self.has_invented = true;
            BotId(self.next)
        });
        self.given.insert(id.to_owned(), number);
        self.taken.insert(number);
        Ok(number)
    }

    /// What [`number_for`](Self::number_for) would give, if that needs nothing new.
    pub fn known_text(&self, id: &str) -> Option<BotId> {
        self.given.get(id).copied()
    }

    /// The same. Until some text has been given a number, every number is its own.
    #[inline]
    pub fn known_number(&self, id: i64) -> Option<BotId> {
        if self.has_invented { self.known_text(&id.to_string()) } else { Some(BotId(id)) }
    }

    /// Keeps a number that the game uses from being given to text.
    pub fn reserve(&mut self, id: BotId) {
        if self.taken.len() < limits::TEXT_IDS && self.taken.insert(id) {
            self.given.insert(id.to_string(), id);
        }
    }

    /// The same for those of a frame, which most often are those of the frame before.
    pub fn reserve_all(&mut self, ids: impl Iterator<Item = BotId> + Clone) {
        if !ids.clone().eq(self.last_reserved.iter().copied()) {
            self.last_reserved = ids.clone().collect();
            ids.for_each(|id| self.reserve(id));
        }
    }

    /// How many the latest frame had.
    pub fn expected(&self) -> usize {
        self.last_reserved.len()
    }

    /// Names the newly numbered bots by their text, adding those that `roster` lacks.
    pub fn introduce(&mut self, roster: &mut Vec<BotInfo>) {
        let places: HashMap<BotId, usize> = roster.iter().map(|listed| listed.id).zip(0..).collect();
        for new in self.unnamed.drain(..) {
            match places.get(&new.id).map(|&place| &mut roster[place]) {
                Some(listed) if listed.name.is_empty() => listed.name = new.name,
                Some(_) => {}
                None => roster.push(new),
            }
        }
    }
}

/// Text that was pasted or typed has no-break and zero-width spaces, which look like what they are not.
pub(crate) fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let visible = text.replace(['\u{200b}', '\u{2060}', '\u{feff}'], "");
    visible.replace(char::is_whitespace, " ").trim().to_owned().into()
}
