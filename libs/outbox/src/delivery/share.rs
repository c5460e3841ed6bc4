//! Divides one relay's calls and memory among its destinations, so that any number of them can
//! hang and leave the others their part.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The calls to webhooks that are divided evenly. Each webhook may always make one.
const DIVIDED_CALLS: usize = 256;
/// A webhook that is answering may go past its part while fewer calls than this are under way.
const CALLS: usize = 512;
const BYTES: usize = 64 * 1024 * 1024;

#[derive(Default)]
pub(super) struct Shares {
    destinations: AtomicUsize,
    calls: AtomicUsize,
}

impl Shares {
    pub fn divide_among(&self, destinations: usize) {
        self.destinations.store(destinations, Relaxed);
    }

    fn part_of(&self, whole: usize) -> usize {
        (whole / self.destinations.load(Relaxed).max(1)).max(1)
    }

    /// The payloads that one destination may have in memory.
    pub fn bytes(&self) -> usize {
        self.part_of(BYTES)
    }

    /// How many more calls a webhook may start, which has `under_way` already. It borrows only half
    /// of what is free, so that the next one finds some too.
    pub fn room(&self, under_way: usize, is_accepting: bool) -> usize {
        let free = CALLS.saturating_sub(self.calls.load(Relaxed));
        let own = self.part_of(DIVIDED_CALLS).saturating_sub(under_way);
        own.max(if is_accepting { free / 2 } else { 0 })
    }

    /// Changes the calls that one webhook has under way, from those in `counted`.
    pub fn update(&self, counted: &mut usize, calls: usize) {
        self.calls.fetch_add(calls.wrapping_sub(*counted), Relaxed);
        *counted = calls;
    }
}
