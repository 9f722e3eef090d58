pub struct PlayRequest {
    pub board: crate::Board,
    pub drivers: Option<Vec<crate::rules::Driver>>,
    pub pace: Option<crate::rules::Pace>,
    pub record: Option<std::path::PathBuf>,
}
pub enum Launch {
    Library,
    Open(std::path::PathBuf, crate::formats::Hints),
    Play(Box<PlayRequest>),
}
pub fn run(_: crate::storage::Folders, _: Launch) -> crate::error::Result<()> {
    Ok(())
}
