//! Calendars and time zones: `ucal.h`. A time is in milliseconds since 1970.

use std::ffi::{CStr, c_char};

use crate::calls::{
    Handle, Raw, Status, c_string, checked, enumerated, filled_string, length, utf16,
};
use crate::library::functions;
use crate::{Error, Result};

functions! {
    fn ucal_open(zone: *const u16, length: i32, locale: *const c_char, kind: i32, status: &mut Status) -> Raw;
    fn ucal_clone(calendar: Raw, status: &mut Status) -> Raw;
    fn ucal_close(calendar: Raw);
    fn ucal_clear(calendar: Raw);
    fn ucal_getMillis(calendar: Raw, status: &mut Status) -> f64;
    fn ucal_setMillis(calendar: Raw, time: f64, status: &mut Status);
    fn ucal_get(calendar: Raw, field: Field, status: &mut Status) -> i32;
    fn ucal_set(calendar: Raw, field: Field, value: i32);
    fn ucal_add(calendar: Raw, field: Field, amount: i32, status: &mut Status);
    fn ucal_getLimit(calendar: Raw, field: Field, limit: Limit, status: &mut Status) -> i32;
    fn ucal_getAttribute(calendar: Raw, attribute: Attribute) -> i32;
    fn ucal_setAttribute(calendar: Raw, attribute: Attribute, value: i32);
    fn ucal_setGregorianChange(calendar: Raw, time: f64, status: &mut Status);
    fn ucal_getType(calendar: Raw, status: &mut Status) -> *const c_char;
    fn ucal_getDayOfWeekType(calendar: Raw, weekday: i32, status: &mut Status) -> i32;
    fn ucal_getTimeZoneTransitionDate(calendar: Raw, which: Transition, time: &mut f64, status: &mut Status) -> i8;
    fn ucal_getTimeZoneDisplayName(calendar: Raw, style: ZoneName, locale: *const c_char, name: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn ucal_getCanonicalTimeZoneID(zone: *const u16, length: i32, name: *mut u16, capacity: i32, is_known: &mut i8, status: &mut Status) -> i32;
    fn ucal_getDefaultTimeZone(name: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn ucal_openTimeZoneIDEnumeration(kind: i32, region: *const c_char, offset: *const i32, status: &mut Status) -> Raw;
    fn ucal_getTZDataVersion(status: &mut Status) -> *const c_char;
}

#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Field {
    Era = 0,
    Year = 1,
    /// From zero.
    Month = 2,
    WeekOfYear = 3,
    WeekOfMonth = 4,
    Day = 5,
    DayOfYear = 6,
    WeekdayOrdinal = 8,
    ZoneOffset = 15,
    DaylightOffset = 16,
    /// A year that counts on through every era.
    ExtendedYear = 19,
    IsLeapMonth = 22,
}

#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Limit {
    Minimum,
    Maximum,
    GreatestMinimum,
    LeastMaximum,
}

#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Attribute {
    FirstWeekday = 1,
    MinimumDaysInFirstWeek = 2,
    /// 1 takes the first of two times that the clock shows alike, and 0 the last.
    RepeatedWallTime = 3,
}

#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Transition {
    After = 0,
    AtOrBefore = 3,
}

#[derive(Clone, Copy)]
#[repr(i32)]
pub enum ZoneName {
    Standard,
    ShortStandard,
    Daylight,
    ShortDaylight,
}

pub struct Calendar(pub(crate) Handle);

impl Calendar {
    /// The locale's `calendar` keyword chooses the kind.
    pub fn open(zone: &str, locale: &str) -> Result<Self> {
        let (zone, locale) = (utf16(zone), c_string(locale));
        let length = length(&zone)?;
        // SAFETY: the zone has that length, and the result is ours to close.
        unsafe {
            Handle::open(ucal_close, |status| {
                ucal_open(zone.as_ptr(), length, locale.as_ptr(), 0, status)
            })
        }
        .map(Self)
    }

    /// # Safety
    /// It is a calendar.
    pub(crate) unsafe fn copy_of(calendar: Raw) -> Result<Self> {
        // SAFETY: the caller's promise, and a clone is ours to close.
        unsafe { Handle::open(ucal_close, |status| ucal_clone(calendar, status)) }.map(Self)
    }

    /// Its CLDR name, such as `gregorian`.
    pub fn kind(&self) -> Result<String> {
        // SAFETY: the calendar is open, and its type is a static C string.
        unsafe { checked(|status| ucal_getType(self.0.raw(), status)).map(|name| owned(name)) }
    }

    pub fn time(&mut self) -> Result<f64> {
        // SAFETY: the calendar is open.
        checked(|status| unsafe { ucal_getMillis(self.0.raw(), status) })
    }

