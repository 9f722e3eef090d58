use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Gridlight's own boards, saved games and packs
    Ron,
    /// The printed grid, with borders between the tiles
    Grid,
    /// A Tron position, one line a row
    Dump,
    /// A Tron position, as one line of integers
    Line,
    /// The rows of a board file, without quotes
    Rows,
    /// A map of the 2010 Google AI Challenge
    Contest,
    /// A Moving AI benchmark map
    Movingai,
    /// A Tiled map
    Tmx,
    /// A Tiled map in JSON
    Tmj,
    /// Any rectangle of characters or separated values; read only
    Table,
    /// A picture
    Png,
    /// A share code: the whole board or pack as one line
    Code,
    /// A Sokoban level or collection
    Sokoban,
}

impl Format {
    /// The format that the extension of `path` implies, if any.
    pub fn for_extension(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let distinct = [Self::Ron, Self::Tmx, Self::Tmj, Self::Png, Self::Movingai, Self::Sokoban];
        distinct.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Whether `path` has one of the extensions of Sokoban files.
    pub fn is_named_sokoban(path: &Path) -> bool {
        path.extension()
            .is_some_and(|own| ["xsb", "sok", "slc"].iter().any(|it| own.eq_ignore_ascii_case(it)))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
            Self::Png => "png",
            Self::Movingai => "map",
            Self::Sokoban => "xsb",
            Self::Grid
            | Self::Dump
            | Self::Line
            | Self::Rows
            | Self::Contest
            | Self::Table
            | Self::Code => "txt",
        }
    }
}
