//! A lazy condition chooses the rows that the full values would, and measures follow their definitions.

use whiprate_rating::{
    Cell, Condition, Fact, Host, Kind, Puzzle, Rater, Reading, Selector, Settings, Sort,
    parse_puzzle,
};

/// The first puzzle of Denis Berthier's cbg-000 that singles do not solve.
const SECOND: &str =
    "..34......5...912.7...2.....1.5.7..86...9...7.......34..2.............9.9...61.75";
/// Loki, by mith, which has a tridagon and needs trials of depth 3.
const LOKI: &str =
    "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";

fn read(text: &str, reading: &Reading) -> Puzzle {
    parse_puzzle(text, reading, &Host::default()).unwrap()
}

fn sample() -> Vec<Puzzle> {
    let lines = include_str!("../../../collections/sample.txt").lines();
    let lines = lines.filter(|line| !line.starts_with('#')).take(60);
    Vec::from_iter(lines.map(|line| read(&line[..81], &Reading::default())))
}

/// Tries every sign and limit on one rating, and expects that some rows are kept and some are not.
fn agrees_with_the_full_values(
    name: &str,
    limits: &[&str],
    settings: &Settings,
    puzzles: &[Puzzle],
) {
    let (names, host) = ([name.to_owned(), "B".to_owned()], Host::default());
    let rater = Rater::new(&names, settings.clone()).unwrap();
    let full = Vec::from_iter(puzzles.iter().map(|one| rater.cells(one, &host).unwrap()));
    let mut kept = Vec::new();
    for limit in limits {
        for sign in ["<", "<=", "=", "!=", ">=", ">"] {
            let text = format!("{name}{sign}{limit}");
            let plain = Condition::parse(&text, |_| Ok(Sort::Number)).unwrap();
            let [quick, mut lazy] = [(); 2].map(|()| {
                Selector::new(&names[..1], Some(&text), settings.clone(), &|_| false).unwrap()
            });
            lazy.showing_rules();
            for (puzzle, cells) in puzzles.iter().zip(&full) {
                let fact = |index: usize, _| cells[index].value().map(Fact::Rating).ok_or(());
                let expected = plain.holds(fact).unwrap().then(|| cells[..1].to_vec());
                let found = lazy.select(puzzle, &|_| None, &host).unwrap().cells;
                assert_eq!(found, expected, "{text} on {}", puzzle.text());
                kept.push(found.is_some());
                let value = |cells: Option<Vec<Cell>>| cells.map(|cells| cells[0].value());
                let found = quick.select(puzzle, &|_| None, &host).unwrap().cells;
                assert_eq!(value(found), value(expected), "{text} on {}", puzzle.text());
            }
        }
    }
    assert!(kept.contains(&true) && kept.contains(&false), "{name}");
}

#[test]
fn a_rating_that_stops_early_decides_as_the_full_one_does() {
    let (puzzles, usual) = (sample(), Settings::default());
    for name in [
        "W",
        "gB",
        "S",
        "S+BC+Z",
        "U+W",
        "SFin+W",
        "FW",
        "TyW+O5",
        "W3",
        "Trid-OR3W",
    ] {
        agrees_with_the_full_values(name, &["0", "2", "3.5", "4", "B"], &usual, &puzzles);
    }
    let limits = ["0", "2", "4.25", "6.6", "7.2", "8.3", "20", "unsolved"];
    agrees_with_the_full_values("SER", &limits, &usual, &puzzles);
    let short = Settings {
        max_length: Some(3),
        ..Settings::default()
    };
    agrees_with_the_full_values("W", &["2", "3", "4", "5"], &short, &puzzles);
    let reordered = Settings {
        orders: 5,
        ..Settings::default()
    };
    agrees_with_the_full_values("W", &["4"], &reordered, &puzzles);
}

#[test]
fn trials_that_stop_early_decide_as_the_full_ones_do() {
    // Arto Inkala's puzzle of 2012 needs trials of depth 2.
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let mut puzzles = sample()[..8].to_vec();
    puzzles.extend([hard, LOKI].map(|text| read(text, &Reading::default())));
    for max_length in [None, Some(1)] {
        let settings = Settings {
            max_length,
            ..Settings::default()
        };
        for name in ["TE", "BxB"] {
            agrees_with_the_full_values(name, &["0", "1", "2", "3"], &settings, &puzzles);
        }
    }
}

fn measured(text: &str, reading: Reading, names: &str) -> Result<String, String> {
    let settings = Settings {
        kind: reading.kind,
        variants: reading.variants,
        ..Settings::default()
    };
    let rater = Rater::new(&Vec::from_iter(names.split(' ')), settings).map_err(|error| error.0)?;
    let cells = rater.cells(&read(text, &reading), &Host::default());
    let cells = cells.map_err(|error| error.0)?;
    Ok(Vec::from_iter(cells.iter().map(Cell::to_string)).join(" "))
}

#[test]
fn measures_have_their_published_values() {
    let classic = |text, names| measured(text, Reading::default(), names).unwrap();
    let names = "clues cands clues-BRT cands-BRT cands-W1 minimal symmetry has-Trid";
    assert_eq!(classic(SECOND, names), "24 207 31 170 164 1 none 0");
    assert_eq!(classic(LOKI, "has-Trid minimal"), "1 1");
    let solution = classic(SECOND, "solution");
    assert_eq!(classic(&solution, "minimal clues-BRT cands"), "0 81 0");
}

#[test]
fn measures_follow_the_kind_of_puzzle() {
    let latin = Reading {
        kind: Kind::Latin,
        ..Reading::default()
    };
    let names = "solution minimal cands clues-BRT";
    assert_eq!(
        measured("1...3....", latin, names).unwrap(),
        "123231312 1 13 9"
    );
    assert_eq!(measured("12..3....", latin, "minimal").unwrap(), "0");

    let refusal = |text, reading, name| measured(text, reading, name).unwrap_err();
    let variant = Reading {
        variants: "x".parse().unwrap(),
        ..Reading::default()
    };
    for name in ["minlex", "solution-minlex", "symmetry"] {
        let cause = refusal("", variant, name);
        assert!(
            cause.starts_with(name) && cause.ends_with("--variant x"),
            "{cause}"
        );
    }
    let small = Reading {
        block: Some((2, 2)),
        allow_multiple: true,
        ..Reading::default()
    };
    let open = "1...............";
    assert_eq!(
        refusal(open, small, "minlex"),
        "minlex is for 9x9 sudoku only"
    );
    assert_eq!(
        measured(open, small, "solution minimal").unwrap(),
        "unsolved unsolved"
    );
    assert!(refusal("", Reading::default(), "has-Tird").contains("\"Trid\""));
}
