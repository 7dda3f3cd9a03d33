//! `CFBundle.h`. A CFBundle stands for an NSBundle, which lasts for good, as does all that is got from it.

use std::ffi::c_void;
use std::path::Path;

use crate::prelude::*;
use crate::system::bundle::{architectures_in, can_load_architecture};
use crate::system::walk::names_in;

cf_type!(CFBundleGetTypeID);

impl HasCounterpart for NSBundle {
    const TYPE_ID: fn() -> CFTypeID = CFBundleGetTypeID;
}

string_constants! {
    kCFBundleDevelopmentRegionKey = "CFBundleDevelopmentRegion",
    kCFBundleExecutableKey = "CFBundleExecutable",
    kCFBundleIdentifierKey = "CFBundleIdentifier",
    kCFBundleInfoDictionaryVersionKey = "CFBundleInfoDictionaryVersion",
    kCFBundleLocalizationsKey = "CFBundleLocalizations",
    kCFBundleNameKey = "CFBundleName",
    kCFBundleVersionKey = "CFBundleVersion",
}

type Allocator<'a> = Option<&'a AnyObject>;
/// A counterpart, or an NSBundle.
type Bundle<'a> = Option<&'a AnyObject>;
type Text<'a> = Option<&'a NSString>;
type Url = Option<Retained<NSURL>>;
type List = Option<Retained<NSArray>>;

fn bundle_at(url: Option<&NSURL>) -> Bundle<'static> {
    Some(NSBundle::at(&url?.to_path()?)?.counterpart())
}

fn own(bundle: Bundle<'_>) -> Option<&NSBundle> {
    Some(Unbridged::of(bundle?).0)
}

#[function]
fn CFBundleGetMainBundle() -> Id {
    NSBundle::mainBundle().counterpart().to_id()
}

#[function]
fn CFBundleGetBundleWithIdentifier(identifier: Text) -> Option<Id> {
    Some(
        NSBundle::bundleWithIdentifier(identifier)?
            .counterpart()
            .to_id(),
    )
}

#[function]
fn CFBundleGetAllBundles() -> &'static NSArray {
    static LAST: Property<Option<&NSArray>> = Property::new(None);
    let all = NSBundle::known();
    let array = LAST.get().filter(|last| last.count() == all.len());
    let array = array.unwrap_or_else(|| {
        NSArray::of(all.into_iter().map(|bundle| bundle.counterpart().to_id())).leak()
    });
    LAST.set(Some(array));
    array
}

#[function]
fn CFBundleCreate(_allocator: Allocator, url: Option<&NSURL>) -> Bundle<'static> {
    bundle_at(url)
}

#[function]
fn CFBundleCreateBundlesFromDirectory(
    _allocator: Allocator,
    url: &NSURL,
    extension: Text,
) -> Retained<NSArray> {
    let (folder, extension) = (
        url.to_path().unwrap_or_default(),
        extension.map(NSString::to_path),
    );
    let paths = names_in(&folder)
        .unwrap_or_default()
        .into_iter()
        .map(|name| folder.join(name));
    let wanted = paths.filter(|path| {
        extension
            .as_ref()
            .is_none_or(|wanted| path.extension() == Some(wanted.as_os_str()))
    });
    NSArray::of(wanted.filter_map(|path| Some(NSBundle::at(&path)?.counterpart().to_id())))
}

#[function]
fn CFBundleGetInfoDictionary(bundle: Bundle) -> Option<Retained<NSDictionary>> {
    own(bundle)?.infoDictionary()
}

#[function]
fn CFBundleGetLocalInfoDictionary(bundle: Bundle) -> Option<Retained<NSDictionary>> {
    own(bundle)?.localizedInfoDictionary()
}

#[function]
fn CFBundleGetValueForInfoDictionaryKey(bundle: Bundle, key: Text) -> Option<Id> {
    own(bundle)?.objectForInfoDictionaryKey(key)
}

#[function]
fn CFBundleGetIdentifier(bundle: Bundle) -> Option<Retained<NSString>> {
    own(bundle)?.bundleIdentifier()
}

#[function]
fn CFBundleGetDevelopmentRegion(bundle: Bundle) -> Option<Retained<NSString>> {
    own(bundle)?.info().typed(&kCFBundleDevelopmentRegionKey)
}

/// A version such as `1.2.3b4`, packed as the classic Mac OS did. It is 0 if it has another form.
#[function]
fn CFBundleGetVersionNumber(bundle: Bundle) -> u32 {
    fn packed(version: &str) -> Option<u32> {
        let (numbers, stage) =
            version.split_at(version.find(['d', 'a', 'b', 'f']).unwrap_or(version.len()));
        let mut parts = numbers.split('.');
        let mut digits = |most: usize| match parts.next() {
            Some(part) if part.len() <= most && part.parse::<u8>().is_ok() => {
                u32::from_str_radix(part, 16).ok()
            }
            other => other.is_none().then_some(0),
        };
        let numbers = digits(2)? << 24 | digits(1)? << 20 | digits(1)? << 16;
        let (stage, build) = match stage.split_at_checked(1) {
            Some((letter, build)) => ("dabf".find(letter)? as u32 + 1, build.parse::<u8>().ok()?),
            None => (4, 0),
        };
        parts
            .next()
            .is_none()
            .then_some(numbers | stage << 13 | u32::from(build))
    }
    let version =
        own(bundle).and_then(|bundle| bundle.info().typed::<NSString>(&kCFBundleVersionKey));
    version
        .and_then(|version| packed(&version.text()))
        .unwrap_or(0)
}

