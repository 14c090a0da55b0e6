//! A configuration as data: rule families with their limits, in simplest-first order.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use crate::rule::{MAX_LENGTH, Rule};
use crate::schedule::{Entry, Source, schedule};
use whiprate_model::{Family, Form, Rank, Rights};

/// Where an added rule stands among the rules of its level. Equals keep the order of adding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Before all others; at level 1, between singles and whips[1].
    First,
    /// After whips[1] at level 1, and after subsets at the other levels.
    AfterSubsets,
    /// After those, and before every chain.
    BeforeChains,
    /// After all others.
    Last,
}

impl Place {
    fn rank(self) -> Rank {
        match self {
            Self::First => (0, 0, 0),
            Self::AfterSubsets => (3, 0, 0),
            Self::BeforeChains => (4, 0, 0),
            Self::Last => (60, 0, 0),
        }
    }
}

pub(crate) type MakeRule = Arc<dyn Fn() -> Box<dyn Rule> + Send + Sync>;

/// The rules that may be used, besides singles.
#[derive(Clone, Default)]
pub struct Strategy {
    /// Sorted: simplest first.
    pub(crate) entries: Vec<Entry>,
    pub(crate) added: Vec<MakeRule>,
    caps: Vec<(Family, u8)>,
    /// How many orders of steps a rating tries; 0 is as 1.
    pub(crate) orders: u32,
    /// Set within [`Self::for_rights`].
    rights: Option<Rights>,
    schedule: OnceLock<Vec<Vec<Entry>>>,
}

