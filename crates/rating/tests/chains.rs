//! What theory promises of the chain ratings, on generated puzzles, and a few published values.

use whiprate_collect::generator::{Method, generate};
use whiprate_csp::{Opening, Solver};
use whiprate_model::{Deadline, Hardest};
use whiprate_rating::{Configuration, Kind, Puzzle, Rater, Reading, Selector, Settings, Value};
use whiprate_sudoku::opening::opening;

fn text(grid: &[u8; 81]) -> String {
    grid.iter().map(u8::to_string).collect()
}

fn puzzle(text: &str) -> Puzzle {
    whiprate_rating::parse_puzzle(text, &Reading::default(), &Default::default()).unwrap()
}

fn rate(text: &str, names: &[&str]) -> Vec<Value> {
    let rater = Rater::new(names, Settings::default()).unwrap();
    rater
        .rate(&puzzle(text), &Default::default())
        .unwrap()
        .into_iter()
        .map(|rated| rated.value)
        .collect()
}

fn levels(text: &str, names: &[&str]) -> Vec<u32> {
    rate(text, names)
        .iter()
        .map(|value| value.to_string().parse().unwrap())
        .collect()
}

fn grids(count: u64) -> impl Iterator<Item = [u8; 81]> {
    (0..count).map(|index| generate(Method::TopDown, 7, index))
}

/// Transposes, turns the bands and the columns of each stack, and renames the digits.
fn morph(grid: &[u8; 81], turn: usize) -> [u8; 81] {
    std::array::from_fn(|cell| {
        let (row, column) = (
            (cell / 9 + 3 * turn) % 9,
            cell % 9 / 3 * 3 + (cell + turn) % 3,
        );
        let digit = grid[column * 9 + row];
        if digit == 0 {
            0
        } else {
            (digit * 2 + turn as u8) % 9 + 1
        }
    })
}

#[test]
fn richer_chains_are_never_longer() {
    let mut longest = 0;
    for grid in grids(300) {
        let [w, b, gw, gb, te] = levels(&text(&grid), &["W", "B", "gW", "gB", "TE"])[..] else {
            panic!()
        };
        assert!(gb <= b && b <= w && gb <= gw, "{}", text(&grid));
        assert_eq!(te, u32::from(b > 0));
        longest = longest.max(w);
    }
    assert!(longest >= 6);
}

#[test]
fn braid_ratings_are_unchanged_by_symmetries() {
    for (turn, grid) in grids(200).enumerate() {
        assert_eq!(
            rate(&text(&grid), &["B", "gB"]),
            rate(&text(&morph(&grid, turn % 9)), &["B", "gB"])
        );
    }
}

#[test]
fn a_rating_is_the_same_alone_and_among_others() {
    let names = [
        "S+gW", "W", "B", "F3W", "gW", "TyW", "Z", "W3", "gB", "U+W", "SFin+W",
    ];
    // A selector takes the widest rules first.
    let shown = names.map(String::from);
    let selector = Selector::new(&shown, None, Settings::default(), &|_| false).unwrap();
    for text in grids(200).map(|grid| text(&grid)) {
        let alone: Vec<Value> = names.iter().flat_map(|name| rate(&text, &[name])).collect();
        assert_eq!(rate(&text, &names), alone, "{text}");
        let selected = selector.select(&puzzle(&text), &|_| None, &Default::default());
        let cells = selected.unwrap().cells.unwrap();
        let values = Vec::from_iter(cells.iter().filter_map(|cell| cell.value()));
        assert_eq!(values, alone, "{text}");
    }
}

#[test]
fn shared_sweeps_keep_each_rating_s_own_hardest_rule() {
    let names = ["S+W", "W", "TyW", "SFin+gW", "gW", "F3W"];
    let rater = |names: &[&str]| Rater::new(names, Settings::default()).unwrap();
    let (together, each) = (rater(&names), names.map(|name| rater(&[name])));
    for puzzle in grids(200).map(|grid| puzzle(&text(&grid))) {
        let rate = |rater: &Rater| rater.rate(&puzzle, &Default::default()).unwrap();
        let alone = Vec::from_iter(each.iter().flat_map(rate));
        assert_eq!(rate(&together), alone, "{}", puzzle.text());
    }
}

