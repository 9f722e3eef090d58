//! Divides an XSB text into levels, and gives each level its title, author and notes.

use std::ops::Range;

use super::Collection;
use super::level::{FLOOR, Level, PIECES, Words};
use crate::error::{Result, invalid};
use crate::formats::text_body::{TextBody, TextLine};

const MOST_LINES: usize = 1_000_000;

pub fn read(input: &TextBody) -> Result<Collection> {
    let lines = Vec::from_iter(input.lines().take(MOST_LINES + 1));
    if lines.len() > MOST_LINES {
        return Err(invalid!("a collection has at most {MOST_LINES} lines"));
    }
    let blocks = blocks(&lines);
    let rows_of = |block: &Range<usize>| {
        let rows = lines[block.clone()].iter().filter(|line| !line.is_blank());
        Level {
            lines: rows.map(|line| (line.number, row_of(line).into())).collect(),
            ..Level::default()
        }
    };
    let mut collection =
        Collection { levels: blocks.iter().map(rows_of).collect(), ..Collection::default() };
    let end = blocks.last().map_or(0, |block| block.end);
    let has = |lines: &[TextLine], wanted| {
        lines.iter().any(|it| field(it).is_some_and(|it| it.0 == wanted))
    };
    let fields_follow = has(&lines[end..], Field::Title) || has(&lines[end..], Field::Author);
    let after_the_first = &lines[blocks.first().map_or(0, |block| block.end)..];
    let titles_lead = has(after_the_first, Field::Title) && !has(&lines[end..], Field::Title);
    let starts = [0].into_iter().chain(blocks.iter().map(|block| block.end));
    let ends = blocks.iter().map(|block| block.start).chain([lines.len()]);
    let gaps = Vec::from_iter(starts.zip(ends).map(|(start, end)| &lines[start..end]));
    let above_the_second = gaps.get(1).map_or(&[][..], |gap| &gap[last_paragraph(gap)..]);
    let layout = TitleLayout {
        fields_follow,
        titles_follow: fields_follow && !titles_lead,
        title_lines: above_the_second.iter().filter(|line| is_plain(line)).count().max(1),
    };
    for (next, gap) in gaps.into_iter().enumerate() {
        collection.share_out(gap, next, layout);
    }
    Ok(collection)
}

/// The line without any `;` comment at its end.
fn row_of<'a>(line: &TextLine<'a>) -> &'a str {
    line.text.split(';').next().unwrap_or_default().trim_end()
}

fn is_symbol(character: char) -> bool {
    PIECES.contains(&character) || FLOOR.contains(&character) || "0123456789|()".contains(character)
}

/// A few wrong characters are allowed, so that a mistyped level is reported as damaged.
fn is_walled_row(line: &TextLine) -> bool {
    let row = row_of(line).trim_start();
    let pieces = row.matches(PIECES).count();
    let others = row.matches(|c| !is_symbol(c)).count();
    row.contains('#')
        && others < pieces
        && !row.ends_with(|c: char| c.is_ascii_digit())
        && field(line).is_none()
}

/// The lines of each level.
fn blocks(lines: &[TextLine]) -> Vec<Range<usize>> {
    let is_walled = Vec::from_iter(lines.iter().map(is_walled_row));
    let is_double_spaced = !is_walled.windows(2).any(|pair| pair == [true, true])
        && !lines.iter().any(|line| line.text.contains('|'));
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let is_joined = |block: &&mut Range<usize>| {
            block.end == index
                || (is_double_spaced && block.end + 1 == index && lines[block.end].is_blank())
        };
        let row = row_of(line);
        let is_open_row = row.chars().all(is_symbol)
            && row.ends_with(|c| PIECES.contains(&c) || FLOOR.contains(&c));
        match blocks.last_mut().filter(is_joined) {
            Some(block) if is_walled[index] || is_open_row => block.end = index + 1,
            _ if is_walled[index] => blocks.push(index..index + 1),
            _ => {}
        }
    }
    // A single line of nothing but walls is a divider between levels.
    blocks.retain(|block| block.len() > 1 || lines[block.start].text.contains(&PIECES[1..]));
    blocks
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Title,
    Author,
    Collection,
    Comment,
    /// A field that a board does not hold, such as a date or a solution.
    Other,
}