#[function]
fn CFBundleGetPackageInfo(bundle: Unbridged<NSBundle>, kind: Out<u32>, creator: Out<u32>) {
    let file = std::fs::read(bundle.support_folder().join("PkgInfo")).unwrap_or_default();
    let code = |index: usize, key, otherwise: &[u8; 4]| {
        let stated = || {
            bundle
                .info()
                .typed::<NSString>(key)?
                .text()
                .as_bytes()
                .try_into()
                .ok()
        };
        u32::from_be_bytes(
            file.as_chunks()
                .0
                .get(index)
                .copied()
                .or_else(stated)
                .unwrap_or(*otherwise),
        )
    };
    let by_extension = match &*bundle.bundlePath().pathExtension().text() {
        "app" => b"APPL",
        "framework" => b"FMWK",
        _ => b"BNDL",
    };
    kind.set(code(0, ns!("CFBundlePackageType"), by_extension));
    creator.set(code(1, ns!("CFBundleSignature"), b"????"));
}

#[function]
fn CFBundleGetPackageInfoInDirectory(
    url: Option<&NSURL>,
    kind: Out<u32>,
    creator: Out<u32>,
) -> bool {
    bundle_at(url)
        .map(|bundle| CFBundleGetPackageInfo(Unbridged::of(bundle), kind, creator))
        .is_some()
}

#[function]
fn CFBundleCopyInfoDictionaryInDirectory(url: Option<&NSURL>) -> Option<Retained<NSDictionary>> {
    Some(own(bundle_at(url))?.read_info())
}

#[function]
fn CFBundleCopyInfoDictionaryForURL(url: Option<&NSURL>) -> Option<Retained<NSDictionary>> {
    CFBundleCopyInfoDictionaryInDirectory(url)
}

#[function]
fn CFBundleCopyBundleURL(bundle: Bundle) -> Url {
    Some(own(bundle)?.bundleURL())
}

#[function]
fn CFBundleCopySupportFilesDirectoryURL(bundle: Bundle) -> Url {
    Some(NSURL::from_path(own(bundle)?.support_folder()))
}

#[function]
fn CFBundleCopyResourcesDirectoryURL(bundle: Bundle) -> Url {
    own(bundle)?.resourceURL()
}

#[function]
fn CFBundleCopyPrivateFrameworksURL(bundle: Bundle) -> Url {
    own(bundle)?.privateFrameworksURL()
}

#[function]
fn CFBundleCopySharedFrameworksURL(bundle: Bundle) -> Url {
    own(bundle)?.sharedFrameworksURL()
}

#[function]
fn CFBundleCopySharedSupportURL(bundle: Bundle) -> Url {
    own(bundle)?.sharedSupportURL()
}

#[function]
fn CFBundleCopyBuiltInPlugInsURL(bundle: Bundle) -> Url {
    own(bundle)?.builtInPlugInsURL()
}

#[function]
fn CFBundleCopyExecutableURL(bundle: Bundle) -> Url {
    own(bundle)?.executableURL()
}

#[function]
fn CFBundleCopyAuxiliaryExecutableURL(bundle: Bundle, name: Text) -> Url {
    own(bundle)?.URLForAuxiliaryExecutable(name)
}

#[function]
fn CFBundleCopyResourceURL(bundle: Bundle, name: Text, extension: Text, folder: Text) -> Url {
    CFBundleCopyResourceURLForLocalization(bundle, name, extension, folder, None)
}

#[function]
fn CFBundleCopyResourceURLForLocalization(
    bundle: Bundle,
    name: Text,
    extension: Text,
    folder: Text,
    localization: Text,
) -> Url {
    own(bundle)?.URLForResource_withExtension_subdirectory_localization(
        name,
        extension,
        folder,
        localization,
    )
}

#[function]
fn CFBundleCopyResourceURLInDirectory(
    url: Option<&NSURL>,
    name: Text,
    extension: Text,
    folder: Text,
) -> Url {
    CFBundleCopyResourceURL(bundle_at(url), name, extension, folder)
}

#[function]
fn CFBundleCopyResourceURLsOfType(bundle: Bundle, extension: Text, folder: Text) -> List {
    CFBundleCopyResourceURLsOfTypeForLocalization(bundle, extension, folder, None)
}

#[function]
fn CFBundleCopyResourceURLsOfTypeForLocalization(
    bundle: Bundle,
    extension: Text,
    folder: Text,
    localization: Text,
) -> List {
    Some(
        own(bundle)?.URLsForResourcesWithExtension_subdirectory_localization(
            extension,
            folder,
            localization,
        ),
    )
}

