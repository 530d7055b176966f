//! Runs the manual's examples as they are written.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::helper::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A server, and a folder that stands in for the repository's root.
struct Reader {
    server: Server,
    folder: tempfile::TempDir,
}

impl Reader {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(Path::new(ROOT).join("docs"), folder.path().join("docs"))
            .unwrap();
        Self { server: Server::start(), folder }
    }

    fn run(&self, interpreter: &[&str], code: &str) -> Output {
        let installed = Path::new(PROGRAM).parent().unwrap();
        Command::new(interpreter[0])
            .args(&interpreter[1..])
            .arg(code.replace("localhost:8080", &self.server.address))
            .current_dir(self.folder.path())
            .env("PATH", format!("{}:{}", installed.display(), std::env::var("PATH").unwrap()))
            .env("no_proxy", "*")
            .output()
            .unwrap()
    }

    /// Runs each `$` line of a page's console blocks, and returns how many there were.
    fn follow(&self, page: &Path) -> usize {
        let session = format!("\n{}", blocks(page, "console").concat());
        let steps: Vec<_> = session.split("\n$ ").skip(1).collect();
        for step in &steps {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let ran = self.run(&["sh", "-c"], command);
            let printed = String::from_utf8_lossy(&ran.stdout);
            let is_true =
                if shown.trim().is_empty() { ran.status.success() } else { fits(&printed, shown) };
            assert!(is_true, "{}: `{command}` printed:\n{printed:.2000}", page.display());
        }
        steps.len()
    }
}

fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let opened =
        text.split(&format!("```{language}\n")).skip(1).map(String::from).collect::<Vec<_>>();
    opened.iter().map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

/// In `shown`, `…` stands for any text, and an indented line continues the one before.
fn fits(printed: &str, shown: &str) -> bool {
    let shown = shown.trim_end().replace("\n  ", "");
    let parts: Vec<_> = shown.split('…').collect();
    let [first, middle @ .., last] = &parts[..] else { return printed.trim_end() == shown };
    let rest = printed.trim_end().strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let after = |rest: &'_ str, part: &&str| rest.find(part).map(|start| start + part.len());
    rest.and_then(|rest| {
        middle.iter().try_fold(rest, |rest, part| Some(&rest[after(rest, part)?..]))
    })
    .is_some()
}

fn pages() -> Vec<PathBuf> {
    let paths =
        std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn an_answer_that_differs_does_not_fit() {
    assert!(fits("abcde\n", "a…c\n  d…"));
    assert!(!fits("abcde", "a…d…c…") && !fits("abcde", "abcd") && !fits("abcde", "…d"));
}

#[test]
fn the_readmes_requests_get_its_answers() {
    assert!(Reader::new().follow(&Path::new(ROOT).join("README.md")) >= 2);
}

#[test]
#[ignore = "too slow without optimisation"]
fn the_manuals_commands_print_what_it_shows() {
    let reader = Reader::new();
    assert!(pages().iter().map(|page| reader.follow(page)).sum::<usize>() >= 10);
}

#[test]
#[ignore = "needs Python's requests and Node"]
fn the_manuals_programs_run() {
    let reader = Reader::new();
    for (language, interpreter, rest) in [
        ("python", &["python3", "-c"][..], "line 3 is multiple\nline 4 is error\n"),
        ("js", &["node", "--input-type=module", "-e"], "1 of 3 are unique\n"),
    ] {
        let ran =
            reader.run(interpreter, &blocks(&Path::new(ROOT).join("docs/api.md"), language)[0]);
        let (printed, error) =
            (String::from_utf8_lossy(&ran.stdout), String::from_utf8_lossy(&ran.stderr));
        assert_eq!(printed, format!("unique {SOLUTION}\n{rest}"), "{error}");
    }
}

#[test]
fn the_manual_names_every_technique() {
    use ninefold_core::Technique;
    use ninefold_core::unstable::Named;

    let manual = concat!(
        include_str!("../../docs/players-and-setters.md"),
        include_str!("../../docs/variants.md")
    );
    for technique in Technique::names() {
        assert!(manual.contains(&format!("`{technique}`")), "{technique}");
    }
}
