//! Whole paths: against Sudoku Explainer's own, against the solution, and under limits.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whiprate_collect::generator::{Method, generate};
use whiprate_model::{Deadline, Host, Platform};
use whiprate_ser::{Effect, Hint, PathEnd, SerExplainer, SerOptions, SerRatings};
use whiprate_sudoku::solver::{Solutions, solve};

const UNIQUE: SerOptions = SerOptions {
    uniqueness: true,
    explain: true,
};

/// Puzzles that between them use techniques 1 to 29, with what Sudoku Explainer 1.2.1 gives: SER, EP and ED,
/// the number of steps, and the sum of the chains' complexities. They are from Denis Berthier's cbg
/// collections, Jim White's 18-clue collection and eleven's hardest.
#[rustfmt::skip]
const TRACED: [(&str, [u32; 3], usize, u32); 16] = [
    ("1..4...8.4.718...6.6...3....453.....63.......8......9...68..9...9.23..6.7....45..", [45, 12, 12], 55, 0),
    ("...4.6..9.5.1..2.6..6.....4..18..3..5....367.6.........8..72...71.9.8.......3..2.", [46, 12, 12], 56, 0),
    ("...4..7..4..18923.....7....2.583........6.4...6...782.3.....9...4......18....1.7.", [50, 12, 12], 57, 0),
    ("...456..9....8...2......6..27....95.3..1..2..9.8....17...94......48...7.........3", [54, 12, 12], 61, 0),
    ("...456.8.4..1.9....8......123...8..........429.6....35....9....5.1.2.....947..1..", [57, 12, 12], 56, 0),
    ("1.....7...5.189....8.......2....5.......1...2..62..3....2...45...864.....745....3", [57, 12, 12], 60, 0),
    ("1..45..8...67.9...7.9.....6..5.1.....7...39..9...........2...1..6....8...925.....", [58, 12, 12], 59, 0),
    ("....56.8...67...237.....4.5.1.93....3.......7.4..7......23.........91.5..3..65...", [72, 12, 12], 67, 26),
    ("...4.....4.67...2.7...3..4...7.6..988.52.4....6.......3.....8.2.7..1..3...832..71", [79, 12, 12], 84, 193),
    (".2.4.67.......9..6.8....1....4.6....5..8...4..1..3...236...8..5........3.7...28..", [91, 12, 12], 94, 319),
    (".23.....94.7....3..9....4..2....5....8....57....26...1.4..9.1...6..418..8..6.2..4", [91, 12, 12], 94, 313),
    ("..............1.23..4.5...1...3.......5...64..6........3..6...71...4.8..2........", [94, 12, 12], 89, 427),
    ("..............1..2.34....5............5...4....6.37..8....4.6...2.......1..5...23", [96, 15, 15], 92, 372),
    ("..............1..2..3...45......6....1....36..2...5.......3.7....84.....6..5....1", [97, 12, 12], 87, 206),
    (".....67...5.......7.9.3...42..8..9........2.79.7.2..4.3.2.7.4....4..1..........3.", [110, 12, 12], 107, 2050),
    ("1...5......7..9.3...9..754...4..3.7..6........9.8........79..2......24.3..2......", [112, 26, 26], 74, 647),
];

fn cells(puzzle: &str) -> [u16; 81] {
    from_digits(std::array::from_fn(|cell| {
        puzzle.as_bytes()[cell].saturating_sub(b'0')
    }))
}

fn from_digits(digits: [u8; 81]) -> [u16; 81] {
    digits.map(|digit| if digit == 0 { 0x1ff } else { 1 << (digit - 1) })
}

fn path(cells: &[u16; 81], options: SerOptions) -> (Vec<Hint>, PathEnd) {
    let (mut solver, mut steps) = (SerExplainer::new(cells, options), Vec::new());
    loop {
        match solver.step(&Deadline::default()) {
            Ok(step) => steps.push(step),
            Err(end) => return (steps, end),
        }
    }
}

