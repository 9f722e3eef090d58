//! Run-length encoding, as levels and walks have it: `3#` for `###`, and `2(#-)` for `#-#-`.

use crate::limits::MAX_NESTING;

/// `None` if a count or a bracket is left open, or it comes to more than `most` bytes.
pub fn expand_runs(text: &str, most: usize) -> Option<String> {
    let (mut expanded, mut count) = (String::new(), None::<usize>);
    // For each open bracket, where it began and how often it is repeated.
    let mut groups = Vec::new();
    for character in text.chars() {
        let (start, times) = match character {
            _ if let Some(digit) = character.to_digit(10) => {
                count = Some(count.unwrap_or(0).checked_mul(10)?.checked_add(digit as usize)?);
                continue;
            }
            '(' if groups.len() == MAX_NESTING => return None,
            '(' => {
                groups.push((expanded.len(), count.take()));
                continue;
            }
            ')' => groups.pop().filter(|_| count.is_none())?,
            _ => {
                expanded.push(character);
                (expanded.len() - character.len_utf8(), count.take())
            }
        };
        let (run, times) = (expanded.len() - start, times.unwrap_or(1));
        if times == 0 || run == 0 || run.saturating_mul(times) > most.saturating_sub(start) {
            return None;
        }
        (1..times).for_each(|_| expanded.extend_from_within(start..start + run));
    }
    (count.is_none() && groups.is_empty()).then_some(expanded)
}
