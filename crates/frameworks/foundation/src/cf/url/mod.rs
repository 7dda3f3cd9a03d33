//! CFURL. Unlike NSURL's methods, most of these give a part with its escapes.

mod enumerator;
mod files;
mod ranges;

use objrun_formats::url::{self, Allowed, Parts, path};

use crate::prelude::*;

cf_type!(CFURLGetTypeID for NSURL);

#[function]
fn CFURLCreateWithString(
    _: Option<&CFAllocator>,
    string: Option<&NSString>,
    base: Option<&NSURL>,
) -> Option<Retained<NSURL>> {
    Some(NSURL::from_text(
        NSURL::lenient_text(&string?.text())?,
        base,
    ))
}

#[function]
fn CFURLCreateWithBytes(
    _: Option<&CFAllocator>,
    bytes: &[u8],
    encoding: u32,
    base: Option<&NSURL>,
) -> Option<Retained<NSURL>> {
    let string = NSString::decoded(bytes, NSStringEncoding::from_cf(encoding))?;
    Some(NSURL::alloc().init_with_bytes(string.text().as_bytes(), base))
}

/// A browser's rules also resolve the dots in any path, and never climb above the root.
#[function]
fn CFURLCreateAbsoluteURLWithBytes(
    allocator: Option<&CFAllocator>,
    bytes: &[u8],
    encoding: u32,
    base: Option<&NSURL>,
    is_like_browser: bool,
) -> Option<Retained<NSURL>> {
    let url = CFURLCreateWithBytes(allocator, bytes, encoding, base)?;
    let Some(parts) = url.hierarchy().filter(|_| is_like_browser) else {
        return url.absoluteURL();
    };
    let slash = if path::is_folder(parts.path) && !parts.path.ends_with('/') {
        "/"
    } else {
        ""
    };
    Some(NSURL::from_text(
        parts.with_path(&path::standardized(&[parts.path, slash].concat())),
        None,
    ))
}

/// A URL holds no white space that is not escaped already.
#[function]
fn CFURLCreateData(
    _: Option<&CFAllocator>,
    url: &NSURL,
    encoding: u32,
    _escapes_spaces: bool,
) -> Option<Retained<NSData>> {
    url.absoluteString()?
        .dataUsingEncoding(NSStringEncoding::from_cf(encoding))
        .map(|data| data.bridged())
}

#[function]
fn CFURLCopyAbsoluteURL(url: &NSURL) -> Option<Retained<NSURL>> {
    url.absoluteURL()
}

#[function]
fn CFURLGetString(url: &NSURL) -> &NSString {
    url.lent_string()
}

#[function]
fn CFURLGetBaseURL(url: &NSURL) -> Option<&NSURL> {
    url.base()
}

#[function]
fn CFURLCanBeDecomposed(url: &NSURL) -> bool {
    url.hierarchy().is_some()
}

#[function]
fn CFURLCopyScheme(url: &NSURL) -> Option<Retained<NSString>> {
    url.scheme()
}

#[function]
fn CFURLCopyNetLocation(url: &NSURL) -> Option<Retained<NSString>> {
    let text = Parts {
        scheme: None,
        path: "",
        query: None,
        fragment: None,
        ..url.parts()
    }
    .to_string();
    text.strip_prefix("//")
        .filter(|authority| !authority.is_empty())
        .map(NSString::of)
}

fn own_path(url: &NSURL) -> Option<&str> {
    url.hierarchy().map(|_| url.relative_parts().path)
}

#[function]
fn CFURLCopyPath(url: &NSURL) -> Option<Retained<NSString>> {
    own_path(url).map(NSString::of)
}

#[function]
fn CFURLCopyStrictPath(url: &NSURL, is_absolute: Out<bool>) -> Option<Retained<NSString>> {
    let path = own_path(url).unwrap_or_default();
    is_absolute.set(path.starts_with('/'));
    Some(path.strip_prefix('/').unwrap_or(path))
        .filter(|path| !path.is_empty())
        .map(NSString::of)
}

#[function]
fn CFURLHasDirectoryPath(url: &NSURL) -> bool {
    url.hasDirectoryPath()
}

/// What follows the path, or the scheme if there is no path.
#[function]
fn CFURLCopyResourceSpecifier(url: &NSURL) -> Option<Retained<NSString>> {
    let (text, parts) = (url.relative_text(), url.relative_parts());
    let path = url::range_in(text, parts.path);
    let rest = &text[if parts.is_opaque() {
        path.start
    } else {
        path.end
    }..];
    (!rest.is_empty()).then(|| NSString::of(rest))
}

