//! The counts that have been remembered, which all the threads of a search share.

use alloc::vec::Vec;

#[cfg(feature = "threads")]
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use num_bigint::BigUint;

use crate::memory::has_room;

/// The store is cut into segments by hash, each with its own lock and its own share of the memory.
/// With this many, threads seldom want the same one, and emptying a full one loses little.
const SEGMENTS: usize = 256;
/// The bytes of a record and its share of a table, taken to be the same on every machine.
const RECORD_BYTES: usize = 96;

/// What is left of a problem, with its hash.
#[derive(Clone, Copy)]
pub(super) struct Key<'k> {
    pub words: &'k [u32],
    pub hash: u64,
}

impl<'k> Key<'k> {
    /// Which records share a segment decides the steps taken, so the hash is the same everywhere.
    pub fn new(words: &'k [u32]) -> Self {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        // Four chains of multiplications run side by side.
        let (eights, rest) = words.as_chunks::<8>();
        let chains = eights.iter().fold([1, 2, 3, 4], |chains, eight| {
            let pair = |nth: usize| u64::from(eight[2 * nth]) | u64::from(eight[2 * nth + 1]) << 32;
            core::array::from_fn(|nth| mix(chains[nth], pair(nth)))
        });
        let mut hash = rest.iter().map(|&word| word.into()).fold(1, mix);
        if !eights.is_empty() {
            hash = chains.into_iter().fold(hash, mix);
        }
        Self { words, hash }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Record {
    /// Where its key starts. The first word of a key tells its kind, and so its length.
    key: u32,
    hash: u64,
    /// The effort that it would take to count again.
    pub worth: u32,
    pub count: BigUint,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Segment {
    table: HashTable<Record>,
    keys: Vec<u32>,
    /// The bytes that it may yet take, of its `capacity`.
    free: usize,
    capacity: usize,
    /// How often it has been emptied while the search depended on it.
    pub(super) overflows: u32,
}

impl Segment {
    pub(super) fn find(&self, key: Key) -> Option<&Record> {
        let same = |record: &Record| self.keys[record.key as usize..].starts_with(key.words);
        self.table.find(key.hash, same)
    }

    /// Adds a record, emptying the segment if it is full or is refused memory.
    /// `vital` if the search depends on the memo.
    pub(super) fn insert(&mut self, key: Key, worth: u32, count: BigUint, vital: bool) {
        // A count of one word needs no memory of its own.
        let long = usize::from(count.bits() > 64) * (32 + count.bits() as usize / 8);
        let bytes = RECORD_BYTES + size_of_val(key.words) + long;
        let refused = bytes <= self.free && !self.make_room(key);
        if bytes > self.free || refused {
            self.empty();
            self.overflows = self.overflows.saturating_add(vital.into());
        }
        if refused {
            return;
        }
        self.free = self.free.saturating_sub(bytes);
        let record = Record {
            key: self.keys.len() as u32,
            hash: key.hash,
            worth,
            count,
        };
        self.keys.extend_from_slice(key.words);
        self.table
            .insert_unique(key.hash, record, |record| record.hash);
    }

    /// Makes room for one more record, unless that would leave the rest of the search no memory.
    fn make_room(&mut self, key: Key) -> bool {
        let must_grow = self.table.len() == self.table.capacity()
            || self.keys.len() + key.words.len() > self.keys.capacity();
        // The segments grow at about the same time, so a quarter of the whole store is kept free.
        let spare = (self.capacity - self.free) * (SEGMENTS / 4);
        !must_grow
            || has_room(spare)
                && self.keys.try_reserve(key.words.len()).is_ok()
                && self.table.try_reserve(1, |record| record.hash).is_ok()
    }

    fn empty(&mut self) {
        self.table.clear();
        self.keys.clear();
        self.free = self.capacity;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    segments: Vec<Segment>,
    /// Whether the segments are ready for this search.
    is_ready: bool,
}

impl Store {
    /// Marks the records as stale. They are cleared only if the next search needs the store.
    pub fn forget(&mut self) {
        self.is_ready = false;
    }

    /// Gets ready to hold `capacity` bytes, unless it is ready.
    pub fn prepare(&mut self, capacity: usize) {
        if !core::mem::replace(&mut self.is_ready, true) {
            self.segments.resize_with(SEGMENTS, Segment::default);
            for segment in &mut self.segments {
                segment.capacity = (capacity / SEGMENTS).min(u32::MAX as usize);
                segment.overflows = 0;
                segment.empty();
            }
        }
    }

    /// The memory that the records of this search take.
    pub fn bytes(&self) -> usize {
        let used = self.segments.iter().map(|own| own.capacity - own.free);
        if self.is_ready { used.sum() } else { 0 }
    }

    /// The access of a thread that is on its own.
    pub fn own(&mut self) -> Access<'_> {
        let segments = self.segments.as_mut_slice();
        Access::Own(if self.is_ready { segments } else { &mut [] })
    }

    /// Puts the segments under lock for as long as `work` runs.
    #[cfg(feature = "threads")]
    pub fn share<T>(&mut self, work: impl FnOnce(&[Mutex<Segment>]) -> T) -> T {
        if !self.is_ready {
            return work(&[]);
        }
        let locked: Vec<_> = self.segments.drain(..).map(Mutex::new).collect();
        let done = work(&locked);
        let unlock =
            |segment: Mutex<_>| segment.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.segments.extend(locked.into_iter().map(unlock));
        done
    }
}

/// How one thread reaches the segments. A thread on its own takes no locks.
pub(crate) enum Access<'a> {
    Own(&'a mut [Segment]),
    #[cfg(feature = "threads")]
    Shared(&'a [Mutex<Segment>]),
}

impl Access<'_> {
    /// No store, for a search that must not use the memo, on any number of threads.
    pub fn none() -> Self {
        #[cfg(feature = "threads")]
        return Self::Shared(&[]);
        #[cfg(not(feature = "threads"))]
        Self::Own(&mut [])
    }

    /// Whether the store has been prepared.
    #[inline]
    pub fn is_ready(&self) -> bool {
        match self {
            Self::Own(segments) => !segments.is_empty(),
            #[cfg(feature = "threads")]
            Self::Shared(segments) => !segments.is_empty(),
        }
    }

    /// Calls `visit` on the segment where `key` belongs.
    pub(super) fn with<T>(&mut self, key: Key, visit: impl FnOnce(&mut Segment) -> T) -> T {
        // A table uses the highest and the lowest bits.
        let nth = (key.hash >> 40) as usize % SEGMENTS;
        match self {
            Self::Own(segments) => visit(&mut segments[nth]),
            #[cfg(feature = "threads")]
            Self::Shared(segments) => {
                visit(&mut segments[nth].lock().unwrap_or_else(PoisonError::into_inner))
            }
        }
    }
}
