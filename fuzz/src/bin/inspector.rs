//! The inspector's commands. fuzz/run gives each 5 s and 1 GB, and this checks the size of the output.

#![no_main]

#[allow(dead_code, reason = "libFuzzer has its own `main`")]
#[path = "../../../src/bin/nirlayout/main.rs"]
mod inspector;
// Its modules name one another from the crate's root.
use inspector::*;

/// `FILE` is the input, and `OTHER` the input with one byte changed.
const COMMANDS: &[&str] = &include!("../../../tests/support/commands.rs");
const OUTPUT_LIMIT: u64 = 256 << 20;

fn bytes_written() -> u64 {
    let counters = std::fs::read_to_string("/proc/thread-self/io").unwrap();
    counters.lines().find_map(|line| line.strip_prefix("wchar: ")).unwrap().parse().unwrap()
}

libfuzzer_sys::fuzz_target!(|module: &[u8]| {
    // These are the generator's number in the header, which means nothing to a reader.
    let [low, high, flip] = [8, 9, 10].map(|at| module.get(at).copied().unwrap_or(0));
    let mut other = module.to_vec();
    if let Some(byte) = other.get_mut(4 * usize::from(u16::from_le_bytes([low, high]))) {
        *byte ^= flip;
    }
    let folder = std::env::temp_dir().join(format!("nirlayout-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("FILE"), module).unwrap();
    std::fs::write(folder.join("OTHER"), other).unwrap();

    // Almost any change to the input picks another command.
    let command =
        COMMANDS[module.iter().map(|&byte| usize::from(byte)).sum::<usize>() % COMMANDS.len()];
    let words = ["nirlayout"].into_iter().chain(command.split(' ')).map(|word| match word {
        "FILE" | "OTHER" => folder.join(word),
        _ => word.into(),
    });
    let before = bytes_written();
    run(arguments::Arguments::from_words(words.map(Into::into)));
    assert!(bytes_written() - before < OUTPUT_LIMIT, "{command}");
    std::fs::remove_dir_all(folder).unwrap();
});
