use std::path::{Path, PathBuf};

use egui::{Context, RichText, Ui};
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icons;

use super::browse::{browser, show_browser};
use super::{Answer, Dialog, Flow, footer, modal};
use crate::formats::Format;
use crate::storage::unused_path;
use crate::ui::action::{Action, Output};
use crate::ui::shell::Shell;
use crate::ui::widgets;

/// Asks where to write something. It suggests a name that is free, so Enter alone is safe.
pub struct SaveFile {
    output: Output,
    folder: PathBuf,
    name: String,
    browser: Option<Box<FileDialog>>,
    is_asking_to_replace: bool,
}

impl Output {
    fn extension(&self) -> &'static str {
        match self {
            Self::Export(_, format) => format.extension(),
            Self::Tab(_) | Self::Game(_) => Format::Ron.extension(),
        }
    }
}

impl SaveFile {
    pub fn new(output: Output, title: &str, folder: &Path) -> Self {
        let suggestion = unused_path(folder, title, output.extension());
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy().into();
        Self { output, folder: folder.into(), name, browser: None, is_asking_to_replace: false }
    }

    /// The name may be a whole path. It gets its extension, though plain text may have any other.
    fn path(&self) -> PathBuf {
        let (mut path, extension) = (self.folder.join(self.name.trim()), self.output.extension());
        let is_plain = extension == Format::Rows.extension();
        if !path.extension().is_some_and(|typed| is_plain || typed.eq_ignore_ascii_case(extension))
        {
            path.add_extension(extension);
        }
        path
    }

    fn form(&mut self, ui: &mut Ui, shell: &mut Shell) -> Flow {
        widgets::main_field(ui, &mut self.name, "File name");
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| {
                ui.label(
                    RichText::new(format!("{}  {}", icons::FOLDER, self.folder.display())).weak(),
                )
            },
            |ui| {
                if ui.button("Another folder…").clicked() {
                    self.browser.insert(browser(&self.folder, "Choose a folder")).pick_directory();
                }
            },
        );
        let has_folder = self
            .path()
            .parent()
            .is_some_and(|folder| folder.is_dir() || folder == shell.folders.saves);
        if !has_folder {
            ui.colored_label(ui.visuals().error_fg_color, "That folder does not exist.");
        }
        match footer(ui, &["Save"], has_folder && !self.name.trim().is_empty(), "Cancel") {
            Answer::Pending => return Flow::Stay,
            Answer::Cancel => {}
            Answer::Choice(_) if self.path().exists() => {
                self.is_asking_to_replace = true;
                return Flow::Stay;
            }
            Answer::Choice(_) => shell.emit(Action::Write(self.output.clone(), self.path())),
        }
        Flow::Close
    }

    /// Going back is the choice that Enter takes, so a double press replaces nothing.
    fn replace_question(&mut self, ui: &mut Ui, shell: &mut Shell) -> Flow {
        ui.label(format!("{} already exists.", self.path().display()));
        match footer(ui, &["Choose another name", "Replace"], true, "Cancel") {
            Answer::Pending => return Flow::Stay,
            Answer::Cancel => {}
            Answer::Choice(0) => {
                self.is_asking_to_replace = false;
                return Flow::Stay;
            }
            Answer::Choice(_) => shell.emit(Action::Write(self.output.clone(), self.path())),
        }
        Flow::Close
    }
}

impl Dialog for SaveFile {
    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Flow {
        if let Some(browser) = &mut self.browser {
            show_browser(browser, ctx);
            self.folder = browser.take_picked().unwrap_or_else(|| self.folder.clone());
            self.browser.take_if(|browser| *browser.state() != DialogState::Open);
            return Flow::Stay;
        }
        if self.is_asking_to_replace {
            return modal(ctx, "Replace the file?", 420.0, |ui| self.replace_question(ui, shell));
        }
        let title = match self.output {
            Output::Tab(_) => "Save the board",
            Output::Game(_) => "Save the game",
            Output::Export(..) => "Export the board",
        };
        modal(ctx, title, 420.0, |ui| self.form(ui, shell))
    }
}
