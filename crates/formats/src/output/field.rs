//! Users' text as a field of a TSV or CSV row.

/// Appends `text` so that it stays one field of one line, and plain text in a spreadsheet.
///
/// Control characters and line breaks become spaces. Text that a spreadsheet would run as a formula, or a reader
/// take for a comment, gets a leading apostrophe. CSV quotes its fields; TSV never does.
pub(super) fn push_field(row: &mut String, text: &str, delimiter: char) {
    let breaks_row = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || breaks_row(c));
    let is_number = || {
        text[1..]
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
    };
    let needs_guard = match text.bytes().next() {
        Some(b'=' | b'@' | b'#') => true,
        Some(b'+' | b'-') => !is_number(),
        Some(b'"') => delimiter == '\t',
        _ => false,
    };
    let is_plain = text.bytes().fold(true, |all, byte| {
        all & matches!(byte, b' '..=b'~') & (byte != b',') & (byte != b';') & (byte != b'"')
    });
    // Spreadsheets in many languages part CSV at semicolons.
    let is_quoted = !is_plain && delimiter != '\t' && text.contains([delimiter, ';', '"']);
    row.extend(is_quoted.then_some('"'));
    row.extend(needs_guard.then_some('\''));
    if is_plain {
        return row.push_str(text);
    }
    for c in text.chars() {
        row.extend((is_quoted && c == '"').then_some('"'));
        row.push(if breaks_row(c) { ' ' } else { c });
    }
    row.extend(is_quoted.then_some('"'));
}

/// A field without the apostrophe that keeps a spreadsheet from running it.
pub fn unguarded(field: &str) -> &str {
    let is_guarded = |text: &&str| text.starts_with(['=', '@', '#', '+', '-', '"']);
    field.strip_prefix('\'').filter(is_guarded).unwrap_or(field)
}
