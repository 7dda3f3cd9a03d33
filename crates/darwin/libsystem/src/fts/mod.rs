//! `<fts.h>` and `<ftw.h>`: walking a tree of files.
//!
//! As on Darwin, a physical walk moves the process into each folder unless it is told not to, and an
//! entry's access path is then its name.

mod place;

use std::collections::VecDeque;
use std::mem::offset_of;

use place::CurrentFolder;

use crate::dirent::Reader;
use crate::examine::examine;
use crate::fd::Owned;
use crate::prelude::*;
use crate::stat::Stat;

darwin! { c_int:
    FTS_COMFOLLOW = 1, FTS_LOGICAL = 2, FTS_NOCHDIR = 4, FTS_NOSTAT = 8, FTS_PHYSICAL = 0x10, FTS_SEEDOT = 0x20,
    FTS_XDEV = 0x40, FTS_COMFOLLOWDIR = 0x400, FTS_OPTIONMASK = 0xcff,
    FTW_F = 0, FTW_D = 1, FTW_DNR = 2, FTW_DP = 3, FTW_NS = 4, FTW_SL = 5, FTW_SLN = 6,
    FTW_PHYS = 1, FTW_MOUNT = 2, FTW_DEPTH = 4, FTW_CHDIR = 8,
}
darwin! { u16:
    FTS_D = 1, FTS_DC = 2, FTS_DEFAULT = 3, FTS_DNR = 4, FTS_DOT = 5, FTS_DP = 6, FTS_F = 8,
    FTS_INIT = 9, FTS_NS = 10, FTS_NSOK = 11, FTS_SL = 12, FTS_SLNONE = 13,
    FTS_AGAIN = 1, FTS_FOLLOW = 2, FTS_NOINSTR = 3, FTS_SKIP = 4, FTS_SYMFOLLOW = 2,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Entry {
    fts_cycle: Ptr<Entry>,
    fts_parent: Ptr<Entry>,
    fts_link: Ptr<Entry>,
    fts_number: c_long,
    fts_pointer: usize,
    fts_accpath: Text,
    fts_path: Text,
    fts_errno: c_int,
    fts_symfd: c_int,
    fts_pathlen: u16,
    fts_namelen: u16,
    fts_ino: u64,
    fts_dev: u32,
    fts_nlink: u16,
    fts_level: i16,
    fts_info: u16,
    fts_flags: u16,
    fts_instr: u16,
    fts_statp: Ptr<Stat>,
    fts_name: [u8; 1],
}
layout! { Entry = "FTSENT", 112, fts_path @ 48, fts_ino @ 72, fts_level @ 86, fts_statp @ 96, fts_name @ 104 }

zeroed!(Entry);

impl Entry {
    /// The way to the entry from the folder that holds it. A root's is its whole path.
    fn name_in_folder(&self) -> Text {
        let start = if self.fts_level > 0 {
            self.fts_pathlen - self.fts_namelen
        } else {
            0
        };
        self.fts_path.at(start.into())
    }
}

/// An entry in one block from `malloc`, followed by its name, its attributes and its path.
#[repr(transparent)]
struct Node(Ptr<Entry>);

impl Node {
    fn new(parent: Ptr<Entry>, path: &[u8], name: &[u8]) -> Result<Self> {
        require(path.len() <= u16::MAX.into(), libc::ENAMETOOLONG)?;
        let attributes = (size_of::<Entry>() + name.len()).next_multiple_of(align_of::<Stat>());
        let block = Ptr::<u8>::allocate_private(attributes + size_of::<Stat>() + path.len() + 1)?;
        let (fts_statp, path_copy) = (
            block.at(attributes).cast(),
            block.at(attributes + size_of::<Stat>()),
        );
        block.cast().set(Entry {
            fts_parent: parent,
            fts_accpath: path_copy.text(),
            fts_path: path_copy.text(),
            fts_pathlen: path.len() as u16,
            fts_namelen: name.len() as u16,
            fts_level: parent.get().map_or(-1, |parent| parent.fts_level + 1),
            fts_info: FTS_INIT,
            fts_instr: FTS_NOINSTR,
            fts_statp,
            ..Entry::zeroed()
        });
        block
            .at(offset_of!(Entry, fts_name))
            .copy_text(name, name.len() + 1);
        fts_statp.set(Stat::zeroed());
        path_copy.copy_text(path, path.len() + 1);
        Ok(Self(block.cast()))
    }

    fn entry(&mut self) -> &mut Entry {
        &mut self.0.slice_mut(1)[0]
    }

    /// Finds out what the entry is. The walk is in the folder that holds it.
    fn examine(&mut self, folder: c_int, follows: bool) {
        let entry = self.entry();
        entry.fts_flags = if follows { FTS_SYMFOLLOW } else { 0 };
        let name = entry.name_in_folder();
        let look = |flags| examine(folder, name, flags).map(Stat::from);
        let (stat, link_kind) = match follows.then(|| look(0)) {
            Some(Ok(target)) => (Ok(target), FTS_SL),
            Some(Err(_)) => (look(libc::AT_SYMLINK_NOFOLLOW), FTS_SLNONE),
            None => (look(libc::AT_SYMLINK_NOFOLLOW), FTS_SL),
        };
        entry.fts_errno = errno::number(|| stat);
        let Ok(stat) = stat else {
            return entry.fts_info = FTS_NS;
        };
        entry.fts_statp.set(stat);
        (entry.fts_dev, entry.fts_ino, entry.fts_nlink) = (stat.st_dev, stat.st_ino, stat.st_nlink);
        entry.fts_info = match libc::mode_t::from(stat.st_mode) & libc::S_IFMT {
            libc::S_IFDIR => {
                let mut ancestors = std::iter::successors(Some(entry.fts_parent), |node| {
                    Some(node.get()?.fts_parent)
                });
                let is_same = |node: &Ptr<Entry>| {
                    node.get().is_some_and(|other| {
                        (other.fts_dev, other.fts_ino) == (stat.st_dev, stat.st_ino)
                    })
                };
                entry.fts_cycle = ancestors.find(is_same).unwrap_or(Ptr::NULL);
                if entry.fts_cycle.is_null() {
                    FTS_D
                } else {
                    FTS_DC
                }
            }
            libc::S_IFLNK => link_kind,
            libc::S_IFREG => FTS_F,
            _ => FTS_DEFAULT,
        };
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.0.free_private();
    }
}

type Compare = Option<extern "C-unwind" fn(Ptr<Node>, Ptr<Node>) -> c_int>;

/// A folder's entries, and the folder itself, open.
struct Listing(VecDeque<Node>, Owned);

struct Walk {
    place: CurrentFolder,
    options: c_int,
    compare: Compare,
    /// The folders that the walk is inside, each with the entries still to come.
    levels: Vec<(Node, VecDeque<Node>)>,
    current: Option<Node>,
    /// What `fts_children` has already listed of the current folder.
    children: Option<Listing>,
    root_device: u32,
}

impl Walk {
    fn new(roots: &[Text], options: c_int, compare: Compare, changes_folder: bool) -> Result<Self> {
        require(options & !FTS_OPTIONMASK == 0, libc::EINVAL)?;
        let mut walk = Self {
            place: CurrentFolder::new(changes_folder),
            options,
            compare,
            levels: Vec::new(),
            current: None,
            children: None,
            root_device: 0,
        };
        let (top, mut nodes) = (Node::new(Ptr::NULL, b"", b"")?, Vec::new());
        for path in roots.iter().map(Text::bytes) {
            let name = path
                .rsplit(|&byte| byte == b'/')
                .next()
                .filter(|name| !name.is_empty());
            let mut node = Node::new(top.0, path, name.unwrap_or(path))?;
            node.examine(
                libc::AT_FDCWD,
                walk.has(FTS_LOGICAL | FTS_COMFOLLOW | FTS_COMFOLLOWDIR),
            );
            if node.entry().fts_info != FTS_D && !walk.has(FTS_LOGICAL | FTS_COMFOLLOW) {
                node.examine(libc::AT_FDCWD, false);
            }
            nodes.push(node);
        }
        walk.levels.push((top, walk.ordered(nodes)));
        Ok(walk)
    }

    fn has(&self, options: c_int) -> bool {
        self.options & options != 0
    }

    /// Sorts the entries, and links each to the next.
    fn ordered(&self, mut nodes: Vec<Node>) -> VecDeque<Node> {
        if let Some(compare) = self.compare {
            crate::stdlib::sort::sort_by(
                Ptr::array(&mut nodes),
                nodes.len(),
                size_of::<Node>(),
                &|a, b| compare(a, b),
            );
        }
        nodes.iter_mut().rfold(Ptr::NULL, |next, node| {
            node.entry().fts_link = next;
            node.0
        });
        nodes.into()
    }

    fn list(&self, parent: Ptr<Entry>) -> Result<Listing> {
        let entry = parent.read()?;
        // What was not found by a link must not have become one since.
        let following = if entry.fts_flags & FTS_SYMFOLLOW == 0 {
            libc::O_NOFOLLOW
        } else {
            0
        };
        let flags = libc::O_RDONLY | libc::O_DIRECTORY | libc::O_CLOEXEC | following;
        let folder = Owned::new(sys!(
            SYS_openat,
            self.place.fd(),
            entry.name_in_folder(),
            flags
        ))?;
        let path = entry.fts_path;
        let (mut reader, mut nodes) = (Reader::new(), Vec::new());
        let prefix = path.bytes().strip_suffix(b"/").unwrap_or(path.bytes());
        while let Some(found) = reader.next(folder.0)? {
            let name = found.name.to_bytes();
            let is_dot = matches!(name, b"." | b"..");
            if is_dot && !self.has(FTS_SEEDOT) {
                continue;
            }
            let mut node = Node::new(parent, &[prefix, b"/", name].concat(), name)?;
            if self.place.changes_folder() {
                node.entry().fts_accpath = node.entry().name_in_folder();
            }
            if self.has(FTS_NOSTAT)
                && self.has(FTS_PHYSICAL)
                && !matches!(found.kind, libc::DT_DIR | libc::DT_UNKNOWN)
            {
                node.entry().fts_info = FTS_NSOK;
            } else {
                node.examine(folder.0, self.has(FTS_LOGICAL));
            }
            if is_dot {
                node.entry().fts_info = FTS_DOT;
            }
            nodes.push(node);
        }
        Ok(Listing(self.ordered(nodes), folder))
    }

    /// Goes into a folder, unless it is empty, and gives its entries.
    fn enter(&mut self, Listing(children, opened): Listing) -> Result<VecDeque<Node>> {
        if !children.is_empty() {
            self.place.enter(opened)?;
        }
        Ok(children)
    }

    /// Gives the entry back if it is to be visited again. Otherwise enters it or drops it.
    fn leave(&mut self, mut node: Node) -> Option<Node> {
        let (listed, pointer, entry) = (self.children.take(), node.0, node.entry());
        if entry.fts_level == 0 {
            self.root_device = entry.fts_dev;
        }
        match (
            std::mem::replace(&mut entry.fts_instr, FTS_NOINSTR),
            entry.fts_info,
        ) {
            (FTS_AGAIN, _) => node.examine(self.place.fd(), self.has(FTS_LOGICAL)),
            (FTS_FOLLOW, FTS_SL | FTS_SLNONE) => node.examine(self.place.fd(), true),
            (FTS_SKIP, FTS_D) => entry.fts_info = FTS_DP,
            (_, FTS_D) if self.has(FTS_XDEV) && entry.fts_dev != self.root_device => {
                entry.fts_info = FTS_DP
            }
            (_, FTS_D) => match listed
                .map_or_else(|| self.list(pointer), Ok)
                .and_then(|listing| self.enter(listing))
            {
                Ok(children) if children.is_empty() => entry.fts_info = FTS_DP,
                Ok(children) => {
                    self.levels.push((node, children));
                    return None;
                }
                Err(error) => {
                    (entry.fts_info, entry.fts_errno) = (FTS_DNR, errno::to_darwin(error.0))
                }
            },
            _ => return None,
        }
        Some(node)
    }

    fn advance(&mut self) -> Result<Option<Node>> {
        while let Some(mut node) = self.levels.last_mut().and_then(|level| level.1.pop_front()) {
            match std::mem::replace(&mut node.entry().fts_instr, FTS_NOINSTR) {
                FTS_SKIP => continue,
                FTS_FOLLOW => node.examine(self.place.fd(), true),
                _ => {}
            }
            return Ok(Some(node));
        }
        let Some((mut folder, _)) = self.levels.pop().filter(|_| !self.levels.is_empty()) else {
            return Ok(None);
        };
        let above = folder.entry().fts_parent.read()?.fts_path;
        // To go on from an unknown folder would name the wrong files.
        self.place
            .leave(above.required()?)
            .inspect_err(|_| self.levels.clear())?;
        folder.entry().fts_info = FTS_DP;
        Ok(Some(folder))
    }

    fn next(&mut self) -> Result<Ptr<Entry>> {
        self.current = self.current.take().and_then(|node| self.leave(node));
        if self.current.is_none() {
            self.current = self.advance()?;
        }
        Ok(self.current.as_ref().map_or(Ptr::NULL, |node| node.0))
    }
}

extern "C-unwind" fn fts_open(roots: Ptr<Text>, options: c_int, compare: Compare) -> Ptr<Walk> {
    status(|| {
        Walk::new(
            roots.list(),
            options,
            compare,
            options & (FTS_LOGICAL | FTS_NOCHDIR) == 0,
        )
        .map(Ptr::boxed)
    })
}

extern "C-unwind" fn fts_read(walk: &mut Walk) -> Ptr<Entry> {
    status(|| {
        let entry = walk.next()?;
        if entry.is_null() {
            errno::set(0);
        }
        Ok(entry)
    })
}

extern "C-unwind" fn fts_children(walk: &mut Walk, _options: c_int) -> Ptr<Entry> {
    errno::set(0);
    status(|| {
        let children = match walk.current.as_ref().map(|node| node.0) {
            None => walk.levels.first().map(|roots| &roots.1),
            Some(folder) if folder.read()?.fts_info == FTS_D => {
                Some(&walk.children.insert(walk.list(folder)?).0)
            }
            Some(_) => None,
        };
        Ok(children
            .and_then(VecDeque::front)
            .map_or(Ptr::NULL, |first| first.0))
    })
}

extern "C" fn fts_set(_walk: Ptr<Walk>, entry: &mut Entry, instruction: u16) -> c_int {
    status(|| {
        require(instruction <= FTS_SKIP, libc::EINVAL).map(|()| entry.fts_instr = instruction)
    })
}

extern "C" fn fts_close(walk: Ptr<Walk>) -> c_int {
    status(|| walk.unbox().ok_or(INVALID)?.place.finish())
}

/// The last argument is `struct FTW`: where the name starts in the path, and the level.
type Visit = extern "C-unwind" fn(Text, Ptr<Stat>, c_int, &[c_int; 2]) -> c_int;

fn visit_all(
    root: Text,
    flags: c_int,
    visit: impl Fn(&Entry, c_int) -> Result<c_int>,
) -> Result<c_int> {
    let following = if flags & FTW_PHYS == 0 {
        FTS_LOGICAL
    } else {
        FTS_PHYSICAL
    };
    let mut walk = Walk::new(
        &[root],
        following | if flags & FTW_MOUNT == 0 { 0 } else { FTS_XDEV },
        None,
        flags & FTW_CHDIR != 0,
    )?;
    while let Some(entry) = walk.next()?.get() {
        let kind = match entry.fts_info {
            FTS_D if flags & FTW_DEPTH == 0 => FTW_D,
            FTS_DP if flags & FTW_DEPTH != 0 => FTW_DP,
            FTS_D | FTS_DP | FTS_DC => continue,
            FTS_DNR => FTW_DNR,
            FTS_NS if entry.fts_level == 0 => return Err(Errno(errno::to_host(entry.fts_errno))),
            FTS_NS => FTW_NS,
            FTS_SL => FTW_SL,
            FTS_SLNONE => FTW_SLN,
            _ => FTW_F,
        };
        match visit(&entry, kind)? {
            0 => {}
            stop => return Ok(stop),
        }
    }
    Ok(0)
}

extern "C-unwind" fn nftw(root: Text, visit: Visit, _most_open: c_int, flags: c_int) -> c_int {
    status(|| {
        visit_all(root, flags, |entry, kind| {
            let base = entry.fts_pathlen - entry.fts_namelen;
            // The walk is in the folder that holds each entry, except for the root.
            let mut place =
                CurrentFolder::new(flags & FTW_CHDIR != 0 && entry.fts_level == 0 && base > 0);
            if place.changes_folder() {
                let above = joined(&[&entry.fts_path.bytes()[..base.into()]]);
                place.enter(place::open(place.fd(), &above)?)?;
            }
            let position = [base.into(), entry.fts_level.into()];
            Ok(visit(entry.fts_path, entry.fts_statp, kind, &position))
        })
    })
}

extern "C-unwind" fn ftw(
    root: Text,
    visit: extern "C-unwind" fn(Text, Ptr<Stat>, c_int) -> c_int,
    _most_open: c_int,
) -> c_int {
    status(|| {
        visit_all(root, 0, |entry, kind| {
            let kind = if kind == FTW_SLN { FTW_SL } else { kind };
            Ok(visit(entry.fts_path, entry.fts_statp, kind))
        })
    })
}

exports! {
    named: [
        "fts_open$INODE64" => fts_open, "fts_read$INODE64" => fts_read,
        "fts_children$INODE64" => fts_children, "fts_set$INODE64" => fts_set,
        "fts_close$INODE64" => fts_close, "nftw$INODE64" => nftw, "ftw$INODE64" => ftw,
    ],
}
