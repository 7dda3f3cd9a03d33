//! Broken-down time, and its text.
//!
//! Whatever makes glibc take its lock on the time zone is run under [`TIME_ZONE`].

use std::sync::atomic::AtomicBool;

use libc::tm;

use crate::fork_lock::TIME_ZONE;
use crate::locale::Locale;
use crate::prelude::*;
use crate::stdlib::environment::environment_variable;
use crate::wchar::Wide;

zeroed!(tm);

/// Room for the text of `asctime`.
type Stamp = [u8; 26];

/// Runs a conversion. glibc's leave `errno` set by their search for the zone's file.
fn converting<T: errno::Returned>(convert: impl FnOnce() -> T) -> T {
    let (result, error) = errno::preserved(|| (TIME_ZONE.with(convert), Errno::last()));
    // -1 is also a time.
    if result.failed() && error.0 == libc::EOVERFLOW {
        error.fail()
    } else {
        result
    }
}

extern "C" fn tzset() {
    errno::preserved(|| TIME_ZONE.with(prepared!(tzset())));
}

/// Darwin's `_r` functions notice a change of `TZ`, and glibc's do not. With none set, `tzset` would
/// examine a file at each call.
fn follow_zone() {
    static WAS_SET: AtomicBool = AtomicBool::new(false);
    let is_set = !environment_variable(c"TZ").is_null();
    if is_set || WAS_SET.load(Relaxed) {
        WAS_SET.store(is_set, Relaxed);
        tzset();
    }
}

fn to_local(time: Ptr<i64>, into: Ptr<tm>) -> Ptr<tm> {
    converting(prepared!(localtime_r(time, into) -> Ptr<tm>))
}

extern "C" fn localtime_r(time: Ptr<i64>, into: Ptr<tm>) -> Ptr<tm> {
    follow_zone();
    to_local(time, into)
}

extern "C" fn localtime(time: Ptr<i64>) -> Ptr<tm> {
    tzset();
    to_local(time, per_thread!(tm, tm::zeroed()))
}

/// glibc calls the zone GMT.
fn name_universal(mut fields: Ptr<tm>) {
    if let Ok(fields) = fields.object() {
        fields.tm_zone = c"UTC".as_ptr();
    }
}

extern "C" fn gmtime_r(time: Ptr<i64>, into: Ptr<tm>) -> Ptr<tm> {
    let fields = converting(prepared!(gmtime_r(time, into) -> Ptr<tm>));
    name_universal(fields);
    fields
}

extern "C" fn gmtime(time: Ptr<i64>) -> Ptr<tm> {
    gmtime_r(time, per_thread!(tm, tm::zeroed()))
}

extern "C" fn mktime(fields: Ptr<tm>) -> i64 {
    converting(prepared!(mktime(fields) -> i64))
}

/// Unlike `mktime`, this always finds out for itself whether it is summer time.
extern "C" fn timelocal(fields: &mut tm) -> i64 {
    fields.tm_isdst = -1;
    mktime(fields.into())
}

extern "C" fn timegm(fields: Ptr<tm>) -> i64 {
    let time = converting(prepared!(timegm(fields) -> i64));
    name_universal(fields);
    time
}

extern "C" fn asctime_r(fields: Ptr<tm>, into: Ptr<u8>) -> Ptr<u8> {
    status(|| check(host!(asctime_r(fields, into) -> Ptr<u8>)))
}

/// The buffer is larger than a caller's, so that any year fits.
extern "C" fn asctime(fields: Ptr<tm>) -> Ptr<u8> {
    const ROOM: usize = size_of::<Stamp>() + "-2147483648".len();
    status(|| {
        let convert = prepared!(asctime(fields) -> Text);
        let text = TIME_ZONE.with(|| check(convert()).map(|text| fixed_text(text.bytes())))?;
        Ok(per_thread!([u8; ROOM], text).cast())
    })
}

extern "C" fn ctime_r(time: Ptr<i64>, into: Ptr<u8>) -> Ptr<u8> {
    asctime_r(localtime_r(time, Ptr::from(&mut tm::zeroed())), into)
}

extern "C" fn ctime(time: Ptr<i64>) -> Ptr<u8> {
    asctime(localtime(time))
}

/// Runs `work` on `format` with BSD's `%+` and `%v` spelled out. Nearly always there are none.
fn with_format<C: Copy + PartialEq + From<u8>, T>(
    format: Ptr<C>,
    work: impl FnOnce(Ptr<C>) -> T,
) -> T {
    let spelled = |pair: &[C]| {
        let forms = [(b'+', &b"%a %b %e %H:%M:%S %Z %Y"[..]), (b'v', b"%e-%b-%Y")];
        let is_form = |form: &(u8, _)| pair == [b'%', form.0].map(C::from);
        forms.into_iter().find(is_form).map(|form| form.1)
    };
    let mut rest = format.until(usize::MAX, |character| character == 0.into());
    if !rest.windows(2).any(|pair| spelled(pair).is_some()) {
        return work(format);
    }
    let mut expanded = Vec::new();
    while let Some(&first) = rest.first() {
        let piece;
        (piece, rest) = rest.split_at(rest.len().min(if first == b'%'.into() { 2 } else { 1 }));
        match spelled(piece) {
            Some(text) => expanded.extend(text.iter().map(|&byte| C::from(byte))),
            None => expanded.extend(piece),
        }
    }
    expanded.push(0.into());
    work(Ptr::array(&mut expanded))
}