#[function]
fn CFURLCopyHostName(url: &NSURL) -> Option<Retained<NSString>> {
    url.host()
}

#[function]
fn CFURLGetPortNumber(url: &NSURL) -> i32 {
    url.port().map_or(-1, |port| port.intValue())
}

#[function]
fn CFURLCopyUserName(url: &NSURL) -> Option<Retained<NSString>> {
    url.user()
}

#[function]
fn CFURLCopyPassword(url: &NSURL) -> Option<Retained<NSString>> {
    url.password()?.stringByRemovingPercentEncoding()
}

/// Since macOS 10.15, parameters are part of the path.
#[function]
fn CFURLCopyParameterString(_: &NSURL, _: Option<&NSString>) -> Option<Retained<NSString>> {
    None
}

#[function]
fn CFURLCopyQueryString(url: &NSURL, kept: Option<&NSString>) -> Option<Retained<NSString>> {
    CFURLCreateStringByReplacingPercentEscapes(None, url.query().as_deref(), kept)
}

#[function]
fn CFURLCopyFragment(url: &NSURL, kept: Option<&NSString>) -> Option<Retained<NSString>> {
    CFURLCreateStringByReplacingPercentEscapes(None, url.fragment().as_deref(), kept)
}

#[function]
fn CFURLCopyLastPathComponent(url: &NSURL) -> Option<Retained<NSString>> {
    url.lastPathComponent()
}

#[function]
fn CFURLCopyPathExtension(url: &NSURL) -> Option<Retained<NSString>> {
    url.pathExtension()
        .filter(|extension| extension.length() > 0)
}

#[function]
fn CFURLCreateCopyAppendingPathComponent(
    _: Option<&CFAllocator>,
    url: &NSURL,
    name: &NSString,
    is_folder: bool,
) -> Option<Retained<NSURL>> {
    url.URLByAppendingPathComponent_isDirectory(name, is_folder)
}

#[function]
fn CFURLCreateCopyDeletingLastPathComponent(
    _: Option<&CFAllocator>,
    url: &NSURL,
) -> Option<Retained<NSURL>> {
    url.URLByDeletingLastPathComponent()
}

#[function]
fn CFURLCreateCopyAppendingPathExtension(
    _: Option<&CFAllocator>,
    url: &NSURL,
    extension: &NSString,
) -> Option<Retained<NSURL>> {
    url.URLByAppendingPathExtension(extension)
}

#[function]
fn CFURLCreateCopyDeletingPathExtension(
    _: Option<&CFAllocator>,
    url: &NSURL,
) -> Option<Retained<NSURL>> {
    url.URLByDeletingPathExtension()
}

/// With no string of characters to keep escaped, all are kept.
#[function]
fn CFURLCreateStringByReplacingPercentEscapes(
    allocator: Option<&CFAllocator>,
    string: Option<&NSString>,
    kept: Option<&NSString>,
) -> Option<Retained<NSString>> {
    CFURLCreateStringByReplacingPercentEscapesUsingEncoding(
        allocator,
        string,
        kept,
        NSStringEncoding::UTF8.to_cf(),
    )
}

#[function]
fn CFURLCreateStringByReplacingPercentEscapesUsingEncoding(
    _: Option<&CFAllocator>,
    string: Option<&NSString>,
    kept: Option<&NSString>,
    encoding: u32,
) -> Option<Retained<NSString>> {
    let Some(kept) = kept.map(NSString::text) else {
        return string.map(NSString::frozen);
    };
    string?.percent_unescaped(NSStringEncoding::from_cf(encoding), |point| {
        kept.chars().any(|kept| u32::from(kept) == point)
    })
}

#[function]
fn CFURLCreateStringByAddingPercentEscapes(
    _: Option<&CFAllocator>,
    string: Option<&NSString>,
    kept: Option<&NSString>,
    escaped: Option<&NSString>,
    encoding: u32,
) -> Option<Retained<NSString>> {
    let [kept, escaped] = [kept, escaped].map(|set| set.map(NSString::text).unwrap_or_default());
    let allowed = Allowed::QUERY
        .with(kept.as_bytes())
        .without(escaped.as_bytes());
    string?.percent_escaped(NSStringEncoding::from_cf(encoding), |byte, _| {
        allowed.contains(byte)
    })
}