fn keeps(step: &Hint, solution: &[u8; 81]) -> bool {
    let is_true = |candidate: &whiprate_ser::Candidate| {
        usize::from(solution[candidate.cell()]) == candidate.digit() + 1
    };
    match &step.effect {
        Effect::Place(candidate) => is_true(candidate),
        Effect::Remove(candidates) => !candidates.iter().any(is_true),
    }
}

fn solution(cells: &[u16; 81]) -> [u8; 81] {
    let Solutions::One(solution) = solve(cells) else {
        panic!("not one solution")
    };
    solution
}

#[test]
fn paths_are_those_of_sudoku_explainer() {
    let mut techniques = [false; 29];
    for (puzzle, [ser, ep, ed], length, complexity) in TRACED {
        let (steps, end) = path(&cells(puzzle), UNIQUE);
        let mut explainer = SerExplainer::new(&cells(puzzle), UNIQUE);
        while explainer.step(&Deadline::default()).is_ok() {}
        let ratings = explainer.ratings();
        steps
            .iter()
            .for_each(|step| techniques[usize::from(step.rule.technique()) - 1] = true);
        assert_eq!(
            (end, ratings.highest, ratings.pearl, ratings.diamond),
            (PathEnd::Solved, ser, Some(ep), Some(ed))
        );
        assert_eq!(
            (
                steps.len(),
                steps.iter().filter_map(|step| step.complexity).sum()
            ),
            (length, complexity)
        );
    }
    assert_eq!(techniques, [true; 29]);
}

/// Ordinary puzzles, and the traced ones with their digits renamed and their bands turned round.
fn mixed_puzzles() -> impl Iterator<Item = [u16; 81]> {
    let turned = |(puzzle, ..): (&str, _, _, _)| {
        let cells = cells(puzzle);
        std::array::from_fn(|at| (cells[(at + 27) % 81] << 2 | cells[(at + 27) % 81] >> 7) & 0x1ff)
    };
    (0..2000)
        .map(|index| from_digits(generate(Method::TopDown, 4, index)))
        .chain(TRACED.map(turned))
}

fn ratings_of_all_steps(cells: &[u16; 81], options: SerOptions) -> (SerRatings, PathEnd) {
    let mut explainer = SerExplainer::new(cells, options);
    loop {
        if let Err(end) = explainer.step(&Deadline::default()) {
            return (*explainer.ratings(), end);
        }
    }
}

/// A lost candidate makes a state of pencil marks, and a lost clue several solutions.
#[test]
fn taking_the_basics_at_once_changes_no_rating() {
    let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(3), BTreeSet::new());
    for index in 0..1500 {
        let mut cells = from_digits(generate(Method::TopDown, 5, index));
        let truth = from_digits(solution(&cells));
        for cell in 0..81 {
            cells[cell] &= truth[cell] | !(1 << random.random_range(0..40).min(9));
        }
        let is_loose = index % 150 == 0;
        if is_loose {
            *cells.iter_mut().find(|own| own.is_power_of_two()).unwrap() = 0x1ff;
        }
        let options = SerOptions {
            uniqueness: !is_loose,
            explain: false,
        };
        let mut explainer = SerExplainer::new(&cells, options);
        let end = explainer.rate(&Deadline::default()).err();
        assert_eq!(
            (*explainer.ratings(), end.unwrap_or(PathEnd::Solved)),
            ratings_of_all_steps(&cells, options),
            "{cells:?}"
        );
        seen.insert(explainer.ratings().highest);
    }
    assert!(seen.is_superset(&[15, 17, 20, 23, 25, 26, 28, 30].into()));
}

#[test]
fn looking_ahead_gives_the_rating_of_the_whole_path() {
    let (never, mut cut_short) = (Deadline::default(), 0);
    for cells in mixed_puzzles() {
        let whole = ratings_of_all_steps(&cells, UNIQUE).0;
        let ser = whole.highest;
        let mut explainer = SerExplainer::new(&cells, UNIQUE);
        assert_eq!(explainer.rate(&never), Ok(ser), "{cells:?}");
        assert_eq!(*explainer.ratings(), whole, "{cells:?}");
        cut_short += usize::from(explainer.step(&never).is_ok());
        for least in [0, ser - 1, ser, ser + 1, 75, 110] {
            let mut explainer = SerExplainer::new(&cells, UNIQUE);
            assert_eq!(
                explainer.reaches(least, &never),
                Some(ser >= least),
                "{cells:?}"
            );
            assert_eq!(explainer.rate(&never), Ok(ser), "{cells:?}");
        }
    }
    assert!(cut_short > 300);
}

