//! CFURLEnumerator, over NSFileManager's enumerators. One thread may use each at a time.

use std::sync::Arc;

use crate::prelude::*;

options! {
    pub struct CFURLEnumeratorOptions: usize {
        const DESCEND_RECURSIVELY = 1 << 0;
        const SKIP_INVISIBLES = 1 << 1;
        const SKIP_PACKAGE_CONTENTS = 1 << 3;
        const INCLUDE_DIRECTORIES_PRE_ORDER = 1 << 4;
        const INCLUDE_DIRECTORIES_POST_ORDER = 1 << 5;
        const GENERATE_RELATIVE_PATH_URLS = 1 << 6;
    }
}

enumeration! {
    pub struct CFURLEnumeratorResult: isize {
        const SUCCESS = 1;
        const END = 2;
        const ERROR = 3;
        const DIRECTORY_POST_ORDER_SUCCESS = 4;
    }
}

type Options = CFURLEnumeratorOptions;
type Failures = parking_lot::Mutex<std::collections::VecDeque<Retained<NSError>>>;

#[class(CFType, name = "__NSCFURLEnumerator")]
struct CFURLEnumerator {
    source: Option<Retained<NSEnumerator>>,
    /// It gives each folder only after its contents.
    omits_pre_order: bool,
    /// Those met on the way to `next`, which are reported before it.
    failures: Arc<Failures>,
    next: Property<Option<Id>>,
    /// The caller does not own what it is given.
    last: Property<Option<Id>>,
}

cf_type!(CFURLEnumeratorGetTypeID for CFURLEnumerator);

impl CFURLEnumerator {
    fn walk(&self) -> Option<&NSDirectoryEnumerator> {
        self.ivars().source.as_ref()?.as_kind()
    }

    fn is_post_order(&self) -> bool {
        self.walk()
            .is_some_and(|walk| walk.isEnumeratingDirectoryPostOrder())
    }

    fn advance(&self) -> Option<Id> {
        let own = self.ivars();
        std::iter::from_fn(|| own.source.as_ref()?.nextObject()).find(|url| {
            !own.omits_pre_order
                || self.is_post_order()
                || !url.as_any().cast::<NSURL>().hasDirectoryPath()
        })
    }
}

#[function]
fn CFURLEnumeratorCreateForDirectoryURL(
    _: Option<&CFAllocator>,
    folder: &NSURL,
    options: CFURLEnumeratorOptions,
    keys: Option<&NSArray>,
) -> Option<Retained<CFURLEnumerator>> {
    type Walking = NSDirectoryEnumerationOptions;
    let descends = options.contains(Options::DESCEND_RECURSIVELY);
    let post_order = descends && options.contains(Options::INCLUDE_DIRECTORIES_POST_ORDER);
    let walking = [
        (Walking::SKIPS_SUBDIRECTORY_DESCENDANTS, !descends),
        (Walking::INCLUDES_DIRECTORIES_POST_ORDER, post_order),
        (
            Walking::SKIPS_HIDDEN_FILES,
            options.contains(Options::SKIP_INVISIBLES),
        ),
        (
            Walking::SKIPS_PACKAGE_DESCENDANTS,
            options.contains(Options::SKIP_PACKAGE_CONTENTS),
        ),
        (
            Walking::PRODUCES_RELATIVE_PATH_URLS,
            options.contains(Options::GENERATE_RELATIVE_PATH_URLS),
        ),
    ];
    let walking = walking
        .into_iter()
        .filter_map(|(flag, is_on)| is_on.then_some(flag));

    let failures = Arc::<Failures>::default();
    let noted = failures.clone();
    let handler = DirectoryErrorHandler::new(move |_, error| {
        noted.lock().push_back(error.retained());
        true
    });
    let walk = NSFileManager::defaultManager()
        .enumeratorAtURL_includingPropertiesForKeys_options_errorHandler(
            folder,
            keys,
            walking.collect(),
            Some(&handler),
        )?;
    Some(CFURLEnumerator::with(CFURLEnumeratorIvars {
        source: Some(walk.cast()),
        omits_pre_order: post_order && !options.contains(Options::INCLUDE_DIRECTORIES_PRE_ORDER),
        failures,
        ..Default::default()
    }))
}

#[function]
fn CFURLEnumeratorCreateForMountedVolumes(
    _: Option<&CFAllocator>,
    options: CFURLEnumeratorOptions,
    keys: Option<&NSArray>,
) -> Retained<CFURLEnumerator> {
    // NSVolumeEnumerationSkipHiddenVolumes is the same bit.
    let options = (options & Options::SKIP_INVISIBLES).bits();
    let volumes = NSFileManager::defaultManager()
        .mountedVolumeURLsIncludingResourceValuesForKeys_options(keys, options);
    CFURLEnumerator::with(CFURLEnumeratorIvars {
        source: Some(volumes.objectEnumerator().cast()),
        ..Default::default()
    })
}

#[function]
fn CFURLEnumeratorGetNextURL(
    enumerator: &CFURLEnumerator,
    url: Out<Option<&AnyObject>>,
    error: Out<Retained<NSError>>,
) -> CFURLEnumeratorResult {
    let own = enumerator.ivars();
    let next = own.next.get().or_else(|| enumerator.advance());
    let failure = own.failures.lock().pop_front();
    if let Some(failure) = failure {
        own.next.set(next);
        url.set(None);
        error.give(failure);
        return CFURLEnumeratorResult::ERROR;
    }
    own.next.set(None);
    own.last.set(next.clone());
    // SAFETY: the enumerator keeps it until the next call.
    url.set(
        next.as_deref()
            .map(|next| unsafe { &*std::ptr::from_ref(next) }),
    );
    match next {
        None => CFURLEnumeratorResult::END,
        Some(_) if enumerator.is_post_order() => {
            CFURLEnumeratorResult::DIRECTORY_POST_ORDER_SUCCESS
        }
        Some(_) => CFURLEnumeratorResult::SUCCESS,
    }
}

#[function]
fn CFURLEnumeratorSkipDescendents(enumerator: &CFURLEnumerator) {
    enumerator.walk().inspect(|walk| walk.skipDescendents());
}

#[function]
fn CFURLEnumeratorGetDescendentLevel(enumerator: &CFURLEnumerator) -> CFIndex {
    enumerator.walk().map_or(0, |walk| walk.level() as CFIndex)
}

/// As on a Mac, it is always false.
#[function]
fn CFURLEnumeratorGetSourceDidChange(_enumerator: &CFURLEnumerator) -> bool {
    false
}
