//! Runs the examples in the manual. CONTRIBUTING.md says how to write one.
//!
//! `PAGE=linking cargo test --test manual` runs only the pages whose name contains `linking`.
//! `MANUAL=FOLDER` runs another checkout's pages, with its shaders and examples, against this one.

#![cfg(all(unix, feature = "cli"))]

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, thread};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const CC: &str = "cc -std=c11 -Wall -Wextra -Werror";

/// The checkout that has the pages, and the files that they use.
static MANUAL: LazyLock<String> = LazyLock::new(|| env::var("MANUAL").unwrap_or(ROOT.into()));

/// A fenced block of code.
struct Block<'a> {
    line: usize,
    language: &'a str,
    /// What follows the language, such as `file=driver.c`.
    attribute: &'a str,
    text: String,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let mut lines = page.lines().zip(1..);
    let mut blocks = Vec::new();
    while let Some((fence, line)) = lines.next() {
        let Some((indent, info)) = fence.split_once("```") else { continue };
        let (language, attribute) = info.split_once(' ').unwrap_or((info, ""));
        let body = lines.by_ref().map(|(text, _)| text.strip_prefix(indent).unwrap_or(text));
        let text = body.take_while(|text| *text != "```").flat_map(|text| [text, "\n"]).collect();
        blocks.push(Block { line, language, attribute, text });
    }
    blocks
}

/// The folder of a debug build of the library, for C and for Rust, with a pkg-config file.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "--quiet", "--lib", "--crate-type=staticlib,rlib"]);
    cargo.args(["--no-default-features", "--features=c-api,spirv", "--target-dir"]).arg(&target);
    cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    assert!(cargo.status().unwrap().success());
    let folder = target.join("debug");
    let package = format!(
        "Name: nirlayout\nDescription: A debug build\nVersion: {}\n\
         Cflags: -I{ROOT}/include -I{ROOT}/include/compiler -I{ROOT}/include/compiler/nir\n\
         Libs: -L{} -lnirlayout -pthread -ldl -lm\n",
        env!("CARGO_PKG_VERSION"),
        folder.display()
    );
    fs::write(folder.join("nirlayout.pc"), package).unwrap();
    folder
});

/// A temporary folder in which one page's examples run, in order.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        let manual = &*MANUAL;
        let copy = format!(
            "cp -R '{manual}/tests' '{manual}/examples' . && cp -f tests/shaders/*.* . && \
             ln -s '{manual}/checks' '{manual}/mesa' . && \
             for folder in tests/shaders/*/; do cp -Rn $folder. . || true; done"
        );
        sandbox.run(&copy).unwrap();
        sandbox
    }

    /// Runs a shell script. Gives what it printed on either stream, as an error if it failed.
    fn run(&self, script: &str) -> Result<String, String> {
        let inspector = Path::new(env!("CARGO_BIN_EXE_nirlayout")).parent().unwrap();
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!("exec 2>&1\n{script}")]).current_dir(self.0.path());
        shell.env("PATH", format!("{}:{}", inspector.display(), env::var("PATH").unwrap()));
        shell.env_remove("CLICOLOR_FORCE").env_remove("NIRLAYOUT_DEBUG");
        if script.contains("pkg-config") {
            shell.env("PKG_CONFIG_PATH", &*LIBRARY);
        }
        let output = shell.output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        if output.status.success() {
            Ok(printed)
        } else {
            Err(format!("{printed}{}", output.status))
        }
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Runs the `$` lines in one shell, and compares the transcript with the block.
    fn console(&self, transcript: &str) -> Result<(), String> {
        let mut script = String::new();
        let mut lines = transcript.lines();
        while let Some(line) = lines.next() {
            let Some(mut command) = line.strip_prefix("$ ").map(String::from) else { continue };
            while command.ends_with('\\') {
                command = format!("{command}\n{}", lines.next().unwrap());
            }
            // Echoing a command keeps the status of the one before, for `echo $?`.
            script +=
                &format!("status=$?; cat <<'END'\n$ {command}\nEND\n(exit $status)\n{command}\n");
        }
        compare(transcript, &self.run(&(script + "true"))?)
    }

    /// Compiles C. A whole program is run too, and must print `expected` if the page gives that.
    fn c(&self, code: &str, expected: Option<&str>) -> Result<(), String> {
        self.write("example.c", code);
        if !code.contains("int main(") {
            return self
                .run(&format!("{CC} -c example.c $(pkg-config --cflags nirlayout)"))
                .map(drop);
        }
        let build = format!("{CC} example.c $(pkg-config --cflags --libs nirlayout) -o example");
        let printed = self.run(&format!("{build} && ./example"))?;
        expected.map_or(Ok(()), |expected| compare(expected, &printed))
    }

    /// Runs the page's Rust blocks as doctests.
    fn rust(&self, page: &Path) -> Result<(), String> {
        let (page, library) = (page.display(), LIBRARY.display());
        self.run(&format!(
            "rustdoc --test --edition=2021 '{page}' -L '{library}/deps' \
             --extern nirlayout='{library}/libnirlayout.rlib'"
        ))
        .map(drop)
    }

    fn check(&self, block: &Block, next: Option<&Block>) -> Result<(), String> {
        if let Some(name) = block.attribute.strip_prefix("file=") {
            self.write(name, &block.text);
        }
        if let Some(name) = block.attribute.strip_prefix("from=") {
            let file = self.run(&format!("cat {name} 2>/dev/null || cat '{}/{name}'", *MANUAL))?;
            return compare(&format!("...\n{}...", block.text), &file);
        }
        let output = next.filter(|next| next.attribute == "output").map(|next| &*next.text);
        match block.language {
            "console" => self.console(&block.text),
            "c" if block.attribute.is_empty() => self.c(&block.text, output),
            _ => Ok(()),
        }
    }
}

