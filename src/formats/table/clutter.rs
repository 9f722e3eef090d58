//! Finding the rows of a map among titles, sizes, notes and brackets.

use std::collections::{BTreeMap, HashSet};

use super::gaps;
use super::prose::{self, has_word};
use super::source::plain_lines;
use super::split::SEPARATORS;
use crate::error::{Result, invalid};
use crate::formats::legend::{BLANK, LegendEntry};
use crate::formats::text_body::{TextBody, TextLine};
use crate::limits::MAX_SIDE;

/// Enough for the widest board with a word in each cell.
const LONGEST_LINE: usize = 32 * MAX_SIDE;

/// A line that gives the sizes of a map and its tiles has no more numbers than this.
const MOST_SIZES: usize = 6;

pub struct Body<'a> {
    pub rows: Vec<TextLine<'a>>,
    /// The lines above and below the rows, in the order of the file.
    pub clutter: Vec<TextLine<'a>>,
    /// How many lines of `clutter` are comments at the top of the file.
    pub remarks: usize,
}

pub fn body<'a>(input: &TextBody<'a>, legend: &[LegendEntry]) -> Result<Body<'a>> {
    let mut lines = plain_lines(input, legend)?;
    if let Some(long) = lines.iter().find(|line| line.text.len() > LONGEST_LINE) {
        return Err(
            long.error(format_args!("the row is longer than the limit of {MAX_SIDE} tiles"))
        );
    }
    let remarks = remarks_at_the_top(&lines, legend);
    let mut clutter = Vec::from_iter(lines.drain(..remarks));
    let usual = usual_width(&lines);
    // A line of spaces is a row if it is as wide as the others, or nearly so and above them all.
    let first_drawn = lines.iter().find(|line| !line.is_blank()).map_or(0, |line| line.number);
    let is_gap = |line: &TextLine| {
        let leeway = if line.number < first_drawn { usual / 10 } else { 0 };
        line.is_blank() && width(line).abs_diff(usual) > leeway && !line.text.contains('\t')
    };
    let mut blocks = gaps::blocks(&lines, is_gap)?;
    let merit =
        |block: &Vec<TextLine>| (block.iter().filter(|line| !has_word(line)).count(), block.len());
    let main = (0..blocks.len()).rev().max_by_key(|&index| merit(&blocks[index]));
    let mut rows = blocks.remove(main.ok_or_else(|| invalid!("the file is empty"))?);

    let pattern = Pattern::of(&rows, legend);
    let apart = blocks.concat();
    let drawn = HashSet::<char>::from_iter(
        rows.iter().filter(|_| !apart.is_empty()).flat_map(|row| row.text.chars()),
    );
    let is_a_tile = |symbol: char| !is_punctuation(symbol) && drawn.contains(&symbol);
    let is_a_scrap =
        |line: &TextLine| !line.text.chars().all(is_punctuation) && !line.text.contains(is_a_tile);
    let could_be_a_row =
        |line: &TextLine| !has_word(line) && !pattern.is_clutter(line) && !is_a_scrap(line);
    if let Some(stray) = apart.iter().find(|line| could_be_a_row(line)) {
        return Err(stray.error(
            "a blank line parts this from the other rows, as if the file held a second map",
        ));
    }
    clutter.extend(apart);
    let above = rows[..rows.len() - 1].iter().take_while(|line| pattern.is_clutter(line)).count();
    clutter.extend(rows.drain(..above));
    let below = rows[1..].iter().rev().take_while(|line| pattern.is_clutter(line)).count();
    clutter.extend(rows.drain(rows.len() - below..));
    clutter.retain(|line| !line.text.chars().all(is_punctuation));
    clutter.sort_by_key(|line| line.number);
    Ok(Body { rows, clutter, remarks })
}

/// The number of comment lines above a map, counting a line of sizes before them.
fn remarks_at_the_top(lines: &[TextLine], legend: &[LegendEntry]) -> usize {
    let size =
        usize::from(lines.first().and_then(numbers).is_some_and(|it| it.len() <= MOST_SIZES));
    match prose::comment_lines(&lines[size..], legend) {
        // A single comment is found later, as the title.
        remarks @ 2.. if size + remarks < lines.len() => size + remarks,
        _ => 0,
    }
}

fn width(line: &TextLine) -> usize {
    line.text.chars().count()
}

