//! Columns from other files, extended tables, and the columns that count steps and time.

use serde_json::{Value, json};

use crate::{EASY, HARD, Ran, Scratch, rate, sample};

fn parsed(ran: Ran) -> Value {
    serde_json::from_str(&ran.out).expect(&ran.err)
}

#[test]
fn a_file_of_values_is_a_column_of_the_input() {
    let scratch = Scratch::with_list(&sample(4));
    scratch.write("levels.txt", "3\r\n99\r\n999\r\n36");
    scratch.write("counts.txt", "206\n99\n999\n36\n\n");
    scratch.write("names.txt", "a\nb\nc\nd\n");
    let columns = "--column his=levels.txt --column TyW=levels.txt --column n=counts.txt --column id=names.txt";
    let ran = scratch.run(&format!("rate list.txt -r clues --carry {columns}"));
    assert_eq!(ran.column("his"), ["3", "unsolved", "", "36"]);
    assert_eq!(ran.column("TyW"), ["3", "unsolved", "", "unsolved"]);
    assert_eq!(ran.column("n"), ["206", "99", "999", "36"]);
    let kept = scratch.run(&format!(
        "rate list.txt -r W --keep his>30~and~input_TyW=unsolved {columns}"
    ));
    assert_eq!(kept.column("id"), ["b", "d"]);
    let stats = parsed(scratch.run(&format!("stats list.txt --format json {columns}")));
    assert_eq!(
        stats["columns"]["TyW"]["counts"],
        json!({ "3": 1, "unsolved": 2 })
    );

    let own = scratch.run("rate list.txt -r W --format values").out;
    scratch.write("W.txt", own);
    let compared =
        parsed(scratch.run("compare list.txt --column W=W.txt --against W --format json"));
    assert_eq!(compared["pairs"][0]["equal"], 4);
    assert_eq!(compared["inputs"], json!(["list.txt"]));
}

#[test]
fn a_file_of_the_wrong_length_is_refused_with_both_counts() {
    let scratch = Scratch::with_list(&sample(4));
    for (values, count) in [("1\n2\n", 2), ("1\n2\n3\n4\n5\n", 5)] {
        scratch.write("W.txt", values);
        let cause = format!("has {count} values, but the input has 4 rows");
        for command in ["rate --limit 1", "solve", "stats", "compare --against W"] {
            scratch.refuses(&format!("{command} list.txt --column W=W.txt"), &cause);
        }
        let piped = scratch.pipe(&sample(4), "rate --column W=W.txt");
        assert!(
            piped.code == 2 && piped.err.contains(&cause),
            "{}",
            piped.err
        );
    }
    scratch.refuses("rate list.txt --column W", "NAME=FILE");
    scratch.refuses("rate list.txt --column W=W.txt --column W=W.txt", "twice");
    scratch.write("W.txt", "1\n2\n3\n4\n");
    scratch.refuses("rate list.txt --column W=W.txt -o W.txt", "W.txt");
}

#[test]
fn a_run_is_not_resumed_with_other_values() {
    let scratch = Scratch::with_list(&sample(2));
    let command = "rate list.txt -r W --carry --column his=his.txt -o out.tsv --resume";
    scratch.write("his.txt", "1\n2\n");
    assert_eq!(
        (scratch.run(command).code, scratch.run(command).code),
        (0, 0)
    );
    scratch.write("his.txt", "1\n3\n");
    scratch.refuses(command, "input");
}

#[test]
fn an_extended_table_is_the_one_that_a_single_run_writes() {
    let scratch = Scratch::with_list(&sample(60));
    for format in ["tsv", "csv", "jsonl"] {
        let run = |arguments: &str| {
            scratch
                .run(&format!("rate {arguments} --format {format}"))
                .out
        };
        scratch.write(
            "short",
            run("list.txt -r SER,W --max-length 2 --hardest-rule --steps"),
        );
        assert!(scratch.read("short").contains(">2"));
        let whole = run("list.txt -r SER,W,minlex --hardest-rule --steps");
        assert_eq!(run("short -r W,minlex --extend"), whole, "{format}");

        scratch.write("short", run("list.txt -r gB --max-length 1 --hardest-rule"));
        let whole = run("list.txt -r gB --hardest-rule");
        assert!(whole.contains("braid"));
        assert_eq!(run("short --extend"), whole, "{format}");
    }
}

#[test]
fn an_extended_table_keeps_the_values_that_it_has() {
    let rows = ["7", "timeout", "", ">0", "unsolved", "4+BUG"]
        .map(|value| format!("x,{EASY},{value},1\n"));
    let table = format!("note,puzzle,W,B\n{}", rows.concat());
    let ran = rate(&table, "--extend");
    assert!(
        ran.out.starts_with("id\tpuzzle\tnote\tW\tB\terror\n"),
        "{}",
        ran.out
    );
    assert_eq!(ran.column("W"), ["7", "0", "0", "0", "unsolved", "4+BUG"]);
    assert_eq!(ran.column("B"), ["1"; 6]);
    assert_eq!(
        rate(&table, "--extend -r gB --keep W>3").column("W"),
        ["7", "unsolved", "4+BUG"]
    );
}

