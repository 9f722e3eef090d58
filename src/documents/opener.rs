//! Opens files, and the library's boards, games and packs. It changes no tab.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::opening::{self, Opened};
use super::{ChosenBoard, Event, OpenPack, Purpose, Tabs, received};
use crate::editor::{Document, LevelOrigin, Origin, TabId, UnsavedBoard};
use crate::error::Result;
use crate::formats::{Content, Hints};
use crate::generate::Recipe;
use crate::job::{Jobs, Task};
use crate::notice::Notice;
use crate::storage::{self, Folders, RawFile, Source, file_name};

/// The result of opening something, which says where to show it.
pub enum Arrival {
    NewTab(Document),
    OpenTab(TabId),
    /// A level of a pack, which may have a tab already.
    Level {
        document: Document,
        is_repeated: bool,
    },
    Pack(Arc<OpenPack>, Purpose),
    Tell(Event),
}

pub struct Opener {
    folders: Folders,
    task: Task<Vec<Arrival>>,
    arrivals: Vec<Arrival>,
}

impl Opener {
    pub fn new(jobs: &Jobs, folders: &Folders) -> Self {
        Self { folders: folders.clone(), task: Task::new(jobs), arrivals: Vec::new() }
    }

    pub fn collect(&mut self) -> Vec<Arrival> {
        let failed = |error| vec![Arrival::Tell(Event::Notice(Notice::error(error)))];
        self.arrivals
            .drain(..)
            .chain(self.task.result().into_iter().flat_map(|it| it.unwrap_or_else(failed)))
            .collect()
    }

    fn start(&mut self, title: &str, work: impl FnOnce() -> Result<Arrival> + Send + 'static) {
        self.task.start(title, || Ok(vec![work()?]));
    }

    pub fn open(&mut self, path: PathBuf, hints: Hints, tabs: &Tabs) {
        let path = std::path::absolute(&path).unwrap_or(path);
        if let Some(tab) = tabs.on_file(&path) {
            return self.arrivals.push(Arrival::OpenTab(tab.id));
        }
        let title = format!("Opening {}", file_name(&path));
        let folders = self.folders.clone();
        self.task.start(title, move || arrivals_of(RawFile::read(&path)?, hints, false, &folders));
    }

    pub fn import(&mut self, file: RawFile, hints: Hints, is_accepted: bool) {
        let folders = self.folders.clone();
        self.task.start("Reading the map", move || arrivals_of(file, hints, is_accepted, &folders));
    }

    pub fn generate(&mut self, recipe: Recipe, name: String) {
        self.start("Generating the board", move || {
            let mut board = recipe.generate()?;
            if !name.is_empty() {
                board.set_name(&name);
            }
            Ok(Arrival::NewTab(Document::unsaved(board)))
        });
    }

    /// Opens a library entry. An open board is taken from its tab, with any unsaved edits.
    pub fn load(&mut self, source: Source, purpose: Purpose, tabs: &Tabs) {
        let is_for_editing = matches!(purpose, Purpose::Edit | Purpose::Arrange);
        match (&source, source.file().and_then(|path| tabs.on_file(path))) {
            (_, Some(tab)) if is_for_editing => self.arrivals.push(Arrival::OpenTab(tab.id)),
            (_, Some(tab)) => self.arrivals.push(played(ChosenBoard::of(tab), purpose)),
            (Source::File(path), None) if purpose == Purpose::Edit => {
                self.open(path.clone(), Hints::default(), tabs)
            }
            (Source::BuiltIn(_), None)
                if is_for_editing && let Ok(Content::Board(board)) = source.load() =>
            {
                self.edit(ChosenBoard::new(String::new(), board), tabs)
            }
            _ => self.start(&format!("Opening {}", source.name()), move || {
                let content = source.load()?;
                let title =
                    storage::title_of(content.name(), source.file().unwrap_or(Path::new("")));
                Ok(match content {
                    Content::Board(board) => {
                        let file = source.file().map(Path::to_owned);
                        played(ChosenBoard { file, ..ChosenBoard::new(title, board) }, purpose)
                    }
                    Content::Game(game) => Arrival::Tell(Event::Resume(title, game)),
                    Content::Pack(pack) => {
                        Arrival::Pack(OpenPack::new(Some(source), pack), purpose)
                    }
                })
            }),
        }
    }

