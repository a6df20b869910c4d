//! Fills the clear cells with rectangles, the largest first.

use std::cmp::Reverse;

use super::cells::{Cells, EAST, NONE, NORTH, SOUTH, WEST};

#[derive(Clone, Copy)]
struct Candidate {
    south_west: u32,
    width: u32,
    depth: u32,
}

impl Candidate {
    fn area(&self) -> u32 {
        self.width * self.depth
    }
}

struct Filler<'a> {
    cells: &'a Cells,
    taken: Vec<bool>,
    /// For each cell, the free cells in a line northwards from it; then how far that line stays
    /// joined to the one west of it.
    depths: Vec<[u32; 2]>,
}

/// Calls `found` with each rectangle's cells, in rows from north to south, and its width.
pub(super) fn fill(cells: &Cells, mut found: impl FnMut(&[u32], usize)) {
    let mut filler =
        Filler { cells, taken: vec![false; cells.all.len()], depths: vec![[0; 2]; cells.all.len()] };
    let (mut free, mut members) = (cells.clear.clone(), Vec::new());
    while !free.is_empty() {
        let mut candidates = filler.maximal_rectangles(&free);
        candidates.sort_unstable_by_key(|candidate| {
            (Reverse(candidate.area()), candidate.south_west, candidate.width)
        });
        // What is left of a spoilt rectangle may beat the smaller ones, so they wait for the next round.
        let mut largest_spoilt = 0;
        for candidate in candidates {
            if candidate.area() * 2 <= largest_spoilt {
                break;
            } else if filler.is_unspoilt(candidate) {
                filler.take(candidate, &mut members);
                found(&members, candidate.width as usize);
            } else {
                largest_spoilt = largest_spoilt.max(candidate.area());
            }
        }
        free.retain(|&cell| !filler.taken[cell as usize]);
    }
}

impl Filler<'_> {
    #[inline]
    fn free_next(&self, cell: u32, heading: usize) -> u32 {
        let next = self.cells.next(cell, heading);
        if self.taken.get(next as usize) == Some(&false) { next } else { NONE }
    }

    /// Every free rectangle that cannot grow: the largest rectangles under a histogram, row by row.
    fn maximal_rectangles(&mut self, free: &[u32]) -> Vec<Candidate> {
        let mut row_starts = Vec::new();
        for &cell in free {
            let (north, west) = (self.free_next(cell, NORTH), self.free_next(cell, WEST));
            let [line, joined] = self.depths.get(north as usize).copied().unwrap_or_default();
            let is_joined = self.free_next(north, WEST) == self.free_next(west, NORTH)
                && self.free_next(north, WEST) != NONE;
            self.depths[cell as usize] = [line + 1, if is_joined { joined + 1 } else { 1 }];
            if west == NONE {
                row_starts.push(cell);
            }
        }

        let mut candidates = Vec::new();
        // Rectangles still growing eastwards, each with the x at which it starts.
        let mut growing: Vec<(u32, Candidate)> = Vec::new();
        for start in row_starts {
            // One that starts at or after this x could also grow southwards, so a later row has a larger one.
            let mut open_southwards = 0;
            let (mut cell, mut x) = (start, 0);
            loop {
                let [line, joined] = self.depths.get(cell as usize).copied().unwrap_or_default();
                for depth in [joined, line] {
                    let mut begins = (x, cell);
                    while let Some((from, ended)) = growing.pop_if(|(_, open)| open.depth > depth) {
                        if from < open_southwards && from < x {
                            candidates.push(Candidate { width: x - from, ..ended });
                        }
                        begins = (from, ended.south_west);
                    }
                    if depth > growing.last().map_or(0, |(_, open)| open.depth) {
                        growing.push((begins.0, Candidate { south_west: begins.1, width: 0, depth }));
                    }
                }
                if cell == NONE {
                    break;
                }
                x += 1;
                match self.depths.get(self.free_next(cell, SOUTH) as usize) {
                    None => open_southwards = x,
                    Some([_, 1]) => open_southwards = open_southwards.max(x - 1),
                    Some(_) => {}
                }
                cell = self.free_next(cell, EAST);
            }
        }
        candidates
    }

    /// Only larger rectangles were taken since this one was found, so any overlap reaches its rim.
    fn is_unspoilt(&self, candidate: Candidate) -> bool {
        let (across, along) = (candidate.width - 1, candidate.depth - 1);
        let side = |cell, (heading, length)| {
            (0..length)
                .try_fold(cell, |cell, _| Some(self.free_next(cell, heading)).filter(|&next| next != NONE))
        };
        !self.taken[candidate.south_west as usize]
            && [(EAST, across), (NORTH, along), (WEST, across), (SOUTH, along)]
                .into_iter()
                .try_fold(candidate.south_west, side)
                .is_some()
    }

    fn take(&mut self, candidate: Candidate, members: &mut Vec<u32>) {
        members.clear();
        let mut row = (1..candidate.depth).fold(candidate.south_west, |cell, _| self.cells.next(cell, NORTH));
        for _ in 0..candidate.depth {
            let mut cell = row;
            for _ in 0..candidate.width {
                self.taken[cell as usize] = true;
                members.push(cell);
                cell = self.cells.next(cell, EAST);
            }
            row = self.cells.next(row, SOUTH);
        }
    }
}
