//! The order itself.

/// A thread takes a lock only if it comes later in this list than all that the thread holds.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Rank {
    // Loading. These are held while constructors or `+load` methods run, which may take any other.
    /// The loader's, over the Mach-O images. `dlopen`, `dlclose` and `fork` hold it throughout. It is
    /// first because binding to a system library calls glibc's `dlopen` and `dlsym`. So a host
    /// library's constructor must not reach Mach-O code that calls `dlopen`.
    Loader,
    /// libSystem's, around `getpwent` and its relatives, in which glibc may load a library.
    DatabasePositions,
    /// glibc's, in `dlopen`, `dlsym` and `dladdr`. Lazy binding begins here. A native image is read
    /// from its constructor, which glibc runs under this lock unless the image came at launch.
    GlibcLoader,
    /// glibc's, in `dl_iterate_phdr`. Its `dlopen` takes this to list an object.
    GlibcObjectList,
    /// The runtime's, over its list of native images. It is held while they are read, which takes
    /// the runtime lock.
    NativeImages,

    /// The wait for another thread's `+initialize`. `+load` methods send messages, so it follows the
    /// locks above. That thread may need any lock below, so none of them may be held.
    Initialize,

    // Stripes that are held across a method of the program's. Each may need a lookup.
    /// Atomic properties of struct and C++ types. A C++ assignment may use any kind of property.
    StructProperties,
    /// Atomic properties of object types. A getter retains under it, and a class's own `-retain`
    /// may keep its count in an association.
    ObjectProperties,
    /// Associated objects. The same holds, and such a `-retain` may use weak references.
    Associations,
    /// Weak variables. A load asks under it whether the class is initialized.
    WeakVariables,

    // libdispatch. It copies blocks and frees memory under these, and never runs a job. The runtime
    // does not call it, so they precede the runtime's own.
    /// An I/O channel's. It looks at its file.
    DispatchChannel,
    /// The table of files that have channels. Entering one makes its queues.
    DispatchFiles,
    /// A source's. It makes and drops the watches that the next four guard.
    DispatchSource,
    /// A watch for a process's exit, and the watches on files. Each asks the poller for events.
    DispatchExitWatch,
    DispatchFileWatches,
    /// The watches on signals. Making one installs a handler.
    DispatchSignals,
    DispatchPoller,
    /// A queue's, which is held while it submits to its target: a queue comes before its target.
    DispatchQueue,
    /// The main queue's next turn. Like the poller, it checks a descriptor under a leaf lock.
    DispatchMainThread,

    // The class model.
    /// Which thread is in which `+initialize`. The end of one sets flags under the runtime lock.
    InitializeClaims,
    /// Who is told of each `+initialize`. It is read with the claim, so that each is told once.
    InitializeObservers,
    /// The runtime lock, over every change to classes. It guards all of the GCC bridge's state too.
    Runtime,
    /// Changing a method may make a trampoline, and freeing a class frees some.
    Trampolines,
    /// The table behind `@synchronized`. The monitors in it are the program's locks, and have no rank.
    Monitors,
    /// The three tables of names are searched without the runtime lock, and changed under it.
    ClassNames,
    ProtocolNames,
    /// The last of the three, since a class or a protocol that is entered may need selectors.
    Selectors,

    // Counting and allocation, which any of the above may do.
    /// Counts too large for their word. Moving half of one changes the word, wherever that is.
    SpilledCounts,
    /// The count words of objects that have no room for one.
    SideCounts,
    /// The list of heaps. A change to a count takes it to revoke a page's bias, and `fork` holds it
    /// to find each heap.
    Heaps,
    /// One heap's pages. An empty one is given back under it.
    Heap,
    /// The empty pages.
    EmptyPages,

    // What libSystem takes for `fork`, after the runtime's: a class's own `-retain` may read the
    // environment or the time. Only `fork` holds two, so any order among them would do.
    Environment,
    TimeZone,
    Syslog,
    SmallTables,

    /// Any lock under which none of the above is taken.
    Leaf,

    /// The list of `malloc` zones, and a zone's blocks. A program's own `malloc` may use a zone under
    /// any other lock.
    ZoneList,
    ZoneChain,
}

/// What a thread that holds a lock may take of the same rank.
#[derive(PartialEq)]
pub(crate) enum Nesting {
    Nothing,
    /// There is one such lock, and its holder may take it again at any time.
    Itself,
    /// Other locks, in an order that their module keeps.
    Others,
}

impl Rank {
    pub(crate) const COUNT: usize = Self::ZoneChain as usize + 1;

    pub(crate) fn nesting(self) -> Nesting {
        match self {
            Self::Loader | Self::GlibcLoader | Self::GlibcObjectList | Self::NativeImages => {
                Nesting::Itself
            }
            Self::StructProperties | Self::DispatchQueue | Self::Heap => Nesting::Others,
            _ => Nesting::Nothing,
        }
    }

    /// Whether the program's code may run under it.
    pub(crate) fn admits_program(self) -> bool {
        self <= Self::WeakVariables
    }
}