#[test]
fn the_classic_opening_changes_no_rating() {
    let names = ["BRT", "W1", "W", "S", "gW", "SFin+W", "U+W", "Trid"];
    let rules = names.map(|name| Configuration::parse(name, &Settings::default()).unwrap());
    let mut kinds = [0; 4];
    for puzzle in grids(300).map(|grid| puzzle(&text(&grid))) {
        kinds[match opening(puzzle.problem()).unwrap() {
            Opening::SolvedBySingles => 0,
            Opening::SolvedByWhips => 1,
            Opening::Reaches { has_whip, .. } => 2 + usize::from(has_whip),
        }] += 1;
        for strategy in rules.iter().map(Configuration::strategy) {
            let [mut plain, mut fast] = [(); 2].map(|()| Solver::new(puzzle.problem(), true));
            fast.open_with(opening);
            let [plain, fast] = [&mut plain, &mut fast].map(|solver| {
                let outcome = solver.rate(strategy, &Deadline::default());
                (outcome.end, outcome.hardest)
            });
            assert_eq!(fast, plain, "{}", puzzle.text());
        }
    }
    assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
}

#[test]
fn the_classic_opening_ends_where_the_first_level_stalls() {
    let first_level = Configuration::parse("W1", &Settings::default()).unwrap();
    for puzzle in grids(500).map(|grid| puzzle(&text(&grid))) {
        let (problem, never) = (puzzle.problem(), Deadline::default());
        let mut plain = problem.start();
        Solver::new(problem, true).close(first_level.strategy(), &mut plain, &never);
        match opening(problem).unwrap() {
            Opening::Reaches { state, .. } => {
                assert!(state.candidates().eq(plain.candidates()));
                assert!(state.sizes().eq(plain.sizes()));
            }
            _ => assert!(plain.is_solved(), "{}", puzzle.text()),
        }
    }
}

#[test]
fn braids_that_start_from_whips_keep_their_level() {
    let names = ["W", "B", "gW", "gB", "S+B", "B3"];
    let rules = names.map(|name| Configuration::parse(name, &Settings::default()).unwrap());
    let (mut lower, never) = ([0; 2], Deadline::default());
    let texts = grids(600).map(|grid| text(&grid));
    for puzzle in texts
        .chain([SHORTER_BRAIDS, SHORTER_G_BRAIDS].map(String::from))
        .map(|own| puzzle(&own))
    {
        let mut lending = Solver::new(puzzle.problem(), true);
        lending.share_work();
        lending.name_loosely();
        let levels = rules.each_ref().map(|rules| {
            let plain = Solver::new(puzzle.problem(), true).rate(rules.strategy(), &never);
            let mut alone = Solver::new(puzzle.problem(), true);
            alone.name_loosely();
            for solver in [&mut lending, &mut alone] {
                let lent = solver.rate(rules.strategy(), &never);
                assert_eq!(rules.value(&lent), rules.value(&plain), "{}", puzzle.text());
            }
            plain.hardest.level()
        });
        lower[0] += usize::from(levels[1] < levels[0]);
        lower[1] += usize::from(levels[3] < levels[1]);
    }
    assert!(lower.iter().all(|&count| count > 0), "{lower:?}");
}

#[test]
fn g_braids_of_a_model_without_g_labels_borrow_no_level() {
    let (kind, host) = (Kind::Latin, Default::default());
    let text = "6.7..4.1...8..9.5.9...286...4.7.23...6.2..8.....38.1.451..4...9..5.3......6.....7";
    let reading = Reading {
        kind,
        ..Reading::default()
    };
    let puzzle = whiprate_rating::parse_puzzle(text, &reading, &host).unwrap();
    for (names, levels) in [
        (["W", "gB"], [9, 8]),
        (["gB", "B"], [8, 8]),
        (["gW", "gB"], [9, 8]),
    ] {
        let settings = Settings {
            kind,
            ..Settings::default()
        };
        let selector = Selector::new(&names.map(String::from), None, settings, &|_| false).unwrap();
        let cells = selector.select(&puzzle, &|_| None, &host).unwrap().cells;
        let values = Vec::from_iter(cells.unwrap().iter().filter_map(|cell| cell.value()));
        assert_eq!(values, levels.map(Value::Level));
    }
}

