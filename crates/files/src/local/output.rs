//! The file that an answer is written to, which holds either its old contents or the whole answer.
//!
//! The answer grows in a draft beside the file. The draft has no name until it is whole, so the
//! system removes it however the process ends, and no signal needs a handler.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Seek, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, linkat};
use tempfile::{Builder, NamedTempFile};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// What any new file gets, less the umask.
const NEW_FILE_MODE: u32 = 0o666;

/// Dropped before [`Self::finish`], it leaves a file as it was.
pub struct OutputFile {
    file: File,
    /// What `file` is a draft of. `None` for a pipe or a device, which is written directly.
    target: Option<PathBuf>,
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let is_special = path.metadata().is_ok_and(|it| !it.is_file());
        let Some(target) = behind_links(path).filter(|_| !is_special) else {
            return File::create(path).map(Self::direct);
        };
        // A rename would get round a file's being read-only.
        let exists = match File::options().write(true).open(&target) {
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            opened => opened.map(|_| true)?,
        };
        let file = tempfile::tempfile_in(folder_of(&target)).or_else(|error| {
            if exists && is_fixed_in_place(&error) { tempfile::tempfile() } else { Err(error) }
        })?;
        Ok(Self { file, target: Some(target) })
    }

    /// For a file that is open already, such as standard output.
    pub fn direct(file: File) -> Self {
        Self { file, target: None }
    }

    /// Puts the answer in the file's place.
    pub fn finish(mut self) -> io::Result<()> {
        let Some(target) = self.target.take() else { return Ok(()) };
        match self.replace(&target) {
            Err(error) if is_fixed_in_place(&error) => self.copy_to(&mut File::create(target)?),
            replaced => replaced,
        }
    }

    fn replace(&mut self, target: &Path) -> io::Result<()> {
        let old = target.metadata().ok();
        if let Some(old) = &old {
            self.file.set_permissions(old.permissions())?;
        }
        let named = self.named_in(folder_of(target), old.as_ref())?;
        if let Some(old) = old {
            // Only root may give a file away, and only a member may give it to a group.
            let _ = fchown(&named, Some(old.uid()), None);
            let _ = fchown(&named, None, Some(old.gid()));
            named.as_file().set_permissions(old.permissions())?;
        }
        named.persist(target).map(drop).map_err(|failure| failure.error)
    }

    /// Gives the draft a name. Only Linux can, and not on every file system; elsewhere it is copied.
    fn named_in(&mut self, folder: &Path, old: Option<&Metadata>) -> io::Result<NamedTempFile> {
        let draft = format!("/proc/self/fd/{}", self.file.as_raw_fd());
        let link = |name: &Path| {
            let file = self.file.try_clone()?;
            linkat(CWD, &draft, CWD, name, AtFlags::SYMLINK_FOLLOW)?;
            Ok(file)
        };
        Builder::new().make_in(folder, link).or_else(|_| {
            let mode = old.map_or(Permissions::from_mode(NEW_FILE_MODE), Metadata::permissions);
            let mut copy = Builder::new().permissions(mode).tempfile_in(folder)?;
            self.copy_to(copy.as_file_mut()).map(|()| copy)
        })
    }

    fn copy_to(&mut self, copy: &mut File) -> io::Result<()> {
        self.file.rewind()?;
        io::copy(&mut self.file, copy)?;
        // A network's file system may report a full disk only now.
        copy.sync_data()
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Whether they are one regular file, by whatever names. A terminal or a socket may well be both
/// input and output.
pub fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    one.is_file() && (one.dev(), one.ino()) == (other.dev(), other.ino())
}

/// Where `path` leads, though nothing may be there yet. `None` if it is a loop, or if it names an
/// open descriptor, as `/dev/stdout` does: its holder would not see a new file.
fn behind_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            break;
        }
        let Ok(next) = fs::read_link(&path) else { return Some(path) };
        path = folder_of(&path).join(next);
    }
    None
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether the error says that a file can be written but not replaced: its folder is closed to us,
/// or it is mounted by itself, as in a container.
fn is_fixed_in_place(error: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    fn begun(path: &Path) -> OutputFile {
        let mut output = OutputFile::create(path).unwrap();
        output.write_all(b"new").unwrap();
        output
    }

    fn mode(path: &Path) -> u32 {
        path.metadata().unwrap().mode() & 0o777
    }

    #[test]
    fn a_file_changes_only_at_the_end_and_keeps_its_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        let (dropped, finished) = (begun(&path), begun(&path));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        drop(dropped);
        assert_eq!(fs::read(&path).unwrap(), b"old");

        finished.finish().unwrap();
        assert_eq!((fs::read(&path).unwrap(), mode(&path)), (b"new".into(), 0o640));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_link_is_followed_even_to_a_file_that_is_not_there_yet() {
        let folder = tempfile::tempdir().unwrap();
        let [link, real, usual] = ["link", "real", "usual"].map(|name| folder.path().join(name));
        symlink("real", &link).unwrap();
        begun(&link).finish().unwrap();
        assert!(link.is_symlink());
        fs::write(&usual, "").unwrap();
        assert_eq!((fs::read(&real).unwrap(), mode(&real)), (b"new".into(), mode(&usual)));
    }

    #[test]
    fn a_draft_that_cannot_be_named_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let [draft, path] = ["draft", "out"].map(|name| folder.path().join(name));
        let mut file = File::create_new(&draft).unwrap();
        fs::remove_file(draft).unwrap();
        file.write_all(b"new").unwrap();
        OutputFile { file, target: Some(path.clone()) }.finish().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn an_open_descriptor_is_written_directly() {
        let file = tempfile::tempfile().unwrap();
        drop(begun(Path::new(&format!("/dev/fd/{}", file.as_raw_fd()))));
        assert_eq!(file.metadata().unwrap().len(), 3);
    }
}