    /// Goes to the board's own tab, else to its file, else to a tab with the same tiles.
    pub fn edit(&mut self, ChosenBoard { board, tab, file, level, .. }: ChosenBoard, tabs: &Tabs) {
        if let Some(level) = level
            && let Some(path) = level.pack.file().map(Path::to_owned)
        {
            return self.start("Opening the level", move || {
                let origin = Origin::Level(LevelOrigin::new(&path, level.index(), &board)?);
                let alike = level.pack.pack.levels.iter().filter(|other| other.board == board);
                Ok(Arrival::Level {
                    is_repeated: alike.count() > 1,
                    document: Document::new(board, origin),
                })
            });
        }
        let own = tab.and_then(|id| tabs.get(id));
        let alike = tabs.all().iter().find(|tab| file.is_none() && *tab.board() == board);
        match (own.or(alike), file) {
            (Some(tab), _) => self.arrivals.push(Arrival::OpenTab(tab.id)),
            (None, Some(path)) => self.open(path, Hints::default(), tabs),
            (None, None) => {
                let built_in = storage::built_in_boards()
                    .contains(&board)
                    .then(|| board.details.name.to_string());
                let origin = built_in.map_or(Origin::Nowhere, Origin::BuiltIn);
                self.arrivals.push(Arrival::NewTab(Document::new(board, origin)));
            }
        }
    }
}

fn played(chosen: ChosenBoard, purpose: Purpose) -> Arrival {
    Arrival::Tell(Event::Play(Box::new(chosen), purpose))
}

fn arrivals_of(
    file: RawFile,
    hints: Hints,
    is_accepted: bool,
    folders: &Folders,
) -> Result<Vec<Arrival>> {
    let path = file.path.clone();
    let (content, origin, is_unsaved, warnings) = match opening::open(file, hints, is_accepted)? {
        Opened::File { content, is_received: true, warnings, .. } => {
            return Ok(received_arrivals(content, path.as_deref(), warnings, folders));
        }
        Opened::File { content, origin, is_unsaved, warnings, .. } => {
            (content, origin, is_unsaved, warnings)
        }
        Opened::NotYet(question) => return Ok(vec![Arrival::Tell(question)]),
    };
    let arrival = match content {
        Content::Board(board) if is_unsaved => {
            Arrival::NewTab(Document::recovered(UnsavedBoard { board, origin }))
        }
        Content::Board(board) => Arrival::NewTab(Document::new(board, origin)),
        Content::Game(game) => {
            let title = storage::title_of(
                game.round.board().name(),
                path.as_deref().unwrap_or(Path::new("Game")),
            );
            Arrival::Tell(Event::Resume(title, game))
        }
        Content::Pack(pack) => {
            Arrival::Pack(OpenPack::new(path.clone().map(Source::File), pack), Purpose::Ride)
        }
    };
    let warnings = warnings.into_iter().map(Notice::warning).map(Event::Notice);
    Ok(warnings.chain(path.map(Event::UsedFile)).map(Arrival::Tell).chain([arrival]).collect())
}

/// Saves a shared board or pack in the library, and opens it even if that fails. It opens for play,
/// since the editor would give its secrets away.
fn received_arrivals(
    mut content: Content,
    came_in: Option<&Path>,
    warnings: Vec<String>,
    folders: &Folders,
) -> Vec<Arrival> {
    let kept =
        received::keep(&mut content, came_in.map(|path| storage::title_of(None, path)), folders);
    let title = storage::title_of(content.name(), Path::new(""));
    let notice = match &kept {
        Ok(_) => Notice::done(format!("{title} is in your library")),
        Err(error) => Notice::error(format!("{title} could not be kept in the library. {error}")),
    };
    let arrival = match content {
        Content::Pack(pack) => {
            Some(Arrival::Pack(OpenPack::new(kept.ok().map(Source::File), pack), Purpose::Ride))
        }
        content => content.into_board().ok().map(|board| {
            played(
                ChosenBoard { file: kept.ok(), ..ChosenBoard::new(title, board) },
                Purpose::OwnGoal,
            )
        }),
    };
    let notices = warnings.into_iter().map(Notice::warning).chain([notice]);
    notices.map(Event::Notice).map(Arrival::Tell).chain(arrival).collect()
}
