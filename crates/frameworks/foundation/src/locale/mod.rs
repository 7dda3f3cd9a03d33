//! Locales, calendars, time zones and formatters.

mod calendar;
mod formatter;
mod locale;
mod time_zone;

pub use calendar::*;
pub use formatter::*;
pub use locale::*;
pub use time_zone::*;