#[test]
fn knowing_the_solution_changes_no_subset() {
    let subsets = Configuration::parse("S", &Settings::default()).unwrap();
    let mut sizes = [0; 5];
    for text in grids(1500).map(|grid| text(&grid)) {
        let mut problem = puzzle(&text).problem().clone();
        let [known, hidden] = [(); 2].map(|()| {
            let path =
                Solver::new(&problem, true).explain(subsets.strategy(), &Deadline::default());
            let steps = path.steps.into_iter();
            let steps =
                Vec::from_iter(steps.map(|step| (step.length, step.rule, step.eliminations)));
            problem.solution = None;
            steps
        });
        assert_eq!(known, hidden, "{text}");
        known
            .iter()
            .for_each(|step| sizes[usize::from(step.0)] += 1);
    }
    assert!(sizes.iter().all(|&count| count > 0), "{sizes:?}");
}

#[test]
fn paths_keep_the_solution_and_reach_the_rating() {
    for name in ["W", "gB", "F3W", "FgB", "S+Z+tW+O", "gBC", "TyW+TyZ+TytW"] {
        let configuration = Configuration::parse(name, &Settings::default()).unwrap();
        for text in grids(40).map(|grid| text(&grid)) {
            // With the solution hidden, nothing but the patterns keeps it safe.
            let mut problem = puzzle(&text).problem().clone();
            let solution = problem.solution.take().unwrap();
            let mut path = Solver::new(&problem, false)
                .explain(configuration.strategy(), &Deadline::default());
            for step in &path.steps {
                assert!(
                    step.placements.iter().all(|label| solution.contains(label)),
                    "{name}: {text}"
                );
                assert!(
                    !step
                        .eliminations
                        .iter()
                        .any(|label| solution.contains(label)),
                    "{name}: {text}"
                );
            }
            path.outcome.hardest = Hardest::of(&path.steps);
            assert_eq!(
                rate(&text, &[name]),
                [configuration.value(&path.outcome)],
                "{name}: {text}"
            );
        }
    }
}

/// Denis Berthier's cbg-000 #41 and #109.
const SHORTER_G_BRAIDS: &str =
    "..3.5...9...7..12.7.9...4....1.6...45..3.....8.7...3...1..9...66....12.......8...";
const SHORTER_BRAIDS: &str =
    ".23....8.4....9..378....5......75.3.......215...61...7.6.5.1....42.3....9....4..8";

/// Values from Denis Berthier's publications, also for Mauricio's W31 and Easter Monster by jpf.
#[test]
fn published_values() {
    let names = ["W", "B", "gB", "TE", "BxB"];
    assert_eq!(levels(SHORTER_BRAIDS, &names), [9, 7, 7, 1, 0]);
    let mauricio =
        ".....1..2....3..4...52..1....36...1..2..7...89....57....9..7....8.9....43...4..8.";
    assert_eq!(levels(mauricio, &["W", "B"]), [31, 19]);
    let monster =
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    assert_eq!(levels(monster, &["TE", "BxB", "BxBB"]), [2, 6, 0]);
    assert_eq!(rate(monster, &["W"]), [Value::Unsolved]);
}

/// A puzzle by ObiWahn and Tarek, from CSP-Rules-Examples.
#[test]
fn an_oddagon_is_found() {
    let example =
        puzzle("........3.91.2..6.8....71....2..6.7....1......5..8.9....73....4.1..5..8.6.....2..");
    let configuration = Configuration::parse("S+BC+O7", &Settings::default()).unwrap();
    let path = Solver::new(example.problem(), true)
        .explain(configuration.strategy(), &Deadline::default());
    assert!(
        path.steps
            .iter()
            .any(|step| step.rule == whiprate_model::RuleId::Oddagon && step.length == 7)
    );
}

