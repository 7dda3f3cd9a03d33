//! What Linux's `/proc` says of processes, for libproc, `sysctl` and the Mach calls.

use std::ffi::{OsStr, c_int};
use std::fs;
use std::ops::Range;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::time::Duration;

use objrun_arch::pages::MACHO as PAGE;

use crate::errno::{self, Errno, Result};
use crate::pointer::{Ptr, Text};

pub const NO_SUCH_PROCESS: Errno = Errno(libc::ESRCH);
/// `/proc` counts time in hundredths of a second.
const TICK_MILLISECONDS: u64 = 10;

/// A file's bytes; none if it cannot be read.
pub fn read(path: impl AsRef<Path>) -> Vec<u8> {
    errno::preserved(|| fs::read(path).unwrap_or_default())
}

pub fn read_text(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&read(path)).into_owned()
}

/// What follows the colon on the line of `text` that is labelled `label`.
pub fn labelled<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let mut pairs = text.lines().filter_map(|line| line.split_once(':'));
    let (_, value) = pairs.find(|(name, _)| name.trim_end() == label)?;
    Some(value.trim())
}

/// The numbers in `text`, apart from other words.
pub fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split_whitespace().filter_map(|word| word.parse().ok())
}

/// A line such as `MemTotal: 8 kB`, in bytes.
pub fn kilobytes(text: &str, label: &str) -> u64 {
    labelled(text, label)
        .and_then(|value| numbers(value).next())
        .unwrap_or(0)
        << 10
}

/// The entries of a folder whose names are numbers.
pub fn numbered_entries(folder: &str) -> Vec<c_int> {
    errno::preserved(|| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        numbers.collect()
    })
}

/// When the machine started, since the epoch.
pub fn boot_time() -> Duration {
    let statistics = read_text("/proc/stat");
    let line = statistics.lines().find(|line| line.starts_with("btime"));
    Duration::from_secs(line.and_then(|line| numbers(line).next()).unwrap_or(0))
}

pub fn own_id() -> c_int {
    std::process::id() as c_int
}

/// A snapshot of a process, or of a thread.
pub struct ProcessSnapshot {
    pub id: c_int,
    pub name: Vec<u8>,
    state: u8,
    /// The fields of `stat` from the fourth on.
    fields: Vec<i64>,
    status: String,
}

macro_rules! fields {
    ($($name:ident = $number:literal),*) => {$(
        pub fn $name(&self) -> i64 {
            self.fields[$number - 4]
        }
    )*};
}

impl ProcessSnapshot {
    pub fn find(id: c_int) -> Result<Self> {
        let mut process = Self::at(id, &format!("/proc/{id}"))?;
        if let Some(program) = process.program() {
            let name = program.path.to_bytes().rsplit(|&byte| byte == b'/').next();
            process.name = name.unwrap_or_default().into();
        }
        Ok(process)
    }

    pub fn own_thread(id: c_int) -> Result<Self> {
        Self::at(id, &format!("/proc/self/task/{id}"))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let ids = numbered_entries("/proc").into_iter();
        ids.filter_map(|id| Self::find(id).ok())
    }

    fn at(id: c_int, folder: &str) -> Result<Self> {
        let text = read_text(format!("{folder}/stat"));
        let (name, rest) = text.rsplit_once(") ").ok_or(NO_SUCH_PROCESS)?;
        let fields = rest.split(' ').skip(1);
        Ok(Self {
            id,
            name: name.split_once('(').ok_or(NO_SUCH_PROCESS)?.1.into(),
            state: rest.as_bytes()[0],
            fields: fields.map(|field| field.parse().unwrap_or(0)).collect(),
            status: read_text(format!("{folder}/status")),
        })
    }

    // Numbered as in proc(5).
    fields!(
        parent = 4,
        group = 5,
        terminal_group = 8,
        minor_faults = 10,
        major_faults = 12,
        nice = 19,
        threads = 20,
        virtual_size = 23
    );

    /// The controlling terminal's device, or -1.
    pub fn terminal(&self) -> i64 {
        Some(self.fields[7 - 4])
            .filter(|&device| device != 0)
            .unwrap_or(-1)
    }