/// Runs glibc's `strftime` or `wcsftime`, which consult the zone only for `%s` and `%Z`.
fn formatting<C: Copy + PartialEq + From<u8>, Write: FnOnce() -> usize>(
    format: Ptr<C>,
    prepare: impl FnOnce(Ptr<C>) -> Write,
) -> usize {
    with_format(format, |format| {
        let characters = format.until(usize::MAX, |character| character == 0.into());
        if characters.contains(&b's'.into()) || characters.contains(&b'Z'.into()) {
            errno::preserved(|| TIME_ZONE.with(prepare(format)))
        } else {
            prepare(format)()
        }
    })
}

extern "C" fn strftime(into: Ptr<u8>, room: usize, format: Ptr<u8>, time: Ptr<tm>) -> usize {
    formatting(
        format,
        |format| prepared!(strftime(into, room, format, time) -> usize),
    )
}

extern "C" fn wcsftime(into: Ptr<Wide>, room: usize, format: Ptr<Wide>, time: Ptr<tm>) -> usize {
    formatting(
        format,
        |format| prepared!(wcsftime(into, room, format, time) -> usize),
    )
}

/// It reports failure in `getdate_err`.
extern "C" fn getdate(text: Text) -> Ptr<tm> {
    converting(prepared!(getdate(text) -> Ptr<tm>))
}

/// Where the conversion `%letter` first is in `format`.
fn find_conversion(format: &[u8], letter: u8) -> Option<usize> {
    let mut index = 0;
    loop {
        match format.get(index..)? {
            [b'%', found, ..] if *found == letter => return Some(index),
            [b'%', ..] => index += 2,
            _ => index += 1,
        }
    }
}

fn parse_by_host(text: Text, format: &[u8], fields: &mut tm) -> Option<Text> {
    let format = joined(&[format]);
    let parse = prepared!(strptime(text, &*format, fields) -> Text);
    Some(converting(parse)).filter(|rest| !rest.is_null())
}

/// Whether `name` is the local zone's name in summer, or its other one. None if it is neither.
fn is_summer_name(name: &[u8]) -> Option<bool> {
    static NAMES: host::Symbol = host::Symbol::new();
    tzset();
    // SAFETY: `tzname` is an array of two strings.
    let names = unsafe { Ptr::<Text>::from_word(NAMES.address(c"tzname") as u64) };
    let index = TIME_ZONE.with(|| {
        names
            .slice(2)
            .iter()
            .position(|known| known.bytes() == name)
    });
    index.map(|index| index == 1)
}

/// Darwin gives local time wherever the text names its zone. glibc leaves the fields as written.
fn parse_time(text: Text, format: &[u8], fields: &mut tm) -> Option<Text> {
    let (mut format, mut is_universal, mut is_summer) = (format.to_vec(), false, None);
    // glibc would skip any word for `%Z`, so the name is read here and then matched as plain text.
    while let Some(index) = find_conversion(&format, b'Z') {
        let rest = parse_by_host(text, &format[..index], &mut tm::zeroed())?;
        let name = rest
            .bytes()
            .split(|byte| !byte.is_ascii_uppercase())
            .next()?;
        match name {
            b"" => {}
            b"GMT" | b"UTC" => is_universal = true,
            _ => is_summer = Some(is_summer_name(name)?),
        }
        format.splice(index..index + 2, name.iter().copied());
    }
    // Seconds since the epoch are made local as they are read.
    let [is_absolute, has_offset] =
        [b's', b'z'].map(|letter| find_conversion(&format, letter).is_some());
    if is_absolute {
        follow_zone();
    }
    let rest = parse_by_host(text, &format, fields)?;
    fields.tm_isdst = is_summer.map_or(fields.tm_isdst, c_int::from);
    if (is_universal || has_offset) && !is_absolute {
        let offset = if has_offset { fields.tm_gmtoff } else { 0 };
        let mut time = timegm(fields.into()) - offset;
        localtime_r(Ptr::from(&mut time), fields.into());
    }
    Some(rest)
}

extern "C" fn strptime(text: Text, format: Ptr<u8>, fields: &mut tm) -> Text {
    with_format(format, |format| {
        parse_time(text, format.text().bytes(), fields)
    })
    .unwrap_or(Text::NULL)
}

crate::localized! {
    strftime_l(into: Ptr<u8>, room: usize, format: Ptr<u8>, time: Ptr<tm>; locale;) -> usize = strftime;
    wcsftime_l(into: Ptr<Wide>, room: usize, format: Ptr<Wide>, time: Ptr<tm>; locale;) -> usize = wcsftime;
    strptime_l(text: Text, format: Ptr<u8>, fields: &mut tm; locale;) -> Text = strptime;
}

exports! {
    host(c"libc.so.6"): [difftime, tzname, timezone, daylight, getdate_err],
    own: [
        tzset, localtime, localtime_r, gmtime, gmtime_r, mktime, timelocal, timegm, asctime, asctime_r,
        ctime, ctime_r, strftime, strftime_l, wcsftime, wcsftime_l, strptime, strptime_l, getdate,
    ],
}