/// A line such as `Title: Hall`, which may be written as a comment.
fn field<'a>(line: &TextLine<'a>) -> Option<(Field, &'a str)> {
    let (name, value) = line.text.trim().trim_start_matches(';').split_once(':')?;
    let field = match name.trim().to_lowercase().as_str() {
        "title" => Field::Title,
        "author" => Field::Author,
        "collection" | "set" => Field::Collection,
        "comment" => Field::Comment,
        "date" | "email" | "homepage" | "solution" | "comment-end" | "comment_end" => Field::Other,
        "copyright" | "license" | "licence" | "blog" | "url" | "limit" => {
            return Some((Field::Comment, line.text.trim().trim_start_matches([';', ' '])));
        }
        _ => return None,
    };
    Some((field, value.trim()))
}

fn is_plain(line: &TextLine) -> bool {
    !line.is_blank() && field(line).is_none()
}

/// Where the last lines of text in `gap` begin.
fn last_paragraph(gap: &[TextLine]) -> usize {
    let last_text = gap.iter().rposition(|line| !line.is_blank()).unwrap_or(0);
    gap[..last_text].iter().rposition(TextLine::is_blank).map_or(0, |blank| blank + 1)
}

/// Where a file puts the titles and the other fields of its levels.
#[derive(Clone, Copy)]
struct TitleLayout {
    fields_follow: bool,
    /// Some files have the title above a level, and its author below.
    titles_follow: bool,
    /// How many plain lines stand above a level.
    title_lines: usize,
}

impl Collection {
    /// Assigns the text in `gap`, before level `next`, to a level or to the collection. A line that
    /// touches only one level belongs to that level, and otherwise `layout` decides.
    fn share_out(&mut self, gap: &[TextLine], next: usize, layout: TitleLayout) {
        let (has_previous, has_next) = (next > 0, next < self.levels.len());
        let first_blank = gap.iter().position(TextLine::is_blank).unwrap_or(gap.len());
        let last_blank = gap.iter().rposition(TextLine::is_blank);
        let last_paragraph = last_paragraph(gap);
        let plain = (0..gap.len()).rev().filter(|&index| is_plain(&gap[index]));
        let first_of_the_title = plain.take(layout.title_lines).last().unwrap_or(0);
        for (index, line) in gap.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
            let touches_previous = has_previous && index < first_blank;
            let touches_next = Some(index) > last_blank;
            let field = field(line);
            let is_next = has_next
                && match field {
                    _ if has_previous && touches_previous != touches_next => touches_next,
                    Some((field, _)) => {
                        let follows = if field == Field::Title {
                            layout.titles_follow
                        } else {
                            layout.fields_follow
                        };
                        !follows && (has_previous || index >= last_paragraph)
                    }
                    // A heading with no blank line in it ends with the first level's title.
                    None if !has_previous && last_paragraph == 0 => index >= first_of_the_title,
                    None => index >= last_paragraph,
                };
            let level = if is_next { Some(next) } else { next.checked_sub(1) };
            match (field, level) {
                (Some((Field::Collection, title)), _) if !has_previous => {
                    self.words.title = title.into()
                }
                (_, Some(level)) => take_in(&mut self.levels[level].words, line),
                (_, None) => take_in(&mut self.words, line),
            }
        }
    }
}

/// Adds `line` to `words`. The first plain line that is more than a number is the title, unless a
/// `Title:` field gives one.
fn take_in(words: &mut Words, line: &TextLine) {
    let text = line.text.trim().trim_start_matches([';', '#']).trim();
    match field(line) {
        Some((Field::Title, title)) => words.title = title.into(),
        Some((Field::Author, author)) => words.author = author.into(),
        Some((Field::Comment, note)) if !note.is_empty() => words.note(note),
        Some(_) => {}
        None if !text.contains(char::is_alphanumeric) || is_a_solution(text) => {}
        None if words.title.is_empty() || is_a_number(&words.title) => {
            words.title = text.trim_matches('\'').into()
        }
        None => words.note(text),
    }
}

fn is_a_number(title: &str) -> bool {
    title.trim_start_matches("Level ").parse::<u32>().is_ok()
}

/// Solutions are kept out of the notes, which are shown before play.
fn is_a_solution(text: &str) -> bool {
    text.contains(['L', 'U', 'R', 'D'])
        && text.len() > 4
        && text.chars().all(|c| "lurdLURD".contains(c))
}