    fn time(&self, number: usize) -> Duration {
        Duration::from_millis(self.fields[number - 4] as u64 * TICK_MILLISECONDS)
    }

    pub fn user_time(&self) -> Duration {
        self.time(14)
    }

    pub fn system_time(&self) -> Duration {
        self.time(15)
    }

    /// Since boot.
    pub fn started(&self) -> Duration {
        self.time(22)
    }

    pub fn faults(&self) -> i64 {
        self.minor_faults() + self.major_faults()
    }

    /// A size in `status`, such as `VmRSS`, in bytes.
    pub fn memory(&self, label: &str) -> u64 {
        kilobytes(&self.status, label)
    }

    /// What Darwin calls the physical footprint: memory that is not backed by a file.
    pub fn footprint(&self) -> u64 {
        self.memory("RssAnon") + self.memory("VmSwap")
    }

    /// The numbers on a line of `status`. For `Uid` and `Gid`: real, effective and saved.
    pub fn counts(&self, label: &str) -> [u64; 3] {
        let mut found = numbers(labelled(&self.status, label).unwrap_or_default());
        [(); 3].map(|()| found.next().unwrap_or(0))
    }

    pub fn switches(&self) -> u64 {
        self.counts("voluntary_ctxt_switches")[0] + self.counts("nonvoluntary_ctxt_switches")[0]
    }

    /// `SRUN`, `SSLEEP`, `SSTOP` or `SZOMB`.
    pub fn state(&self) -> u8 {
        match self.state {
            b'R' => 2,
            b'T' | b't' => 4,
            b'Z' | b'X' => 5,
            _ => 3,
        }
    }

    fn program(&self) -> Option<&'static crate::Launch> {
        crate::launch::get().filter(|_| self.id == own_id())
    }

    /// The target of a link such as `cwd`.
    pub fn link(&self, name: &str) -> Result<Vec<u8>> {
        let target = errno::preserved(|| fs::read_link(format!("/proc/{}/{name}", self.id)));
        Ok(target?.into_os_string().into_vec())
    }

    pub fn path(&self) -> Result<Vec<u8>> {
        let Some(program) = self.program() else {
            return self.link("exe");
        };
        let path = OsStr::from_bytes(program.path.to_bytes());
        Ok(errno::preserved(|| fs::canonicalize(path))?
            .into_os_string()
            .into_vec())
    }

    /// The arguments, each with its terminator.
    pub fn arguments(&self) -> Vec<u8> {
        let Some(program) = self.program() else {
            return read(format!("/proc/{}/cmdline", self.id));
        };
        // SAFETY: the program's `argv`, which ends with a null pointer and is never freed.
        let list: Ptr<Text> = unsafe { Ptr::new(program.arguments as _) };
        let texts = (0..).map_while(|index| list.at(index).get().filter(|text| !text.is_null()));
        texts
            .flat_map(|text| [text.bytes(), b"\0"].concat())
            .collect()
    }
}

impl From<std::io::Error> for Errno {
    fn from(error: std::io::Error) -> Self {
        Self(error.raw_os_error().unwrap_or(libc::EIO))
    }
}

/// One line of `maps`.
pub struct Region {
    pub range: Range<usize>,
    pub protection: c_int,
    pub shared: bool,
    pub offset: usize,
    pub file: String,
}

/// The region of a process that holds `address`, or else the next one.
pub fn region_from(id: c_int, address: usize) -> Option<Region> {
    let parse = |line: &str| {
        let hexadecimal = |text| usize::from_str_radix(text, 16).ok();
        let mut words = line.splitn(6, ' ');
        let (start, end) = words.next()?.split_once('-')?;
        let access = words.next()?.as_bytes();
        Some(Region {
            range: hexadecimal(start)?..hexadecimal(end)?,
            protection: (0..3)
                .filter(|&bit| access[bit] != b'-')
                .map(|bit| 1 << bit)
                .sum(),
            shared: access[3] == b's',
            offset: hexadecimal(words.next()?)?,
            file: words.nth(2).unwrap_or_default().trim_start().into(),
        })
    };
    let maps = read_text(format!("/proc/{id}/maps"));
    let mut regions = maps.lines().filter_map(parse);
    regions.find(|region| region.range.end > address & !(PAGE - 1))
}
