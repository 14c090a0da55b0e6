//! A configuration as data: rule families with their limits, in simplest-first order.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{Arc, OnceLock};

use crate::deadline::Deadline;
use crate::state::State;
use crate::step::Step;

/// No chain is longer than this.
pub const MAX_LENGTH: u8 = 36;

/// What a rule is asked.
pub struct Query<'q> {
    /// The state to look in.
    pub state: &'q State<'q>,
    /// The level being tried: one of those that the rule was added for.
    pub level: u8,
    /// Whether the puzzle may be assumed to have one solution.
    pub unique: bool,
    /// A slow rule returns early once this has passed.
    pub deadline: Deadline,
}

/// Receives steps. `Break` means that the step is taken and no more are wanted.
pub type Offer<'o> = dyn FnMut(Step) -> ControlFlow<()> + 'o;

/// A rule that the core does not know. An instance lives for one run on one puzzle, in which
/// candidates only ever disappear, so it may remember what it has examined.
pub trait Rule {
    /// Offers, in a fixed order, the steps that change the state, until `offer` breaks.
    ///
    /// Above level 1 their length is `query.level`.
    fn find(&mut self, query: &Query, offer: &mut Offer) -> ControlFlow<()>;
}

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

/// The four kinds of chain that keep all they have derived.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// Each step hangs on the one before.
    Whip,
    /// A whip that may derive g-candidates.
    GWhip,
    /// A step may hang on any earlier one.
    Braid,
    /// A braid that may derive g-candidates.
    GBraid,
}

impl Form {
    pub(crate) fn is_braid(self) -> bool {
        matches!(self, Self::Braid | Self::GBraid)
    }

    pub(crate) fn has_groups(self) -> bool {
        matches!(self, Self::GWhip | Self::GBraid)
    }

    /// Whether `other` is this form or a special case of it.
    pub(crate) fn includes(self, other: Self) -> bool {
        other.is_braid() <= self.is_braid() && other.has_groups() <= self.has_groups()
    }

    fn with_special_cases(self) -> impl Iterator<Item = Self> {
        [Self::Whip, Self::GWhip, Self::Braid, Self::GBraid]
            .into_iter()
            .filter(move |&form| self.includes(form))
    }
}

/// A pattern that counts in the length of the forcing whips on its relations.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ForcingPattern {
    /// What the names of those rules begin with.
    pub name: &'static str,
    /// The name of its relations.
    pub relation: &'static str,
    /// What it counts.
    pub size: u8,
}

/// A generic rule for every length. `typed` chains keep to one type of variable; `k` is a number of branches
/// or guardians.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Naked and hidden subsets and fish.
    Subsets,
    BivalueChains {
        typed: bool,
    },
    GBivalueChains,
    ZChains {
        typed: bool,
    },
    TWhips {
        typed: bool,
    },
    TypedWhips,
    Oddagons,
    /// Whips, g-whips, braids or g-braids.
    Chains(Form),
    /// Forcing chains on the candidates of a variable.
    Forcing {
        form: Form,
        k: u8,
    },
    /// Chains that end on a relation.
    OrContrad {
        form: Form,
        k: u8,
    },
    /// Chains that pass through a relation.
    OrChains {
        form: Form,
        k: u8,
    },
    /// Forcing chains on the guardians of a relation.
    OrForcing {
        form: Form,
        k: u8,
    },
    /// Forcing whips on two guardians, in whose length the relation counts as the size of its pattern.
    PatternForcing(&'static ForcingPattern),
    /// Splitting of relations by even c-chains.
    Splitting,
}

impl Family {
    /// The narrowest form that has its chains.
    pub(crate) fn form(self) -> Form {
        match self {
            Self::Chains(form)
            | Self::Forcing { form, .. }
            | Self::OrContrad { form, .. }
            | Self::OrChains { form, .. }
            | Self::OrForcing { form, .. } => form,
            Self::GBivalueChains => Form::GWhip,
            _ => Form::Whip,
        }
    }

    pub(crate) fn is_typed(self) -> bool {
        matches!(
            self,
            Self::BivalueChains { typed: true }
                | Self::ZChains { typed: true }
                | Self::TWhips { typed: true }
                | Self::TypedWhips
        )
    }

    /// Whether its chains have a target, but may not use all that they have derived.
    pub(crate) fn is_restricted(self) -> bool {
        matches!(
            self,
            Self::BivalueChains { .. }
                | Self::GBivalueChains
                | Self::ZChains { .. }
                | Self::TWhips { .. }
                | Self::Oddagons
        )
    }

    /// Whether its chains start by supposing the candidate that they eliminate.
    pub(crate) fn has_target(self) -> bool {
        self.is_restricted()
            || matches!(
                self,
                Self::TypedWhips | Self::Chains(_) | Self::OrContrad { .. } | Self::OrChains { .. }
            )
    }

    pub(crate) fn uses_relations(self) -> bool {
        matches!(
            self,
            Self::OrContrad { .. }
                | Self::OrChains { .. }
                | Self::OrForcing { .. }
                | Self::PatternForcing(_)
                | Self::Splitting
        )
    }

