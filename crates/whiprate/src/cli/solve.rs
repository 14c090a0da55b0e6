//! `whiprate solve`: the resolution path of each puzzle under one configuration.

use anyhow::Result;
use whiprate_rating::path::{SerPath, TextOptions};

use super::explain::{Common, Format, json_line};
use super::notation::Style;
use super::status::Status;

#[derive(clap::Args)]
pub struct Arguments {
    /// The configuration, or SER; `whiprate rules` lists the names
    #[arg(short, long, value_name = "RULES", default_value = "W")]
    rules: String,
    /// How paths are written [default: text]
    #[arg(long, value_name = "F")]
    format: Option<Format>,
    /// Name the z- and t-candidates of each chain, with what excludes each
    #[arg(long)]
    reasons: bool,
    /// If the rules do not finish a 9x9 Sudoku, try eleven's replacement of three digits
    #[arg(long)]
    replacement: bool,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    common: Common,
}

fn run_ser(arguments: &Arguments) -> Result<Status> {
    let settings = arguments.common.settings()?;
    let format = arguments.common.destination.format(arguments.format, Format::Text);
    arguments.common.write_each(format, move |entry, reading| {
        let mut path = SerPath::new(&entry.puzzle(reading)?, &settings).map_err(|error| error.to_string())?;
        path.start.id = Some(entry.id.clone());
        if format == Format::Jsonl { json_line(&path) } else { Ok(path.text()) }
    })
}

pub fn run(arguments: Arguments) -> Result<Status> {
    if SerPath::is_named(&arguments.rules, &arguments.common.settings()?)? {
        return run_ser(&arguments);
    }
    let explainer = arguments.common.explainer(&arguments.rules)?;
    let format = arguments.common.destination.format(arguments.format, Format::Text);
    let notation = arguments.style.notation(arguments.common.inputs.kind)?;
    let options = TextOptions { reasons: arguments.reasons };
    arguments.common.write_each(format, move |entry, reading| {
        let puzzle = entry.puzzle(reading)?;
        let mut path = explainer.solve(&puzzle).map_err(|error| error.to_string())?;
        if arguments.replacement {
            explainer.replace(&puzzle, &mut path).map_err(|error| error.to_string())?;
        }
        path.start.id = Some(entry.id.clone());
        if arguments.style.fold {
            path.fold(&puzzle);
        }
        path.write_in(notation, &puzzle);
        match format {
            Format::Text => Ok(path.text(&puzzle, options)),
            Format::Jsonl => json_line(&path),
        }
    })
}
