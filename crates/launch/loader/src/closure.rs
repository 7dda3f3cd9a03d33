//! Launch closures: a launch's resolved symbols, kept so that the next launch need not search.
//!
//! A large app has tens of thousands of imports, each a walk down some library's export trie, and the
//! answers are the same until a file changes. The hard part is to know that none has.
//!
//! Checking a stored plan against its files and variables would mean opening every image and
//! probing every path that was absent, which is all that planning the graph does. So the graph is
//! planned afresh each time, and is the closure's key: each image's path, identity, times and
//! links, and the build of objrun. Whatever would change the launch changes the key.
//!
//! A file is the key, one record for each import in order, and a checksum. It is written under
//! another name and renamed, so there are no locks. Any fault only means searching again.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use objrun_image::{Import, Ordinal};
use objrun_plan::{Definition, ImageId, Plan, Resolution};
use objrun_store::Store;

use crate::error::Result;
use crate::options::options;
use crate::statistics::{Phase, time};

const MAGIC: &str = "objrun closure\n";

/// The cache keeps the newest closures, up to both limits.
const MOST_FILES: usize = 256;
const MOST_BYTES: u64 = 64 << 20;

/// The image's id and the address in it.
type Record = [u8; 12];
const SEARCH_AGAIN: Record = [0xff; 12];

pub enum Closure {
    Off(Outcome),
    Replaying { contents: Vec<u8>, next: usize },
    Recording { path: PathBuf, contents: Vec<u8> },
}

/// What `DYLD_PRINT_STATISTICS` says of the closure.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Outcome {
    #[error("used")]
    Used,
    #[error("built and stored")]
    Stored,
    #[error("off")]
    Off,
    #[error("none, since a file changed a moment ago")]
    TooNew,
    #[error("none, since the cache cannot be written")]
    NoCache,
}

impl Closure {
    /// `began` is a time before any of the plan's files was opened.
    pub fn find(plan: &Plan, began: SystemTime) -> Closure {
        // A flat look-up may end in the host's libraries, which the key does not describe.
        if options().without_closures || plan.is_flat() {
            return Closure::Off(Outcome::Off);
        }
        let _timer = time(Phase::Closure, || "find the closure".into());
        if plan
            .images()
            .filter_map(|(_, node)| node.file()?.file.stamp)
            .any(|stamp| is_recent(stamp.changed, began))
        {
            return Closure::Off(Outcome::TooNew);
        }
        let Some(folder) = Store::Cache.folder("closures") else {
            return Closure::Off(Outcome::NoCache);
        };
        let (name, key) = name_and_key(plan);
        let path = folder.join(format!("{name:016x}"));
        let stored = read(&path).and_then(|file| Closure::parse(file, &key, plan));
        stored.unwrap_or(Closure::Recording {
            path,
            contents: key,
        })
    }

    fn parse(mut contents: Vec<u8>, key: &[u8], plan: &Plan) -> Option<Closure> {
        let (body, sum) = contents.split_last_chunk()?;
        let is_sound = checksum(body) == u64::from_le_bytes(*sum)
            && has_valid_records(body.strip_prefix(key)?, plan);
        contents.truncate(body.len());
        let next = key.len();
        is_sound.then_some(Closure::Replaying { contents, next })
    }

    /// What the launch's next import means. `search` finds that out if the closure does not say.
    pub fn resolve<'a>(
        &mut self,
        import: &Import,
        search: impl FnOnce() -> Result<Resolution<'a>>,
    ) -> Result<Resolution<'a>> {
        match self {
            Closure::Off(_) => search(),
            Closure::Replaying { contents, next } => {
                let record = contents.get(*next..).and_then(<[u8]>::first_chunk);
                *next += size_of::<Record>();
                match record.and_then(decode) {
                    Some((image, address)) => Ok(Resolution::Found(Definition::File {
                        image,
                        address,
                        weak: false,
                        resolver: None,
                    })),
                    None => search(),
                }
            }
            Closure::Recording { contents, .. } => {
                let resolution = search()?;
                match resolution {
                    Resolution::Found(Definition::File { image, address, .. })
                        if import.library != Ordinal::Flat =>
                    {
                        contents.extend(
                            (image.0 as u32)
                                .to_le_bytes()
                                .into_iter()
                                .chain(address.to_le_bytes()),
                        );
                    }
                    _ => contents.extend(SEARCH_AGAIN),
                }
                Ok(resolution)
            }
        }
    }

    pub fn store(self) -> Outcome {
        match self {
            Closure::Off(outcome) => outcome,
            Closure::Replaying { .. } => Outcome::Used,
            Closure::Recording { path, mut contents } => {
                let _timer = time(Phase::Closure, || "store the closure".into());
                contents.extend(checksum(&contents).to_le_bytes());
                write(&path, &contents).map_or(Outcome::NoCache, |()| Outcome::Stored)
            }
        }
    }
}

