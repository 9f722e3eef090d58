use super::clutter::{self, Body};
use super::customs::is_line;
use super::guess;
use super::prose::{has_word, is_a_sentence};
use super::split::{self, Layout};
use crate::error::{Error, Result, invalid};
use crate::formats::guess::{Guess, settle};
use crate::formats::legend::{BLANK, LegendEntry};
use crate::formats::symbols::{CLOSED_BORDER, Symbol, Symbols};
use crate::formats::text::excerpt;
use crate::formats::text_body::{TextBody, TextLine};
use crate::formats::{Format, Import};

pub struct ForeignMap<'a> {
    pub symbols: Symbols,
    layout: Layout,
    body: Body<'a>,
}

impl<'a> ForeignMap<'a> {
    pub fn of(input: &TextBody<'a>, legend: &[LegendEntry]) -> Result<Self> {
        let body = clutter::body(input, legend)?;
        if legend.is_empty() {
            refuse_markdown(&body.rows)?;
        }
        let (symbols, layout) = split::split(&body.rows, legend)?;
        Ok(Self { symbols, layout, body })
    }

    pub fn has_separators(&self) -> bool {
        self.layout != Layout::Characters
    }

    /// Whether the text may be read as a map though nobody has said that it is one.
    pub fn looks_like_a_map(&self) -> bool {
        let size = self.symbols.cells().size();
        // The horizontal lines of a boxed table are ignored, since prose may stand between them.
        let is_a_rule = |row: &&TextLine| row.text.chars().all(|c| "+-= ".contains(c));
        let rows = self.body.rows.iter().filter(|row| !is_a_rule(row));
        let is_prose = !matches!(self.layout, Layout::Separated(_) | Layout::Columns)
            && self.symbols.find(BLANK).is_some()
            && 2 * rows.clone().filter(|row| is_a_sentence(row)).count() > rows.count();
        let is_amid_prose = self.body.clutter.len() - self.body.remarks > 12 + self.body.rows.len();
        size.width().min(size.height()) > 1
            && !is_prose
            && !is_amid_prose
            && has_few_symbols(&self.symbols)
    }

    /// `slip` is why the file is not in one of Gridlight's own formats, if it nearly is.
    pub fn read(&self, legend: &[LegendEntry], slip: Option<Error>) -> Import {
        let doubt = slip.or_else(|| self.missing_rows().filter(|_| legend.is_empty()));
        let mut import =
            settle(guess::fitting(&Guess::new(&self.symbols, legend)), doubt, Format::Table);

        let first_row = self.body.rows[0].number;
        let title = self.body.clutter.first().filter(|line| {
            line.number < first_row && has_word(line) && !line.text.contains([':', '='])
        });
        let is_unread = |line: &&TextLine| {
            Some(line.number) != title.map(|title| title.number) && !self.is_its_size(line)
        };
        let unread: Vec<&TextLine> = self.body.clutter.iter().filter(is_unread).collect();
        if let [first, more @ ..] = &unread[..] {
            let others = match more {
                [] => String::new(),
                [second] => format!(", and so is line {}", second.number),
                _ => format!(", and so are {} more", more.len()),
            };
            import.warnings.push(format!(
                "line {} ({}) is no row and is left out{others}",
                first.number,
                excerpt(first.text.trim())
            ));
        }
        import.warnings.extend(self.overlong_row().map(|row| {
            format!("line {} alone is longer than the others, which are filled up", row.number)
        }));
        if let Some(title) = title {
            import.content.set_name(
                title.text.trim_matches(|c: char| c.is_whitespace() || ",;\"#/".contains(c)),
            );
        }
        import
    }

    fn overlong_row(&self) -> Option<&TextLine<'a>> {
        let width = |row: &TextLine| row.text.trim_end().chars().count();
        let longest = self.body.rows.iter().max_by_key(|row| width(row))?;
        let mut others =
            self.body.rows.iter().filter(|row| row.number != longest.number).map(width);
        let usual = others
            .next()
            .filter(|&usual| usual < width(longest) && self.layout == Layout::Characters)?;
        (self.body.rows.len() > 3 && others.all(|other| other == usual)).then_some(longest)
    }

    fn sides(&self) -> [usize; 2] {
        let size = self.symbols.cells().size();
        [size.width(), size.height()].map(|side| side as usize)
    }

    fn is_its_size(&self, line: &TextLine) -> bool {
        clutter::numbers(line)
            .is_some_and(|numbers| numbers.iter().all(|number| self.sides().contains(number)))
    }

    /// A first line that gives the width, and more rows than there are, means a file cut short.
    fn missing_rows(&self) -> Option<Error> {
        let [width, height] = self.sides();
        let header = self
            .body
            .clutter
            .first()
            .filter(|line| line.number < self.body.rows[0].number && !self.is_its_size(line))?;
        let promised = match clutter::numbers(header)?[..] {
            [columns, rows] | [rows, columns] if columns == width && rows > height => rows,
            _ => return None,
        };
        Some(invalid!("the header promises {promised} rows, but {height} were found"))
    }
}

/// Whether a few symbols fill most cells, which is not so in prose or in a table of data.
fn has_few_symbols(symbols: &Symbols) -> bool {
    let filled: Vec<Symbol> =
        symbols.all().into_iter().filter(|&symbol| symbols.name(symbol) != BLANK).collect();
    let cells = |some: &[Symbol]| some.iter().map(|&symbol| symbols.count(symbol)).sum::<usize>();
    let is_drawn = |&symbol: &Symbol| is_line(symbols, symbol);
    let border = symbols.border_shares();
    let (drawn, others): (Vec<Symbol>, Vec<Symbol>) = filled.iter().copied().partition(is_drawn);
    let is_tile_ids = filled.iter().all(|&symbol| symbols.name(symbol).parse::<i16>().is_ok());
    let most = cells(&drawn) + cells(&others[..others.len().min(4)]);
    let is_a_full_rectangle = symbols.find(BLANK).is_none();
    let is_framed =
        drawn.iter().map(|&line| border[usize::from(line)]).sum::<f64>() >= CLOSED_BORDER;
    let is_mostly_sky = symbols.find(BLANK).is_some_and(|blank| symbols.share(blank) >= 0.7);
    10 * most
        >= if is_framed || is_a_full_rectangle || is_mostly_sky { 5 } else { 7 } * cells(&filled)
        || (is_tile_ids && filled.len() > 1 && symbols.share(filled[0]) > 0.2)
}

/// The bars between a Markdown table's cells would be taken for thin walls.
fn refuse_markdown(rows: &[TextLine]) -> Result<()> {
    let is_a_rule =
        |row: &TextLine| row.text.contains("--") && row.text.chars().all(|c| "|-: ".contains(c));
    match rows {
        [first, rule, rest @ ..]
            if first.text.starts_with('|')
                && is_a_rule(rule)
                && !rest.iter().chain([first]).any(is_a_rule) =>
        {
            Err(rule.error("this looks like a Markdown table; save its cells as CSV"))
        }
        _ => Ok(()),
    }
}