/// The Slitherlink is from CSP-Rules-Examples. Only its single loop, which trials do not see, makes it unique.
#[test]
fn trials_give_up_on_a_model_with_several_solutions() {
    let slitherlink = "10 10 \
        2 . 3 . . 2 1 . 2 . 1 1 . 1 . . . . . . . . . 2 2 . 2 3 1 3 3 3 . . 2 . 0 . . . 2 0 2 . 1 . 2 . . . \
        . 2 . . 1 . 2 . 2 . 2 . . 2 . . 1 3 . 3 . 2 . 1 . . 3 2 . . 1 2 1 . 0 . 2 2 . 1 . 3 . 1 1 . . . . 1";
    for (kind, text) in [
        (Kind::Slitherlink, slitherlink),
        (Kind::Sudoku, &".".repeat(81)),
    ] {
        let puzzle = whiprate_rating::parse_puzzle(
            text,
            &Reading {
                kind,
                allow_multiple: true,
                ..Reading::default()
            },
            &Default::default(),
        )
        .unwrap();
        let rater = Rater::new(
            &["TE", "BxB"],
            Settings {
                kind,
                ..Settings::default()
            },
        )
        .unwrap();
        assert!(
            rater
                .rate(&puzzle, &Default::default())
                .unwrap()
                .iter()
                .all(|rated| rated.value == Value::Unsolved)
        );
    }
}

#[test]
fn a_model_too_large_for_the_searches_is_refused() {
    let labels: Vec<String> = (0..2500).map(|number| format!("x{number}")).collect();
    let groups: Vec<&[String]> = labels.windows(2).collect();
    let model = format!(
        r#"{{"variables": [{{"name": "v", "labels": {labels:?}}}], "groups": {groups:?}}}"#
    );
    let error = Puzzle::parse_uncounted(
        &model,
        &Reading {
            kind: Kind::Csp,
            ..Reading::default()
        },
    )
    .err()
    .unwrap();
    assert!(
        error
            .to_string()
            .starts_with("too large: chains would need"),
        "{error}"
    );
}

/// A puzzle of T&E depth 3 on which deadly patterns with longer chains would lower the rating.
const TWO_SOURCES: &str =
    "....56....5.1.9...69.37..1........3.37....6.2......8.473.6.59...1579.3..9.6......";

#[test]
fn each_source_keeps_its_own_limits() {
    let names = [
        "W+DP-OR2W2+Trid-OR6W8",
        "W+Trid-OR6W8+DP-OR2W2",
        "W+DP-OR6W8+Trid-OR6W8",
    ];
    assert_eq!(levels(TWO_SOURCES, &names), [4, 4, 3]);

    let puzzle = puzzle(TWO_SOURCES);
    let passes_or2w2 = |name| {
        let configuration = Configuration::parse(name, &Settings::default()).unwrap();
        let path = Solver::new(puzzle.problem(), true)
            .explain(configuration.strategy(), &Deadline::default());
        path.steps.iter().any(|step| {
            let deadly = step
                .pattern
                .relation()
                .filter(|relation| relation.assumes_uniqueness);
            deadly.is_some_and(|relation| step.length > 2 || relation.guardians.len() > 2)
        })
    };
    assert_eq!(names.map(passes_or2w2), [false, false, true]);
}

#[test]
fn only_sources_with_unequal_limits_have_changed_their_meaning() {
    let meaning = |name| {
        Rater::new(&[name], Settings::default())
            .unwrap()
            .meanings()
            .next()
    };
    for name in [
        "W",
        "W+DP",
        "W+Select2-OR5W8",
        "W+DP-OR5W8+Trid-OR5W8+Trid-OR3W4",
        "W+Select1-OR5W8+Trid-OR2W2",
        "TridFW+Trid-OR3W",
    ] {
        assert_eq!(meaning(name), Some(1), "{name}");
    }
    for name in [
        "W+DP-OR2W2+Trid-OR6W8",
        "W+DP+Trid-OR5W8",
        "W+Select1-OR2W2+Trid-OR5W8",
        "W+DP-OR5FW8+Trid-OR5W8",
    ] {
        assert_eq!(meaning(name), Some(2), "{name}");
    }
}
