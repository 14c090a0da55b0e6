//! Sets of small numbers, and lists of lists stored flat.

/// The positions of the set bits of a word of 8 to 128 bits, lowest first.
#[inline(always)]
pub fn ones<W>(word: W) -> Ones<W> {
    Ones(word)
}

/// See [`ones`].
#[derive(Clone, Copy)]
pub struct Ones<W>(W);

macro_rules! iterate_ones {
    ($($word:ty),*) => {$(
        impl Iterator for Ones<$word> {
            type Item = usize;

            #[inline(always)]
            fn next(&mut self) -> Option<usize> {
                (self.0 != 0).then(|| {
                    let position = self.0.trailing_zeros() as usize;
                    self.0 &= self.0 - 1;
                    position
                })
            }
        }
    )*};
}
iterate_ones!(u8, u16, u32, u64, u128);

/// A set of numbers below a bound that is fixed when the set is made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet {
    pub words: Vec<u64>,
}

impl BitSet {
    pub fn empty(bound: usize) -> Self {
        Self {
            words: vec![0; bound.div_ceil(64)],
        }
    }

    pub fn full(bound: usize) -> Self {
        let mut words = vec![u64::MAX; bound.div_ceil(64)];
        if let Some(last) = words.last_mut() {
            *last >>= (64 - bound % 64) % 64;
        }
        Self { words }
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.words[member / 64] >> (member % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.words[member / 64] |= 1 << (member % 64);
    }

    /// Inserts `first + n` for each bit n of `members`.
    #[inline(always)]
    pub fn insert_all(&mut self, first: usize, members: u32) {
        let bits = u128::from(members) << (first % 64);
        self.words[first / 64] |= bits as u64;
        if let Some(next) = self.words.get_mut(first / 64 + 1) {
            *next |= (bits >> 64) as u64;
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.words[member / 64] &= !(1 << (member % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// Whether `other` has all its members.
    pub fn is_subset(&self, other: &Self) -> bool {
        let pairs = self.words.iter().zip(&other.words);
        pairs.fold(0, |extra, (own, other)| extra | own & !other) == 0
    }

    /// How many members `other` has too.
    pub fn common_len(&self, other: &Self) -> usize {
        self.words
            .iter()
            .zip(&other.words)
            .map(|(a, b)| (a & b).count_ones() as usize)
            .sum()
    }

    /// The members that `other` has too, from `first` on and then round to it.
    pub fn common_from<'s>(
        &'s self,
        other: &'s Self,
        first: usize,
    ) -> impl Iterator<Item = usize> + 's {
        let (start, count, high) = (first / 64, self.words.len(), u64::MAX << (first % 64));
        let mut laps = (0..=count).take_while(move |_| count > 0);
        let (mut at, mut word) = (0, 0u64);
        std::iter::from_fn(move || {
            while word == 0 {
                let lap = laps.next()?;
                at = if start + lap < count {
                    start + lap
                } else {
                    start + lap - count
                };
                let part = if lap == 0 {
                    high
                } else if lap == count {
                    !high
                } else {
                    u64::MAX
                };
                word = self.words[at] & other.words[at] & part;
            }
            let member = at * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(member)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.words
            .iter()
            .enumerate()
            .flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
    }
}

/// Numbered lists in one allocation.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }
}

impl<T> Lists<T> {
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.add(list);
        self.close();
    }

    /// Adds to the list that the next `close` ends.
    pub fn add(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
    }

    /// Ends the list that `add` has filled.
    pub fn close(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    /// The items of all lists in turn.
    pub fn all(&self) -> &[T] {
        &self.items
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.items.clear();
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts `(list, item)` pairs into `count` lists, keeping their order.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 1];
        pairs.clone().for_each(|(list, _)| starts[list + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let mut items = vec![T::default(); starts[count] as usize];
        let mut next = starts.clone();
        pairs.for_each(|(list, item)| {
            items[next[list] as usize] = item;
            next[list] += 1;
        });
        Self { starts, items }
    }
}
