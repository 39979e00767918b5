fn main() -> std::process::ExitCode {
    fishtail::run()
}