#[test]
fn steps_are_those_of_the_path_and_stats_sums_them() {
    let scratch = Scratch::with_list(&sample(40));
    scratch.run("rate list.txt -r S+W,SER,TE --steps --time -o rated.tsv");
    let stats = parsed(scratch.run("stats rated.tsv --format json"));
    let rules = stats["steps"]["S+W_steps"]["rules"].as_object().unwrap();
    let paths = scratch.run("solve list.txt -r S+W").out;
    for rule in ["whip[1]", "whip[3]"] {
        let printed = paths.lines().filter(|line| line.starts_with(rule)).count();
        assert!(printed > 0 && rules[rule]["steps"] == printed, "{rule}");
    }
    assert_eq!(stats["steps"]["SER_steps"]["rows"], 40);
    assert!(stats["columns"]["SER_seconds"]["minimum"].as_f64().unwrap() > 0.0);
}

#[test]
fn conditions_test_text_and_invalid_rows_may_be_only_counted() {
    let table = format!(
        "puzzle,author\n{EASY},Denis Berthier\n{HARD},Arto Inkala\n{}1,\n",
        &EASY[..80].replace('.', "1")
    );
    for (condition, ids) in [
        ("author='arto~inkala'", ["2"]),
        ("grade=easy~and~symmetry=none", ["1"]),
    ] {
        let ran = rate(
            &table,
            &format!("-r clues --skip-invalid --keep {condition}"),
        );
        assert_eq!((ran.code, ran.column("id")), (0, ids.to_vec()));
        assert!(
            ran.err.lines().count() == 1 && ran.err.contains("1 error"),
            "{}",
            ran.err
        );
    }
    let scratch = Scratch::with_list(&table);
    scratch.refuses("rate list.txt --keep input_W>3", "no column \"W\"");
    scratch.refuses("rate list.txt --keep minlex>3", "text");
}

#[test]
fn stats_chooses_and_groups_rows() {
    let rows = [
        "a,1,1",
        "a,2,4",
        "a,3,9",
        "a,9,10",
        "b,unsolved,3",
        "b,5,2",
        "c,0,0",
    ];
    let table = format!(
        "maker,W,x,puzzle\n{}",
        rows.map(|row| format!("{row},{EASY}\n")).concat()
    );
    let stats = |options: &str| {
        parsed(Scratch::with_list(&table).run(&format!("stats list.txt --format json {options}")))
    };
    let kept = stats("--keep maker=a~and~clues=26 -r W,x,cands");
    let of_w = ["minimum", "median", "maximum"].map(|name| kept["columns"]["W"][name].clone());
    assert_eq!(of_w, [1.0, 2.5, 9.0]);
    assert_eq!(
        (&kept["dropped"], &kept["columns"]["cands"]["mean"]),
        (&json!(3), &json!(206.0))
    );
    assert_eq!(kept["correlations"][0]["rank_correlation"], 1.0);
    let groups = &stats("--by maker")["by"]["groups"];
    assert_eq!(
        groups["b"]["columns"]["W"]["counts"],
        json!({ "5": 1, "unsolved": 1 })
    );
    assert_eq!(groups["a"]["columns"]["x"]["mean"], 6.0);
}

#[test]
fn a_measure_that_is_text_is_compared_as_text() {
    let scratch = Scratch::with_list(&sample(3));
    let forms = scratch
        .run("rate list.txt -r minlex --format values")
        .out
        .replace('.', "0");
    scratch.write("forms.txt", format!("{}{EASY}\n", &forms[..2 * 82]));
    let ran = scratch
        .run("compare list.txt -r minlex --against his --column his=forms.txt --differences");
    assert_eq!(
        (ran.code, ran.column("id"), ran.column("his")),
        (0, vec!["3"], vec![EASY])
    );
    for arguments in [
        "compare -r minlex,solution --explain",
        "stats -r minlex",
        "stats --keep minlex>3",
    ] {
        scratch.refuses(&format!("{arguments} list.txt"), "text");
    }
}

#[test]
fn joined_tables_are_read_by_their_own_headers() {
    let scratch = Scratch::with_list(&sample(4));
    let [first, second] =
        ["W,SER", "SER,W"].map(|rules| rate(&sample(4), &format!("-r {rules}")).out);
    let stats = |second: &str| scratch.pipe(&format!("{first}{second}"), "stats").out;
    assert!(stats(&first).contains("8 rows"));
    assert_eq!(stats(&second), stats(&first));
}

#[test]
fn a_table_of_a_variant_is_not_read_as_classic() {
    let scratch = Scratch::with_list("");
    let puzzle = scratch.run("generate --variant x --seed 1").out;
    for format in ["tsv", "jsonl"] {
        let table = rate(
            &puzzle,
            &format!("--variant x --provenance --format {format}"),
        )
        .out;
        let ran = rate(&table, "--extend -r B --allow-multiple");
        assert!(
            ran.code == 1 && ran.err.contains("read it with --variant x"),
            "{}",
            ran.err
        );
        assert_eq!(rate(&table, "--extend -r B --variant x").code, 0);
    }
}
