use std::path::{Path, PathBuf};

use egui::{Context, RichText, Ui};
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icons;

use super::browse::{browser, show_browser};
use super::frame::{Answer, Dialog, Flow, footer, modal};
use crate::formats::Format;
use crate::storage::file_name;
use crate::ui::request::Request;
use crate::ui::widgets;

/// Asks where to write something.
pub struct SaveFile {
    title: &'static str,
    suggestion: PathBuf,
    write_to: Box<dyn Fn(PathBuf) -> Request>,
    folder: PathBuf,
    name: String,
    browser: Option<Box<FileDialog>>,
    is_asking_to_replace: bool,
}

impl SaveFile {
    /// `suggestion` has the right extension. Its folder is made if it is missing.
    pub fn new(
        title: &'static str,
        suggestion: PathBuf,
        write_to: impl Fn(PathBuf) -> Request + 'static,
    ) -> Self {
        Self {
            title,
            folder: suggestion.parent().map(Path::to_owned).unwrap_or_default(),
            name: file_name(&suggestion),
            suggestion,
            write_to: Box::new(write_to),
            browser: None,
            is_asking_to_replace: false,
        }
    }

    /// The path to write. The typed name may be a whole path. The suggested extension is added if
    /// it is missing, except that a plain text file may have any extension.
    fn path(&self) -> PathBuf {
        let mut path = self.folder.join(self.name.trim());
        let extension = self.suggestion.extension().unwrap_or_default();
        let is_plain = extension == Format::Rows.extension();
        if !path.extension().is_some_and(|typed| is_plain || typed.eq_ignore_ascii_case(extension))
        {
            path.add_extension(extension);
        }
        path
    }

    fn form(&mut self, ui: &mut Ui) -> Flow {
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
            .is_some_and(|folder| folder.is_dir() || Some(folder) == self.suggestion.parent());
        if !has_folder {
            ui.colored_label(ui.visuals().error_fg_color, "That folder does not exist.");
        }
        match footer(ui, &["Save"], has_folder && !self.name.trim().is_empty(), "Cancel") {
            Answer::Pending => Flow::Stay,
            Answer::Cancel => Flow::Close,
            Answer::Choice(_) if self.path().exists() => {
                self.is_asking_to_replace = true;
                Flow::Stay
            }
            Answer::Choice(_) => Flow::Submit((self.write_to)(self.path())),
        }
    }

    /// Going back is the choice that Enter takes, so a double press replaces nothing.
    fn replace_question(&mut self, ui: &mut Ui) -> Flow {
        ui.label(format!("{} already exists.", self.path().display()));
        match footer(ui, &["Choose another name", "Replace"], true, "Cancel") {
            Answer::Pending => Flow::Stay,
            Answer::Cancel => Flow::Close,
            Answer::Choice(0) => {
                self.is_asking_to_replace = false;
                Flow::Stay
            }
            Answer::Choice(_) => Flow::Submit((self.write_to)(self.path())),
        }
    }
}

impl Dialog for SaveFile {
    fn show(&mut self, ctx: &Context) -> Flow {
        if let Some(browser) = &mut self.browser {
            show_browser(browser, ctx);
            self.folder = browser.take_picked().unwrap_or_else(|| self.folder.clone());
            self.browser.take_if(|browser| *browser.state() != DialogState::Open);
            return Flow::Stay;
        }
        if self.is_asking_to_replace {
            return modal(ctx, "Replace the file?", 420.0, |ui| self.replace_question(ui));
        }
        modal(ctx, self.title, 420.0, |ui| self.form(ui))
    }
}
