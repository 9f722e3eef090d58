//! The editor's view: tabs, the toolbox, the board, and what is known about it.

mod checks;
mod checks_panel;
mod history_panel;
mod inspector;
mod item_palette;
mod judging;
mod minimap;
mod overlays;
mod pointer;
mod stamps_panel;
mod status_bar;
mod tab_bar;
mod tab_view;
mod text_panel;
mod toolbox;
mod view;
mod walk_line;

pub use view::EditorView;
