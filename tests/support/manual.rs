//! Runs the commands that a page of the manual shows.

/// Runs each `$ nirlayout` line of a `console` block in a folder of tests/shaders, compares what
/// it prints with the lines below it, and returns how many there were.
pub fn run_examples(page: &str, folder: &str) -> usize {
    let page = std::fs::read_to_string(page).unwrap().replace(" \\\n", " ");
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples = blocks.flat_map(|block| block.split("$ nirlayout ").skip(1));
    let run = |example: &str| {
        let (command, expected) = example.split_once('\n').unwrap();
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_nirlayout"))
            .args(command.split_whitespace().map(|word| word.trim_matches('\'')))
            .current_dir(format!("tests/shaders/{folder}"))
            .env_remove("CLICOLOR_FORCE")
            .output()
            .unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap().trim_end(), expected.trim_end());
    };
    examples.map(run).count()
}