    /// The families that come with this one, up to the same length.
    fn implied(self) -> Vec<Self> {
        let forms =
            |form: Form, make: &dyn Fn(Form) -> Self| form.with_special_cases().map(make).collect::<Vec<_>>();
        let smaller = |form: Form, k: u8, make: &dyn Fn(Form, u8) -> Self| {
            (2..=k).flat_map(|k| forms(form, &|form| make(form, k))).collect::<Vec<_>>()
        };
        match self {
            Self::ZChains { typed } => vec![Self::BivalueChains { typed }],
            Self::GBivalueChains => vec![Self::BivalueChains { typed: false }],
            Self::Chains(form) => forms(form, &Self::Chains),
            Self::Forcing { form, k } => {
                [smaller(form, k, &|form, k| Self::Forcing { form, k }), vec![Self::Chains(form)]].concat()
            }
            Self::OrContrad { form, k } => smaller(form, k, &|form, k| Self::OrContrad { form, k }),
            Self::OrChains { form, k } => {
                [smaller(form, k, &|form, k| Self::OrChains { form, k }), vec![Self::OrContrad { form, k }]]
                    .concat()
            }
            Self::OrForcing { form, k } => smaller(form, k, &|form, k| Self::OrForcing { form, k }),
            _ => Vec::new(),
        }
    }

    /// The family's priority within one level, lowest first; `None` if it has no rule of that length.
    fn rank(self, length: u8) -> Option<Rank> {
        let or_rank = |form: Form, k: u8, order: u8| match form {
            Form::Whip => (21, k, order),
            Form::GWhip => (31, k, order),
            Form::Braid => (42, k, order),
            Form::GBraid => (43, k, order),
        };
        let (shortest, rank) = match self {
            Self::Chains(Form::Whip) if length == 1 => (1, (1, 0, 0)),
            Self::OrContrad { form: Form::Whip, k } if length == 1 => (1, (21, k, 0)),
            Self::Subsets if length <= 4 => (2, (2, 0, 0)),
            Self::BivalueChains { typed } => (2, (10, 0, u8::from(!typed))),
            Self::ZChains { typed } => (2, (11, 0, u8::from(!typed))),
            Self::Oddagons if length % 2 == 1 => (3, (12, 0, 0)),
            Self::TWhips { typed } => (2, (if typed { 13 } else { 15 }, 0, 0)),
            Self::TypedWhips => (2, (14, 0, 0)),
            Self::Chains(Form::Whip) => (2, (16, 0, 0)),
            Self::GBivalueChains => (2, (17, 0, 0)),
            Self::Splitting if length.is_multiple_of(2) => (2, (20, 0, 0)),
            Self::OrForcing { form, k } => (2, or_rank(form, k, 0)),
            Self::OrContrad { form, k } => (2, or_rank(form, k, 1)),
            Self::OrChains { form, k } => (2, or_rank(form, k, 2)),
            Self::PatternForcing(pattern) => (pattern.size + 1, (22, 0, 0)),
            Self::Forcing { form: Form::Whip, k } => (3, (23, k, 0)),
            Self::Chains(Form::GWhip) => (2, (30, 0, 0)),
            Self::Chains(form) => (3, (40, 0, form as u8)),
            Self::Forcing { form, k } => (if form == Form::Braid { 4 } else { 3 }, (50, form as u8, k)),
            Self::Subsets | Self::Oddagons | Self::Splitting => return None,
        };
        (length >= shortest).then_some(rank)
    }
}

type Rank = (u8, u8, u8);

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

/// A generic family, or an added rule by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Family(Family),
    Added(usize),
}

/// One rule at one level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) level: u8,
    rank: Rank,
    pub(crate) source: Source,
}

/// The rules that may be used, besides singles.
#[derive(Clone, Default)]
pub struct Strategy {
    /// Sorted: simplest first.
    pub(crate) entries: Vec<Entry>,
    pub(crate) added: Vec<MakeRule>,
    caps: Vec<(Family, u8)>,
    schedule: OnceLock<Vec<Vec<Entry>>>,
}

impl Strategy {
    /// Singles only.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn schedule(&self) -> &[Vec<Entry>] {
        self.schedule.get_or_init(|| crate::driver::schedule(self))
    }

    fn insert(&mut self, entry: Entry) {
        self.schedule.take();
        let at = self.entries.partition_point(|known| (known.level, known.rank) <= (entry.level, entry.rank));
        self.entries.insert(at, entry);
    }

    /// The greatest length for which a family is on; 0 if it is off.
    pub fn cap(&self, family: Family) -> u8 {
        self.caps.iter().find(|(known, _)| *known == family).map_or(0, |&(_, cap)| cap)
    }

    /// Turns a family on up to length `cap`, with the families that it implies and whips[1].
    pub fn enable(&mut self, family: Family, cap: u8) -> &mut Self {
        let (before, cap) = (self.cap(family), cap.min(MAX_LENGTH));
        if cap <= before {
            return self;
        }
        self.caps.retain(|(known, _)| *known != family);
        self.caps.push((family, cap));
        for level in before + 1..=cap {
            if let Some(rank) = family.rank(level) {
                self.insert(Entry { level, rank, source: Source::Family(family) });
            }
        }
        if let Family::OrForcing { k, .. } = family {
            self.enable(Family::OrContrad { form: Form::Whip, k }, 1);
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
        levels.for_each(|level| self.insert(Entry { level, rank: place.rank(), source }));
        self
    }

    /// The same strategy without its generic families.
    pub fn added_only(&self) -> Self {
        let mut added = self.clone();
        added.entries.retain(|entry| matches!(entry.source, Source::Added(_)));
        added.caps.clear();
        added.schedule.take();
        added
    }

    /// Drops every rule above `max_length`, and tells whether there was one.
    pub fn limit(&mut self, max_length: u8) -> bool {
        let before = self.entries.len();
        self.schedule.take();
        self.entries.retain(|entry| entry.level <= max_length);
        self.caps.iter_mut().for_each(|(_, cap)| *cap = max_length.min(*cap));
        self.entries.len() < before
    }
}
