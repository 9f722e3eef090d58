//! An unfinished match as it is stored: a saved game, under a comment that holds its plan.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use super::match_plan::{MatchPlan, goal_met_by};
use super::playlist::Playlist;
use crate::documents::ChosenBoard;
use crate::error::{Result, invalid};
use crate::formats::{self, Content, Hints};
use crate::model::{Goal, short_title};
use crate::pack::PackLevel;
use crate::rules::Game;
use crate::storage::{self, CupMatch, People, Recoverable, Rotation, Setup};

const LABEL: &str = "// Unfinished match, version 2: ";
/// Version 1 holds only the board's title and the rotation.
const FIRST_LABEL: &str = "// Unfinished match on: ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptMatch {
    pub game: Game,
    pub plan: StoredPlan,
}

/// A [`MatchPlan`] without the board's tiles and the riders, which the game holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredPlan {
    pub title: String,
    /// The board's file, by which the next arena in the library is found.
    file: Option<OsString>,
    setup: Setup,
    playlist: Option<Playlist>,
    pub goal: Option<Goal>,
    pub is_level: bool,
    #[serde(default)]
    pub in_cup: Option<CupMatch>,
}

impl KeptMatch {
    pub fn new(
        MatchPlan { board, setup, playlist, goal, is_level, in_cup }: &MatchPlan,
        game: &Game,
    ) -> Self {
        let plan = StoredPlan {
            title: board.title.clone(),
            file: board.file.clone().map(Into::into),
            // A rider may be an external command, which must never be stored in a file.
            setup: Setup { riders: Vec::new(), people: People::default(), ..setup.clone() },
            // RON cannot hold a path that is not Unicode. Better lose the playlist than the match.
            playlist: playlist.clone().filter(|playlist| ron::to_string(playlist).is_ok()),
            goal: goal.clone(),
            is_level: *is_level,
            in_cup: *in_cup,
        };
        Self { game: game.clone(), plan }
    }

    pub fn to_plan(&self) -> MatchPlan {
        let StoredPlan { title, file, setup, playlist, goal, is_level, in_cup } = self.plan.clone();
        let board = ChosenBoard::new(short_title(&title), self.game.round.board().clone());
        MatchPlan {
            board: ChosenBoard { file: file.map(Into::into), ..board },
            setup: Setup { riders: self.game.riders.clone(), ..setup },
            playlist,
            goal,
            is_level,
            in_cup,
        }
    }

    /// Works out the plan from what version 1 has stored.
    fn of_version_one(title: &str, rotation: Rotation, game: &Game) -> Self {
        let goal = goal_met_by(game).filter(|_| rotation == Rotation::SameBoard);
        let is_it =
            |it: &PackLevel| Some(&it.goal) == goal.as_ref() && it.board == *game.round.board();
        let is_level = storage::built_in_packs().iter().any(|pack| pack.levels.iter().any(is_it));
        let board = ChosenBoard::new(short_title(title), game.round.board().clone());
        Self::new(
            &MatchPlan {
                board,
                setup: Setup::of_game(game, rotation),
                playlist: None,
                goal,
                is_level,
                in_cup: None,
            },
            game,
        )
    }
}

impl Recoverable for KeptMatch {
    fn title(&self) -> String {
        format!("The match on {}", self.plan.title)
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        storage::labelled(LABEL, &self.plan, &formats::write_game(&self.game)?)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Content::Game(game) = formats::read(bytes, &Hints::default())?.content else {
            return Err(invalid!("this is a board, and no game"));
        };
        Ok(if let Some(plan) = storage::label_of(LABEL, bytes) {
            Self { game: *game, plan }
        } else if let Some((title, rotation)) = storage::label_of::<(String, _)>(FIRST_LABEL, bytes)
        {
            Self::of_version_one(&title, rotation, &game)
        } else {
            let title = short_title(game.round.board().name().unwrap_or("Untitled"));
            Self::new(
                &MatchPlan::of_saved(ChosenBoard::new(title, game.round.board().clone()), &game),
                &game,
            )
        })
    }
}
