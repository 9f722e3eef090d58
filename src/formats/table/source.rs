//! Strips the syntax around a map that was copied from source code or from Markdown.

use super::split::is_a_list;
use crate::error::Result;
use crate::formats::legend::LegendEntry;
use crate::formats::text_body::{TextBody, TextLine, gather};

/// The lines of `input`, with one for each row of a list. Symbols in the legend are not stripped.
pub fn plain_lines<'a>(input: &TextBody<'a>, legend: &[LegendEntry]) -> Result<Vec<TextLine<'a>>> {
    let is_a_tile = |symbols: &[&str]| legend.iter().any(|entry| symbols.contains(&&*entry.symbol));
    let lines = input.raw_lines();
    let mut lines = if is_a_tile(&["=", "[", "]", "{", "}"]) {
        gather(lines)?
    } else {
        let rows = |line: TextLine<'a>| {
            rows_of_list(without_remark(without_assignment(line.text)))
                .map(move |text| TextLine { text, ..line })
        };
        gather(lines.flat_map(rows))?
    };
    if !is_a_tile(&["`"]) {
        clear_code_fences(&mut lines);
    }
    Ok(lines)
}

/// Strips the assignment from a line such as `maze = [[1, 0],`.
fn without_assignment(line: &str) -> &str {
    line.split_once('=')
        .filter(|(name, _)| name.contains(char::is_alphabetic))
        .map(|(_, value)| value.trim_start())
        .filter(|value| value.starts_with(['[', '{']))
        .unwrap_or(line)
}

/// Strips the comment from a line such as `[1, 0],  # top`.
fn without_remark(line: &str) -> &str {
    let Some(end) = line.find([']', '}']).filter(|&end| is_a_list(&line[..=end])) else {
        return line;
    };
    let rest = line[end..].trim_start_matches([']', '}', ',', ';', ' ', '\t']);
    let is_a_remark = ["//", "/*", "# ", "--"].iter().any(|mark| rest.starts_with(mark));
    if is_a_remark { line[..line.len() - rest.len()].trim_end() } else { line }
}

/// Splits a nested list such as `[[1, 0], [0, 1]]` into its rows. Any other line is one row.
fn rows_of_list(line: &str) -> impl Iterator<Item = &str> {
    let is_nested = line.trim_start().starts_with("[[") && is_a_list(line);
    let rows = line.split_inclusive(']').map(|row| row.trim_start_matches([',', ' ', '\t']));
    let rows = is_nested.then(|| rows.filter(|row| !matches!(*row, "" | "]" | ";")));
    rows.into_iter().flatten().chain((!is_nested).then_some(line))
}

fn clear_code_fences(lines: &mut [TextLine]) {
    let is_fence = |line: &&mut TextLine| {
        let language = line.text.trim().strip_prefix("```");
        language.is_some_and(|language| language.chars().all(char::is_alphabetic))
    };
    if let [first, last] = &mut lines.iter_mut().filter(is_fence).collect::<Vec<_>>()[..] {
        first.text = "";
        last.text = "";
    }
}