/// Compares line by line. An expected line of `...` stands for any number of lines.
fn compare(expected: &str, actual: &str) -> Result<(), String> {
    fn matches(expected: &[&str], actual: &[&str]) -> bool {
        match expected.split_first() {
            None => actual.is_empty(),
            Some((line, rest)) if line.trim() == "..." => {
                (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
            }
            Some((line, rest)) => actual.first() == Some(line) && matches(rest, &actual[1..]),
        }
    }
    // A blank line at the end of a command's output is not worth showing.
    let [wanted, got] = [expected, actual].map(|text| text.trim_end().replace("\n\n$ ", "\n$ "));
    let [wanted, got] = [&wanted, &got].map(|text| Vec::from_iter(text.lines().map(str::trim_end)));
    if matches(&wanted, &got) {
        Ok(())
    } else {
        Err(format!("the page has:\n{expected}\nbut the example gives:\n{actual}"))
    }
}

fn check_page(path: &Path) -> Result<(), String> {
    let page = fs::read_to_string(path).unwrap();
    let blocks = blocks(&page);
    let tools = ["glslangValidator", "spirv-as", "meson", "cmake"];
    let is_run =
        |tool: &&str| blocks.iter().any(|block| block.text.contains(&format!("$ {tool} ")));
    let needed = Vec::from_iter(tools.into_iter().filter(is_run).chain(["cc", "pkg-config"]));
    if blocks.is_empty() || !support::has_programs(&needed, &path.display().to_string()) {
        return Ok(());
    }
    let sandbox = Sandbox::new();
    for (index, block) in blocks.iter().enumerate() {
        let place = |error| format!("{}:{}: {error}", path.display(), block.line);
        sandbox.check(block, blocks.get(index + 1)).map_err(place)?;
    }
    if blocks.iter().any(|block| block.language == "rust") {
        sandbox.rust(path)?;
    }
    Ok(())
}

fn pages() -> Vec<PathBuf> {
    let wanted = env::var("PAGE").unwrap_or_default();
    let folders = ["", "docs"].map(|folder| Path::new(&*MANUAL).join(folder));
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut pages = Vec::from_iter(files.map(|file| file.unwrap().path()));
    pages.retain(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.ends_with(".md") && name.contains(&wanted)
    });
    pages.sort();
    assert!(!pages.is_empty(), "no page is named {wanted}");
    pages
}

#[test]
fn examples_work_as_shown() {
    let runs =
        Vec::from_iter(pages().into_iter().map(|page| thread::spawn(move || check_page(&page))));
    let failures = Vec::from_iter(runs.into_iter().filter_map(|run| run.join().unwrap().err()));
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn links_lead_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = |c: char| c.is_alphanumeric() || " -_".contains(c);
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(|c| !kept(c), "")
            .replace(' ', "-")
    };
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split("```").step_by(2);
        let links = prose.flat_map(|prose| prose.split("](").skip(1));
        for link in
            links.filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !target.exists()
                || !heading.is_empty() && !fs::read_to_string(target).is_ok_and(has_heading)
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_wrong_example_fails() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.console("$ seq 4; false\n1\n...\n4\n$ echo $?\n1\n"), Ok(()));
    assert!(sandbox.console("$ seq 3\n1\n2\n").is_err());
    assert!(sandbox.console("$ seq 3\n...\n4\n").is_err());
}
