//! The file that `--output` names.
//!
//! The output goes to a draft beside the file, which takes its place in one rename at the end. If
//! the command fails, or the process is killed, the file is as it was and the draft holds the work
//! so far. The draft is made by the first write, so that a command with no output leaves none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::status::Status;

/// What these folders hold stands for an open file, which must not be replaced even if it is regular.
const DESCRIPTORS: [&str; 3] = ["/dev", "/dev/fd", "/proc/self/fd"];

/// A device or a pipe, which is written directly.
static DEVICE: OnceLock<File> = OnceLock::new();
/// The regular file to make or replace, at the end of any symbolic links.
static TARGET: OnceLock<PathBuf> = OnceLock::new();
static DRAFT: Mutex<Option<NamedTempFile>> = Mutex::new(None);
static IS_INPUT: AtomicBool = AtomicBool::new(false);
static HAS_ANSWER: AtomicBool = AtomicBool::new(false);

/// Sends the output to `path`. If that cannot be written, it says so before any work is done.
pub fn open(path: &Path) -> io::Result<()> {
    let existing = match File::options().append(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        file => Some(file?),
    };
    let folders = DESCRIPTORS.map(Path::new);
    let is_descriptor = |path: &Path| path.parent().is_some_and(|it| folders.contains(&it));
    // The last link may name a file that is yet to be made. Opening has refused any loop of links.
    let mut target = path::absolute(path)?;
    while !is_descriptor(&target)
        && let Ok(link) = fs::read_link(&target)
    {
        target.pop();
        target.push(link);
    }
    if let Some(file) = existing
        && (is_descriptor(&target) || !file.metadata()?.is_file())
    {
        DEVICE.get_or_init(|| file);
        return Ok(());
    } else if target.to_string_lossy().ends_with(path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    new_draft(TARGET.get_or_init(|| target))?.close()
}

pub fn is_open() -> bool {
    DEVICE.get().is_some() || TARGET.get().is_some()
}

/// Notes that the command reads `path`.
pub fn note_input(path: &Path) {
    if let Some(Ok(target)) = TARGET.get().map(fs::canonicalize) {
        IS_INPUT.fetch_or(fs::canonicalize(path).is_ok_and(|it| it == target), Relaxed);
    }
}

/// Notes that some puzzle has got a proper answer, rather than a verdict such as `none`.
pub fn note_answer() {
    HAS_ANSWER.store(true, Relaxed);
}

/// Writes `bytes` to the file, or returns `None` if none was named.
pub fn write(bytes: &[u8]) -> Option<io::Result<()>> {
    let to_draft = |target: &PathBuf| match &mut *DRAFT.lock().unwrap() {
        Some(draft) => draft.as_file().write_all(bytes),
        none => none.insert(new_draft(target)?).write_all(bytes),
    };
    let direct = DEVICE.get().map(|mut device| device.write_all(bytes));
    direct.or_else(|| TARGET.get().map(to_draft))
}

/// An empty file beside `target`, with the permissions that `target` has or would be made with.
fn new_draft(target: &Path) -> io::Result<NamedTempFile> {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    // The name is cut so that the draft's is not too long for the system.
    let prefix = format!("{name:.50}.");
    let mut builder = tempfile::Builder::new();
    let builder = builder.prefix(&prefix).suffix(".partial");
    let folder = target.parent().unwrap_or(target);
    let draft = builder.make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(draft)
}

/// Puts the draft in place of the file, unless that would lose something after a command that ended
/// with this `status`. In that case it returns a message that says where the output is.
pub fn close(status: Status) -> Result<Option<String>> {
    let (target, draft) = match (TARGET.get(), DRAFT.lock().unwrap().take()) {
        (Some(target), Some(draft)) => (target, draft),
        (Some(target), None) if status == Status::Success => (target, new_draft(target)?),
        _ => return Ok(None),
    };
    let (file, draft) = draft.keep()?;
    let replaces = match status {
        Status::Success => true,
        Status::Error => false,
        // A verdict among answers is part of a complete result, but it must not replace its puzzle.
        Status::Unsolved if HAS_ANSWER.load(Relaxed) && !IS_INPUT.load(Relaxed) => true,
        Status::Unsolved | Status::Stopped => !target.exists(),
    };
    let remark = format!(
        "{} is unchanged; the output is in {}",
        target.display(),
        draft.display()
    );
    if !replaces {
        return Ok(Some(remark));
    }
    // If the power fails, either the old file or all of the new one must be on the disk.
    let synced = target.exists().then(|| file.sync_data()).transpose();
    let replaced = synced.and_then(|_| fs::rename(draft, target));
    replaced.map(|()| None).context(remark)
}
