//! Bringing boards and games into a view: from files, the library and the generators.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::App;
use crate::editor::{Document, Origin};
use crate::error::{Error, Result};
use crate::formats::{Content, Format, Hints, Import};
use crate::generate::Recipe;
use crate::play::Walk;
use crate::storage::{self, Entry, Recovered, Source, Stamp};
use crate::ui::action::{Action, View};
use crate::ui::dialogs::Question;
use crate::ui::venue::Venue;

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A board from another format is never saved over its source.
pub(super) fn origin(path: PathBuf, format: Format, stamp: Stamp) -> Origin {
    if format == Format::Ron { Origin::File(path, stamp) } else { Origin::Imported(path) }
}

impl App {
    pub(super) fn open(&mut self, path: PathBuf, hints: Hints) {
        let path = std::path::absolute(&path).unwrap_or(path);
        if let Some(id) = self.editor.workspace.tab_of(&path).map(|tab| tab.id) {
            self.editor.workspace.activate(id);
            return self.show(View::Editor);
        }
        self.shell.in_background(format!("Opening {}", file_name(&path)), move || {
            let result = storage::open(&path, &hints);
            Ok(Action::Opened(path, hints, result))
        });
    }

    pub(super) fn opened(
        &mut self,
        path: PathBuf,
        hints: Hints,
        result: Result<(Import, Stamp)>,
    ) -> Result<()> {
        let (Import { content, format, warnings }, stamp) = match result {
            Ok(opened) => opened,
            Err(error) => {
                self.shell.ask(what_settles(&error, &path, &hints).ok_or(error)?);
                return Ok(());
            }
        };
        for warning in warnings {
            self.warn(warning);
        }
        self.shell.settings.remember_file(&path);
        match content {
            Content::Board(board) => {
                self.open_tab(Document::new(board, origin(path, format, stamp)))
            }
            Content::Game(game) => {
                let title = storage::title_of(game.round.board(), &path);
                self.shell.emit(Action::Resume { title, game });
            }
        }
        Ok(())
    }

    /// A file that is open is taken as it is in its tab, saved or not.
    pub(super) fn use_entry(&mut self, entry: Arc<Entry>, view: View) {
        let file = match (&entry.source, self.tab_of(&entry.source)) {
            (_, Some(tab)) => return self.visit(Venue::of(tab), view),
            (Source::File(path), None) if view == View::Editor => {
                return self.open(path.clone(), Hints::default());
            }
            (Source::File(path), None) => Some(path.clone()),
            (Source::BuiltIn(_), None) => None,
        };
        self.shell.in_background(format!("Opening {}", entry.title), move || {
            let title = entry.title.clone();
            Ok(match entry.source.load()? {
                Content::Board(board) => {
                    Action::Visit(Box::new(Venue { file, ..Venue::new(title, board) }), view)
                }
                Content::Game(game) => Action::Resume { title, game },
            })
        });
    }

    pub(super) fn visit(&mut self, venue: Venue, view: View) {
        match view {
            View::Tron => {
                self.tron.set_up(venue);
                self.show(View::Tron);
            }
            View::Explore => self.shell.in_background(format!("Preparing {}", venue.title), || {
                let walk = Walk::new(venue.board.clone())?;
                Ok(Action::Explore(Box::new(venue), Box::new(walk)))
            }),
            View::Editor | View::Library => self.go_to_editor(venue),
        }
    }

    /// Goes to the board's own tab, else to its file, else to a tab with the same tiles.
    fn go_to_editor(&mut self, Venue { board, tab, file, .. }: Venue) {
        let workspace = &mut self.editor.workspace;
        let own = tab.and_then(|id| workspace.tab(id));
        let alike = workspace.tabs().iter().find(|tab| file.is_none() && *tab.board() == board);
        match (own.or(alike).map(|tab| tab.id), file) {
            (Some(id), _) => workspace.activate(id),
            (None, Some(path)) => return self.open(path, Hints::default()),
            (None, None) => workspace.open(Document::new(board, Origin::Nowhere)),
        }
        self.show(View::Editor);
    }

    pub(super) fn generate(&mut self, recipe: Recipe, name: String) {
        self.shell.in_background("Generating the board", move || {
            let mut board = recipe.generate()?;
            if !name.is_empty() {
                board.set_name(&name);
            }
            Ok(Action::OpenTab(Box::new(Document::unsaved(Recovered { board, file: None }))))
        });
    }
}

/// The question to ask where the command line would want a flag.
fn what_settles(error: &Error, path: &Path, hints: &Hints) -> Option<Question> {
    let (name, again) = (file_name(path), |hints| Action::Open(path.to_owned(), hints));
    match error.root() {
        Error::UnclearFormat => {
            let read_as = |format| again(Hints { from: Some(format), ..hints.clone() });
            let text = format!("{name} can be read in two ways.");
            Some(
                Question::new("Which format is this?", text)
                    .or("Rows: x is an Exit, and digits are starts", read_as(Format::Rows))
                    .or("Dump: x is an obstacle, and digits are trails", read_as(Format::Dump)),
            )
        }
        Error::UnclearLayer { layers } if !layers.is_empty() => {
            let text = format!("The filled cells of one layer of {name} become Obstacles.");
            let question = Question::new("Which layer holds the obstacles?", text);
            Some(layers.iter().fold(question, |question, layer| {
                question.or(layer, again(Hints { obstacles: Some(layer.clone()), ..hints.clone() }))
            }))
        }
        _ => None,
    }
}
