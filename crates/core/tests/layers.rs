//! The top-level modules form no cycle, and neither engine imports the other.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module, and all that it may import from besides itself.
const LAYERS: [(&str, &[&str]); 8] = [
    ("pace.rs", &[]),
    ("model", &[]),
    ("read", &["model"]),
    ("drawing", &["model", "pace"]),
    ("share", &["drawing", "read", "model", "pace"]),
    ("engine", &["model", "pace"]),
    ("engine/classic", &["engine/common", "model", "pace"]),
    ("engine/general", &["engine/common", "model", "pace"]),
];

fn files_in(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&path) else { return vec![path] };
    entries.flat_map(|entry| files_in(entry.unwrap().path())).collect()
}

/// What a top-level `use` line of `file` imports from, if that is in this crate.
fn imported(file: &Path, line: &str) -> Option<PathBuf> {
    let (visibility, path) = line.split_once("use ")?;
    let is_import = visibility.is_empty() || visibility.starts_with("pub");
    let mut module = file.with_extension("");
    if module.ends_with("mod") {
        module.pop();
    }
    for part in path.trim_end_matches(';').split("::") {
        match part {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            _ => module.push(part),
        }
    }
    (is_import && (path.starts_with("crate::") || path.starts_with("super::"))).then_some(module)
}

#[test]
fn each_module_imports_only_from_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for (module, below) in LAYERS {
        for path in files_in(root.join(module)) {
            let (file, text) =
                (path.strip_prefix(&root).unwrap(), fs::read_to_string(&path).unwrap());
            // A test may ask whole questions.
            if file.to_string_lossy().contains("tests") {
                continue;
            }
            for import in text.lines().filter_map(|line| imported(file, line)) {
                let is_allowed = below.iter().chain([&module]).any(|it| import.starts_with(it));
                assert!(is_allowed, "{} imports from {}", file.display(), import.display());
                imports += 1;
            }
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}