#[test]
fn a_threshold_is_reached_without_the_harder_step() {
    let mut explainer = SerExplainer::new(&cells(TRACED[15].0), UNIQUE);
    assert_eq!(explainer.reaches(95, &Deadline::default()), Some(true));
    assert!(explainer.ratings().highest < 105);
}

#[test]
fn no_step_loses_the_solution_of_a_puzzle_or_of_a_candidate_state() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for index in 0..1000 {
        let puzzle = from_digits(generate(Method::TopDown, 2, index));
        let solution = solution(&puzzle);
        let truth = from_digits(solution);
        let state = std::array::from_fn(|cell| {
            puzzle[cell] & (truth[cell] | !(1 << random.random_range(0..16)))
        });
        for cells in [puzzle, state] {
            let options = SerOptions {
                uniqueness: index % 2 == 0,
                ..UNIQUE
            };
            let (steps, end) = path(&cells, options);
            assert_eq!(end, PathEnd::Solved);
            assert!(steps.iter().all(|step| keeps(step, &solution)), "{cells:?}");
            assert!(options.uniqueness || !steps.iter().any(|step| step.rule.assumes_uniqueness()));
        }
    }
}

/// Each clue is loosened to several candidates for as long as the solution stays the only one.
#[test]
fn states_with_hardly_a_given_are_solved() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for index in 0..3 {
        let mut state = from_digits(generate(Method::TopDown, 3, index));
        let solution = solution(&state);
        for _ in 0..200 {
            let mut looser = state;
            looser[random.random_range(0..81)] |= 1 << random.random_range(0..9);
            state = if matches!(solve(&looser), Solutions::One(_)) {
                looser
            } else {
                state
            };
        }
        let (steps, end) = path(&state, UNIQUE);
        assert_eq!(end, PathEnd::Solved);
        assert!(steps.iter().all(|step| keeps(step, &solution)), "{state:?}");
    }
}

#[test]
fn a_puzzle_with_several_solutions_stalls_with_all_that_they_share() {
    assert_eq!(
        path(&[0x1ff; 81], SerOptions::default()),
        (Vec::new(), PathEnd::Stalled)
    );
    let mut loose = cells(TRACED[0].0);
    let solution = solution(&loose);
    *loose.iter_mut().find(|digits| **digits != 0x1ff).unwrap() = 0x1ff;
    let (steps, end) = path(&loose, SerOptions::default());
    assert_eq!(end, PathEnd::Stalled);
    assert!(!steps.is_empty() && steps.iter().all(|step| keeps(step, &solution)));
}

#[test]
fn a_state_with_no_solution_ends_unsolved() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for _ in 0..300 {
        let state = std::array::from_fn(|_| {
            (0..4).fold(0, |digits, _| digits | 1 << random.random_range(0..9))
        });
        if solve(&state) == Solutions::None {
            assert_eq!(path(&state, UNIQUE).1, PathEnd::Stalled);
        }
    }
}

#[test]
fn the_path_does_not_depend_on_threads_or_on_timeouts_along_the_way() {
    let hard = cells(TRACED[15].0);
    let (mut solver, mut timeouts) = (SerExplainer::new(&hard, UNIQUE), 0);
    let host = Host::new(Arc::new(FourThreads(Instant::now())));
    for step in path(&hard, UNIQUE).0 {
        let hurried = solver.step(&host.deadline(Some(Duration::from_millis(2))));
        timeouts += usize::from(hurried == Err(PathEnd::Timeout));
        let found = hurried.or_else(|_| solver.step(&host.deadline(None)));
        assert_eq!(found, Ok(step));
    }
    assert!(timeouts > 0);
}

struct FourThreads(Instant);

impl Platform for FourThreads {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn share(&self, work: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(work))));
    }
}