    pub fn set_time(&mut self, time: f64) -> Result<()> {
        if !time.is_finite() {
            return Err(Error::ILLEGAL_ARGUMENT);
        }
        // SAFETY: the calendar is open.
        checked(|status| unsafe { ucal_setMillis(self.0.raw(), time, status) })
    }

    pub fn clear(&mut self) {
        // SAFETY: the calendar is open.
        unsafe { ucal_clear(self.0.raw()) }
    }

    pub fn get(&mut self, field: Field) -> Result<i32> {
        // SAFETY: the calendar is open.
        checked(|status| unsafe { ucal_get(self.0.raw(), field, status) })
    }

    pub fn set(&mut self, field: Field, value: i32) {
        // SAFETY: the calendar is open.
        unsafe { ucal_set(self.0.raw(), field, value) }
    }

    pub fn add(&mut self, field: Field, amount: i32) -> Result<()> {
        // SAFETY: the calendar is open.
        checked(|status| unsafe { ucal_add(self.0.raw(), field, amount, status) })
    }

    pub fn limit(&self, field: Field, limit: Limit) -> Result<i32> {
        // SAFETY: the calendar is open.
        checked(|status| unsafe { ucal_getLimit(self.0.raw(), field, limit, status) })
    }

    pub fn attribute(&self, attribute: Attribute) -> i32 {
        // SAFETY: the calendar is open.
        unsafe { ucal_getAttribute(self.0.raw(), attribute) }
    }

    pub fn set_attribute(&mut self, attribute: Attribute, value: i32) {
        // SAFETY: the calendar is open.
        unsafe { ucal_setAttribute(self.0.raw(), attribute, value) }
    }

    /// When the Julian calendar ends. It fails for any kind but the Gregorian.
    pub fn set_gregorian_change(&mut self, time: f64) -> Result<()> {
        // SAFETY: the calendar is open.
        checked(|status| unsafe { ucal_setGregorianChange(self.0.raw(), time, status) })
    }

    /// Whether any of that day is in the weekend. Sunday is 1.
    pub fn is_weekend(&self, weekday: i32) -> bool {
        // SAFETY: the calendar is open.
        checked(|status| unsafe { ucal_getDayOfWeekType(self.0.raw(), weekday, status) })
            .is_ok_and(|kind| kind != 0)
    }

    /// When the zone's offsets change, counting from the calendar's time.
    pub fn transition(&self, which: Transition) -> Option<f64> {
        let mut time = 0.0;
        // SAFETY: the calendar is open.
        let exists = checked(|status| unsafe {
            ucal_getTimeZoneTransitionDate(self.0.raw(), which, &mut time, status)
        });
        (exists.ok()? != 0).then_some(time)
    }

    pub fn zone_name(&self, style: ZoneName, locale: &str) -> Result<String> {
        let locale = c_string(locale);
        // SAFETY: the calendar is open, and the buffer has that capacity.
        filled_string(|name, capacity, status| unsafe {
            ucal_getTimeZoneDisplayName(
                self.0.raw(),
                style,
                locale.as_ptr(),
                name,
                capacity,
                status,
            )
        })
    }
}

/// Whether the time zone database has a zone of that name.
pub fn is_zone(name: &str) -> bool {
    let (name, mut is_known) = (utf16(name), 0);
    let Ok(length) = length(&name) else {
        return false;
    };
    // SAFETY: the name has that length, and the buffer that capacity.
    let canonical = filled_string(|buffer, capacity, status| unsafe {
        ucal_getCanonicalTimeZoneID(
            name.as_ptr(),
            length,
            buffer,
            capacity,
            &mut is_known,
            status,
        )
    });
    canonical.is_ok() && is_known != 0
}

/// The zone that ICU takes the host to be in.
pub fn host_zone() -> Result<String> {
    // SAFETY: the buffer has that capacity.
    filled_string(|name, capacity, status| unsafe {
        ucal_getDefaultTimeZone(name, capacity, status)
    })
}

/// The zones that belong to a place, without their aliases.
pub fn zones() -> Result<Vec<String>> {
    const CANONICAL_LOCATION: i32 = 2;
    // SAFETY: both filters are optional, and the result is ours to close.
    unsafe {
        enumerated(|status| {
            ucal_openTimeZoneIDEnumeration(
                CANONICAL_LOCATION,
                std::ptr::null(),
                std::ptr::null(),
                status,
            )
        })
    }
}

/// The release of the time zone database, such as `2024a`.
pub fn zone_data_version() -> Result<String> {
    // SAFETY: the version is a static C string.
    unsafe { checked(|status| ucal_getTZDataVersion(status)).map(|version| owned(version)) }
}

/// # Safety
/// It is a C string.
unsafe fn owned(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }
        .to_string_lossy()
        .into_owned()
}