impl Strategy {
    /// Singles only.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn schedule(&self) -> &[Vec<Entry>] {
        self.schedule.get_or_init(|| schedule(&self.entries))
    }

    /// Braids or else g-braids, if long enough ones would find all that this strategy does.
    pub(crate) fn widest_braids(&self) -> Option<Family> {
        let includes_all =
            |braids: &Family| self.caps.iter().all(|&(family, _)| braids.includes(family));
        let braids = [Form::Braid, Form::GBraid].map(Family::Chains).into_iter();
        braids.filter(|_| self.added.is_empty()).find(includes_all)
    }

    /// The braids of a level, if they include the schedule's other entries there. Where those all stall, no order
    /// of steps gets further at that level.
    pub(crate) fn braids_at(&self, level: u8) -> Option<Entry> {
        let entries = self.schedule().get(usize::from(level).checked_sub(1)?)?;
        let last = *entries.last()?;
        let is_widest = entries.iter().all(|&entry| last.includes(entry));
        (last.is_braids() && last.level == level && is_widest).then_some(last)
    }

    /// Confluent rules that find all that this strategy does up to level `most`, if any are known: braids or
    /// g-braids, and its subsets.
    pub(crate) fn confluent_above(&self, most: u8) -> Option<Self> {
        let mut own = self.clone();
        own.limit(most);
        let family = |entry: &Entry| match entry.source {
            Source::Family(family) => Some((family, entry.level)),
            Source::Added(_) => None,
        };
        let mut chains = own.entries.iter().map(family).collect::<Option<Vec<_>>>()?;
        chains.retain(|&(family, _)| family != Family::Subsets);
        let mut braids = [Form::Braid, Form::GBraid].map(Family::Chains).into_iter();
        let braids = braids.find(|braids| chains.iter().all(|c| braids.includes(c.0)))?;
        let mut wider = Self::new();
        wider.enable(braids, chains.last().map_or(0, |longest| longest.1));
        wider.enable(Family::Subsets, own.cap(Family::Subsets));
        Some(wider)
    }

    /// Makes a rating the least of so many orders of steps.
    pub fn try_orders(&mut self, count: u32) {
        self.orders = count;
    }

    /// Whether whips\[1\] are all that a rating tries after singles, until they stall.
    pub(crate) fn opens_plainly(&self) -> bool {
        let whips = Source::Family(Family::Chains(Form::Whip));
        let first = self.schedule().first().map(Vec::as_slice);
        matches!(first, Some([only]) if (only.source, only.level) == (whips, 1))
    }

    /// The entries of the first levels, as far as they are whips that are short enough to be all the braids.
    pub(crate) fn confluent_opening(&self) -> &[Entry] {
        let whips = Source::Family(Family::Chains(Form::Whip));
        let others = self.entries.iter().filter(|entry| entry.source != whips);
        let above = others.fold(3, |level, entry| level.min(entry.level));
        &self.entries[..self.entries.partition_point(|entry| entry.level < above)]
    }

    fn insert(&mut self, entry: Entry) {
        self.schedule.take();
        let at = self
            .entries
            .partition_point(|known| (known.level, known.rank) <= (entry.level, entry.rank));
        self.entries.insert(at, entry);
    }

    /// The greatest length for which a family is on; 0 if it is off.
    pub fn cap(&self, family: Family) -> u8 {
        self.caps
            .iter()
            .find(|(known, _)| *known == family)
            .map_or(0, |&(_, cap)| cap)
    }

    /// Each family that is on, with its greatest length.
    pub fn caps(&self) -> &[(Family, u8)] {
        &self.caps
    }

    /// Runs `change`. The families that it turns on use only relations that have one of `rights`, and the rules
    /// that it adds give all of them to their relations.
    pub fn for_rights(&mut self, rights: Rights, change: impl FnOnce(&mut Self)) {
        self.rights = Some(rights);
        change(self);
        self.rights = None;
    }

    /// Turns a family on up to length `cap`, with the families that it implies and whips[1].
    pub fn enable(&mut self, family: Family, cap: u8) -> &mut Self {
        let (before, cap) = (self.cap(family), cap.min(MAX_LENGTH));
        let is_bound = family.uses_relations() && !matches!(family, Family::PatternForcing(_));
        let rights = self.rights.filter(|_| is_bound).unwrap_or(Rights::MAX);
        let (source, mut is_new) = (Source::Family(family), cap > before);
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| entry.source == source && entry.level <= cap)
        {
            is_new |= rights & !entry.rights != 0;
            entry.rights |= rights;
        }
        if !is_new {
            return self;
        }
        self.schedule.take();
        self.caps.retain(|(known, _)| *known != family);
        self.caps.push((family, cap.max(before)));
        for level in before + 1..=cap {
            if let Some(rank) = family.rank(level) {
                self.insert(Entry {
                    level,
                    rank,
                    source,
                    rights,
                });
            }
        }
        if let Family::OrForcing { k, .. } = family {
            let form = Form::Whip;
            self.enable(Family::OrContrad { form, k }, 1);
        }
        for implied in family.implied() {
            self.enable(implied, cap);
        }
        self.enable(Family::Chains(Form::Whip), 1)
    }

    /// Adds a rule at each of `levels`, from 1 up. `make` is called once for each run that needs the rule.
    pub fn add<R: Rule + 'static>(
        &mut self,
        place: Place,
        levels: RangeInclusive<u8>,
        make: impl Fn() -> R + Send + Sync + 'static,
    ) -> &mut Self {
        let source = Source::Added(self.added.len());
        self.added.push(Arc::new(move || Box::new(make())));
        levels.for_each(|level| {
            self.insert(Entry {
                level,
                rank: place.rank(),
                source,
                rights: self.rights.unwrap_or(Rights::MAX),
            })
        });
        self
    }

    /// The same strategy without its generic families.
    pub fn added_only(&self) -> Self {
        let mut added = self.clone();
        added
            .entries
            .retain(|entry| matches!(entry.source, Source::Added(_)));
        added.caps.clear();
        added.schedule.take();
        added
    }

    /// The same strategy for a rating that gives up after `level`, and until then takes the same steps. If that
    /// stalls, the full rating is above `level`. `None` if no later rule is left, or if one of them may make a
    /// shorter step than its level, as only added rules and splitting do, or if other orders of steps may get further.
    pub fn until(&self, level: u8) -> Option<Self> {
        let count = self.entries.partition_point(|entry| entry.level <= level);
        let (early, late) = self.entries.split_at(count);
        let keeps_level = |entry: &Entry| matches!(entry.source, Source::Family(family) if family != Family::Splitting);
        let levels = early.chunk_by(|a, b| a.level == b.level).count();
        (self.orders <= 1 && !late.is_empty() && late.iter().all(keeps_level)).then(|| Self {
            schedule: self.schedule()[..levels].to_vec().into(),
            ..self.clone()
        })
    }

    /// Drops every rule above `max_length`, and tells whether there was one.
    pub fn limit(&mut self, max_length: u8) -> bool {
        let before = self.entries.len();
        self.schedule.take();
        self.entries.retain(|entry| entry.level <= max_length);
        self.caps
            .iter_mut()
            .for_each(|(_, cap)| *cap = max_length.min(*cap));
        self.entries.len() < before
    }
}
