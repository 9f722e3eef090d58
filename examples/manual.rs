//! Writes the man pages and the completions that the Debian package holds into `target/manual`.

use clap_complete::Shell;

fn main() -> std::io::Result<()> {
    let (folder, mut command) = ("target/manual", gridlight::internals::command_line());
    std::fs::create_dir_all(folder)?;
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        clap_complete::generate_to(shell, &mut command, "gridlight", folder)?;
    }
    clap_mangen::generate_to(gridlight::internals::command_line(), folder)
}