fn usual_width(lines: &[TextLine]) -> usize {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for line in lines.iter().filter(|line| !line.is_blank()) {
        *counts.entry(width(line)).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

/// The numbers of a line that holds nothing else, such as `10 x 12`.
pub fn numbers(line: &TextLine) -> Option<Vec<usize>> {
    let parts = line.text.split(|c: char| c.is_whitespace() || ",;:x×()\"".contains(c));
    let numbers: Option<Vec<usize>> =
        parts.filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect();
    numbers.filter(|numbers| !numbers.is_empty())
}

fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || ",;\"'[]{}()".contains(character)
}

/// What the rows in the middle of a map are like.
struct Pattern {
    characters: HashSet<char>,
    width: usize,
    lines: usize,
    values: usize,
    separators: usize,
    has_brackets_as_tiles: bool,
}

impl Pattern {
    fn of(lines: &[TextLine], legend: &[LegendEntry]) -> Self {
        let is_plain = |line: &&TextLine| !has_word(line) && !line.text.chars().all(is_punctuation);
        let mut rows: Vec<TextLine> = lines.iter().filter(is_plain).copied().collect();
        if 3 * rows.len() < lines.len() {
            rows = lines.to_vec();
        }
        let width = usual_width(&rows);
        let is_usual = |line: &&TextLine| self::width(line) == width;
        let middle = rows
            .iter()
            .skip(rows.len() / 4)
            .filter(|_| rows.len() > 2)
            .take(rows.len().div_ceil(2));
        let sample = middle.chain(rows.iter().filter(is_usual).skip(1)).take(64);
        let named = legend
            .iter()
            .filter(|entry| entry.symbol != BLANK)
            .flat_map(|entry| entry.symbol.chars());
        let characters: HashSet<char> =
            sample.flat_map(|line| line.text.chars()).chain(named).collect();
        let usual = rows.iter().rfind(is_usual);
        let values = usual.map_or(0, |line| line.values().count());
        let separators = usual.map_or(0, |line| line.text.matches(SEPARATORS).count());
        let has_brackets_as_tiles =
            legend.iter().any(|entry| entry.symbol.chars().all(is_punctuation));
        Self { characters, width, lines: lines.len(), values, separators, has_brackets_as_tiles }
    }

    fn is_clutter(&self, line: &TextLine) -> bool {
        let marks: Vec<char> = line.text.chars().filter(|&c| !is_punctuation(c)).collect();
        if marks.is_empty() {
            return line.text.contains(['[', ']', '{', '}'])
                && width(line) != self.width
                && !self.has_brackets_as_tiles;
        }
        let is_known = |c: &char| self.characters.contains(c);
        if (width(line) == self.width && line.text.chars().all(|c| is_known(&c)))
            || self.is_a_row_with_odd_cells(line)
        {
            return false;
        }
        let strange: Vec<char> = marks.iter().copied().filter(|c| !is_known(c)).collect();
        let kinds = strange.iter().filter(|c| c.is_alphanumeric()).collect::<HashSet<_>>().len();
        // Several unknown letters are required, since a mostly empty row may hold a few lone ones.
        let is_header = kinds > 2 && self.values > 1 && line.values().count() == self.values;
        let is_label = kinds > 1
            && width(line) != self.width
            && line.text.split(|c: char| !c.is_alphanumeric()).any(|run| run.len() > 1);
        let is_other_text =
            2 * strange.len() >= marks.len() && (has_word(line) || is_header || is_label);
        match numbers(line) {
            Some(numbers)
                if numbers.len() > 4
                    && numbers
                        .windows(2)
                        .all(|pair| pair[0] < pair[1] && pair[1] - pair[0] == 1) =>
            {
                false
            }
            Some(numbers)
                if self.is_size(line, &numbers)
                    || (numbers.len() == 2 && strange == marks && line.text.contains(",,")) =>
            {
                true
            }
            Some(_) if line.values().count() == self.values => false,
            _ => is_other_text || is_a_comment(line, self.width),
        }
    }

    /// Whether `line` has as many cells as the other rows, and most of them hold known characters.
    fn is_a_row_with_odd_cells(&self, line: &TextLine) -> bool {
        let is_usual =
            |cell: &&str| !cell.is_empty() && cell.chars().all(|c| self.characters.contains(&c));
        let cells = || line.text.split(SEPARATORS).map(str::trim);
        self.separators > 2
            && cells().count() == self.separators + 1
            && 2 * cells().filter(is_usual).count() > self.separators + 1
    }

    /// Whether `numbers` give sizes: they are the map's sides, or are not shaped like a row.
    fn is_size(&self, line: &TextLine, numbers: &[usize]) -> bool {
        let is_short = width(line) < self.width;
        let is_strange = || line.text.chars().any(|c| !self.characters.contains(&c));
        let sides = [self.values, self.lines - 1];
        match numbers {
            &[a, b] | &[a, b, _] if ([a, b] == sides || [b, a] == sides) && is_strange() => true,
            [_] => is_short && (line.text.trim().len() < 3 || 2 * width(line) < self.width),
            _ => {
                numbers.len() <= MOST_SIZES
                    && numbers.len() != self.values
                    && (is_short || self.values == 1)
            }
        }
    }
}

/// Whether `line` is a comment, such as `; 12` above a level.
fn is_a_comment(line: &TextLine, usual_width: usize) -> bool {
    width(line) != usual_width && (line.text.starts_with("; ") || line.text.starts_with("// "))
}