/// What a launch would take `import` to mean, time after time, from a closure with the right key
/// and checksum around these records, or from one that is just these bytes. For trying damage.
pub fn rehearse_closure(records: &[u8], plan: &Plan, import: &Import) -> Vec<Resolution<'static>> {
    let (_, key) = name_and_key(plan);
    let mut sealed = [&key, records].concat();
    sealed.extend(checksum(&sealed).to_le_bytes());
    let mut answers = Vec::new();
    for file in [sealed, records.to_vec()] {
        if let Some(mut closure) = Closure::parse(file, &key, plan) {
            for _ in 0..=records.len() / size_of::<Record>() {
                answers.extend(closure.resolve(import, || Ok(Resolution::LibraryMissing)));
            }
        }
    }
    answers
}

/// A file that has just changed could change again within the same tick of its file system's clock.
fn is_recent((seconds, nanoseconds): (i64, i64), began: SystemTime) -> bool {
    let margin = if nanoseconds == 0 { 3 } else { 1 };
    let settled = Duration::new(
        (seconds.max(0) as u64).saturating_add(margin),
        nanoseconds as u32 % 1_000_000_000,
    );
    began
        .duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default()
        < settled
}

/// The name depends only on objrun and the paths, so a rebuilt program's closure replaces its old one.
fn name_and_key(plan: &Plan) -> (u64, Vec<u8>) {
    let mut name = DefaultHasher::new();
    let build = this_build();
    name.write_u64(build);
    let mut words = vec![
        build,
        options().bind_at_launch.into(),
        plan.inserted().len() as u64,
    ];
    for (_, node) in plan.images() {
        name.write(node.path.as_os_str().as_encoded_bytes());
        words.extend([
            checksum(node.path.as_os_str().as_encoded_bytes()),
            node.dependencies.len() as u64,
        ]);
        words.extend(
            node.dependencies
                .iter()
                .map(|library| library.map_or(u64::MAX, |id| id.0 as u64)),
        );
        if let Some(stamp) = node.file().and_then(|file| file.file.stamp) {
            words.extend([stamp.id.device, stamp.id.inode, stamp.size]);
            words.extend(
                [
                    stamp.modified.0,
                    stamp.modified.1,
                    stamp.changed.0,
                    stamp.changed.1,
                ]
                .map(|time| time as u64),
            );
        }
        words.extend(node.image().map(|image| checksum(&image.uuid)));
    }
    let words = [words.len() as u64]
        .into_iter()
        .chain(words)
        .flat_map(u64::to_le_bytes);
    (name.finish(), MAGIC.bytes().chain(words).collect())
}

/// A checksum of the executable's notes, among which is its build ID. Two builds with one version
/// number may still differ in their format, their rules, or the symbols of their system libraries.
fn this_build() -> u64 {
    let (executable, mut sum) = (objrun_linux::elf::loaded_objects()[0], DefaultHasher::new());
    (executable.note_segments()).for_each(|(notes, _)| sum.write(notes));
    sum.finish()
}

fn decode(record: &Record) -> Option<(ImageId, u64)> {
    let (image, address) = (record.first_chunk()?, record.last_chunk()?);
    (*record != SEARCH_AGAIN).then(|| {
        (
            ImageId(u32::from_le_bytes(*image) as usize),
            u64::from_le_bytes(*address),
        )
    })
}

fn has_valid_records(records: &[u8], plan: &Plan) -> bool {
    records
        .as_chunks()
        .0
        .iter()
        .filter_map(decode)
        .all(|(image, _)| image < plan.next_id() && plan[image].file().is_some())
}

fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

fn read(path: &Path) -> Option<Vec<u8>> {
    let (mut file, stamp) = objrun_disk::open(path).ok()?;
    // We write them for the owner alone, so any other mode is someone else's work.
    let size = Some(stamp.size).filter(|&size| size <= MOST_BYTES && stamp.mode & 0o022 == 0)?;
    let mut contents = vec![0; size as usize];
    file.read_exact(&mut contents).ok()?;
    Some(contents)
}

fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: `limit` is writable.
    unsafe { libc::getrlimit(libc::RLIMIT_FSIZE, &raw mut limit) };
    // A write past that limit would not fail, but kill the program.
    if contents.len() as u64 > limit.rlim_cur.min(MOST_BYTES) {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    trim(path.parent().unwrap_or(path), contents.len() as u64)?;
    let partial = path.with_extension(std::process::id().to_string());
    let mut file = fs::File::options()
        .write(true)
        .create(true)
        .truncate(true)
        .mode(0o600)
        .open(&partial)?;
    file.write_all(contents)
        .and_then(|()| fs::rename(&partial, path))
        .inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// Makes room for one more file by removing the oldest, among them whatever killed writers left.
fn trim(folder: &Path, mut bytes: u64) -> io::Result<()> {
    let entries: Vec<_> = fs::read_dir(folder)?.flatten().collect();
    let described = entries.iter().filter_map(|entry| {
        entry
            .metadata()
            .and_then(|file| Ok((file.modified()?, file.len(), entry)))
            .ok()
    });
    let mut files: Vec<_> = described.collect();
    files.sort_unstable_by_key(|(modified, ..)| std::cmp::Reverse(*modified));
    for (index, (_, size, entry)) in files.into_iter().enumerate() {
        bytes = bytes.saturating_add(size);
        if index + 1 >= MOST_FILES || bytes > MOST_BYTES {
            let _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}