#[function]
fn CFBundleCopyResourceURLsOfTypeInDirectory(
    url: Option<&NSURL>,
    extension: Text,
    folder: Text,
) -> List {
    CFBundleCopyResourceURLsOfType(bundle_at(url), extension, folder)
}

#[function]
fn CFBundleCopyLocalizedString(
    bundle: Unbridged<NSBundle>,
    key: Text,
    value: Text,
    table: Text,
) -> Retained<NSString> {
    bundle.localizedStringForKey_value_table(key, value, table)
}

#[function]
fn CFBundleCopyLocalizedStringForLocalizations(
    bundle: Unbridged<NSBundle>,
    key: Text,
    value: Text,
    table: Text,
    localizations: Option<&NSArray>,
) -> Retained<NSString> {
    bundle.localizedStringForKey_value_table_localizations(key, value, table, localizations)
}

#[function]
fn CFBundleCopyBundleLocalizations(bundle: Bundle) -> List {
    Some(own(bundle)?.localizations())
}

#[function]
fn CFBundleCopyLocalizationsForURL(url: Option<&NSURL>) -> List {
    CFBundleCopyBundleLocalizations(bundle_at(url))
}

#[function]
fn CFBundleCopyPreferredLocalizationsFromArray(available: Option<&NSArray>) -> Retained<NSArray> {
    NSBundle::preferredLocalizationsFromArray(available)
}

#[function]
fn CFBundleCopyLocalizationsForPreferences(
    available: Option<&NSArray>,
    preferences: Option<&NSArray>,
) -> Retained<NSArray> {
    NSBundle::preferredLocalizationsFromArray_forPreferences(available, preferences)
}

#[function]
fn CFBundleCopyExecutableArchitectures(bundle: Bundle) -> List {
    own(bundle)?.executableArchitectures()
}

/// The URL is a bundle's or an executable's.
#[function]
fn CFBundleCopyExecutableArchitecturesForURL(url: Option<&NSURL>) -> List {
    match url?.to_path()? {
        file if Path::is_file(&file) => architectures_in(&file),
        _ => CFBundleCopyExecutableArchitectures(bundle_at(url)),
    }
}

#[function]
fn CFBundleIsArchitectureLoadable(processor: i32) -> bool {
    can_load_architecture(processor as u32)
}

#[function]
fn CFBundleIsExecutableLoadable(bundle: Bundle) -> bool {
    own(bundle).is_some_and(|bundle| bundle.preflightAndReturnError().is_ok())
}

#[function]
fn CFBundleIsExecutableLoadableForURL(url: Option<&NSURL>) -> bool {
    let is_loadable =
        |processor: Id| can_load_architecture(processor.cast::<NSNumber>().unsignedIntValue());
    CFBundleCopyExecutableArchitecturesForURL(url).is_some_and(|all| all.iter().any(is_loadable))
}

#[function]
fn CFBundlePreflightExecutable(bundle: Unbridged<NSBundle>) -> Result<()> {
    bundle.preflightAndReturnError()
}

#[function]
fn CFBundleLoadExecutableAndReturnError(bundle: Unbridged<NSBundle>) -> Result<()> {
    bundle.loadAndReturnError()
}

#[function]
fn CFBundleLoadExecutable(bundle: Bundle) -> bool {
    own(bundle).is_some_and(NSBundle::load)
}

#[function]
fn CFBundleIsExecutableLoaded(bundle: Bundle) -> bool {
    own(bundle).is_some_and(NSBundle::isLoaded)
}

#[function]
fn CFBundleUnloadExecutable(bundle: Bundle) {
    own(bundle).map(NSBundle::unload);
}

#[function]
fn CFBundleGetFunctionPointerForName(bundle: Bundle, name: &NSString) -> *mut c_void {
    own(bundle)
        .and_then(|bundle| bundle.symbol(name))
        .map_or(std::ptr::null_mut(), |symbol| symbol.as_ptr())
}

#[function]
fn CFBundleGetDataPointerForName(bundle: Bundle, name: &NSString) -> *mut c_void {
    CFBundleGetFunctionPointerForName(bundle, name)
}

/// # Safety
/// The table is null, or has room for each name.
#[function]
unsafe fn CFBundleGetFunctionPointersForNames(
    bundle: Bundle,
    names: &NSArray,
    table: *mut *mut c_void,
) {
    for (index, name) in names.iter().enumerate().filter(|_| !table.is_null()) {
        // SAFETY: the caller's promise.
        unsafe {
            table
                .add(index)
                .write(CFBundleGetFunctionPointerForName(bundle, &name.cast()))
        };
    }
}

/// # Safety
/// As for [`CFBundleGetFunctionPointersForNames`].
#[function]
unsafe fn CFBundleGetDataPointersForNames(
    bundle: Bundle,
    names: &NSArray,
    table: *mut *mut c_void,
) {
    // SAFETY: the caller's promise.
    unsafe { CFBundleGetFunctionPointersForNames(bundle, names, table) }
}
