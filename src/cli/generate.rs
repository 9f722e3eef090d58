use std::path::PathBuf;

use clap::value_parser;
use jiff::civil::Date;

use super::output;
use crate::dice::Dice;
use crate::error::{Result, invalid};
use crate::formats::{Format, PictureStyle};
use crate::generate::{BoardKind, DEFAULT_DENSITY, MAX_DENSITY, MAX_KEYS, Recipe};
use crate::model::Size;
use crate::puzzles::{HARDEST, PuzzleKind, PuzzleRecipe};

#[derive(clap::Args)]
pub struct Generate {
    /// What to make
    #[arg(value_name = "KIND")]
    what: KindName,
    /// The file to write, as RON unless it ends in .tmx, .tmj, .png or .map, or - for standard
    /// output. A board, game or pack that it replaces is kept, under Replaced files in the library
    out: PathBuf,
    /// The width and height in tiles, such as 25x15. A puzzle chooses its own
    #[arg(long, value_name = "WxH", required_if_eq_any = ["maze", "cave", "arena", "dungeon"].map(|name| ("what", name)))]
    size: Option<Size>,
    /// The same seed gives the same board. Puzzles alone may change from release to release, so
    /// keep one as a file or a code [default: a random one, shown in the board's name]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Hide every tile that cannot be seen from a start
    #[arg(long)]
    hidden: bool,
    /// For a maze: the percentage of its inner walls to open [default: 0]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u32).range(0..=100))]
    loops: Option<u32>,
    /// For an arena: 2 or 4 [default: 2]
    #[arg(long, value_name = "N")]
    riders: Option<u32>,
    /// For an arena: the percentage that obstacles cover, up to 40 [default: 12]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u32).range(0..=i64::from(MAX_DENSITY)))]
    density: Option<u32>,
    /// For a dungeon: how many keys and doors, 1 to 4, if it has the rooms for them [default: 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_KEYS)))]
    keys: Option<u32>,
    /// For a puzzle: which kind
    #[arg(long, value_name = "K", ignore_case = true)]
    kind: Option<PuzzleKind>,
    /// For a puzzle: from 1 to 10 [default: 5]
    #[arg(long, value_name = "D", value_parser = value_parser!(u8).range(1..=i64::from(HARDEST)))]
    difficulty: Option<u8>,
    /// For a puzzle: the one of that day, in place of --kind, --difficulty and --seed
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = ["kind", "difficulty", "seed"])]
    daily: Option<Date>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindName {
    Maze,
    Cave,
    Arena,
    Dungeon,
    Puzzle,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let seed = self.seed.unwrap_or_else(Dice::fresh_seed);
        let board = match (self.what, self.size) {
            (KindName::Puzzle, _) | (_, None) => self.puzzle(seed)?.generate().board,
            (_, Some(size)) => {
                Recipe { kind: self.kind()?, size, seed, hidden: self.hidden }.generate()?
            }
        };
        let format = Format::for_extension(&self.out).unwrap_or(Format::Ron);
        output::write(&board, &self.out, format, PictureStyle::default())
    }

    fn puzzle(&self, seed: u64) -> Result<PuzzleRecipe> {
        let others = [self.loops, self.riders, self.density, self.keys];
        if self.size.is_some() || self.hidden || others.iter().any(Option::is_some) {
            return Err(invalid!(
                "a puzzle takes only --kind, --difficulty and --seed, or --daily"
            ));
        }
        let chosen = self.kind.map(|kind| PuzzleRecipe {
            kind,
            difficulty: self.difficulty.unwrap_or(5),
            seed,
        });
        let recipe = self.daily.map(PuzzleRecipe::daily).or(chosen);
        recipe.ok_or_else(|| {
            invalid!("a puzzle needs --kind (crates, ice, trail, switches or tron), or --daily")
        })
    }

    fn kind(&self) -> Result<BoardKind> {
        if self.kind.is_some() || self.difficulty.is_some() || self.daily.is_some() {
            return Err(invalid!("--kind, --difficulty and --daily are for a puzzle"));
        }
        Ok(match (self.what, self.loops, self.riders, self.density) {
            (KindName::Dungeon, None, None, None) => {
                BoardKind::Dungeon { keys: self.keys.unwrap_or(MAX_KEYS) }
            }
            (KindName::Maze | KindName::Cave | KindName::Arena, ..) if self.keys.is_some() => {
                return Err(invalid!("--keys is for a dungeon"));
            }
            (KindName::Maze, loops, None, None) => BoardKind::Maze { loops: loops.unwrap_or(0) },
            (KindName::Cave, None, None, None) => BoardKind::Cave,
            (KindName::Arena, None, riders @ (None | Some(2 | 4)), density) => BoardKind::Arena {
                four_riders: riders == Some(4),
                density: density.unwrap_or(DEFAULT_DENSITY),
            },
            (KindName::Arena, None, ..) => return Err(invalid!("an arena is for 2 or 4 riders")),
            _ => {
                return Err(invalid!(
                    "--loops is for a maze, and --riders and --density are for an arena"
                ));
            }
        })
    }
}
