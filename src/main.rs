fn main() -> std::process::ExitCode {
    gridlight::run()
}
