//! `<locale.h>`, `<xlocale.h>` and `<langinfo.h>`, over the host's locales.

use std::sync::atomic::AtomicI32;

use crate::prelude::*;
use crate::stdlib::environment::environment_variable;

darwin! { c_int: LC_CTYPE_MASK = 2, LC_ALL_MASK = 63, CODESET = 0 }

const CATEGORIES: Values = Values(rows! {
    LC_ALL = 0, LC_COLLATE = 1, LC_CTYPE = 2, LC_MONETARY = 3, LC_NUMERIC = 4, LC_TIME = 5,
    LC_MESSAGES = 6,
});

const MASKS: Flags = Flags(rows! {
    LC_COLLATE_MASK = 1, LC_CTYPE_MASK = 2, LC_MESSAGES_MASK = 4, LC_MONETARY_MASK = 8,
    LC_NUMERIC_MASK = 16, LC_TIME_MASK = 32,
});

/// The first item of each run that both systems number consecutively.
const ITEM_RUNS: &[(c_int, c_int)] = rows! {
    CODESET = 0, D_T_FMT = 1, D_FMT = 2, T_FMT = 3, T_FMT_AMPM = 4, AM_STR = 5, PM_STR = 6,
    DAY_1 = 7, ABDAY_1 = 14, MON_1 = 21, ABMON_1 = 33, ERA = 45, ERA_D_FMT = 46, ERA_D_T_FMT = 47,
    ERA_T_FMT = 48, ALT_DIGITS = 49, RADIXCHAR = 50, THOUSEP = 51, YESEXPR = 52, NOEXPR = 53,
    YESSTR = 54, NOSTR = 55, CRNCYSTR = 56,
};

/// `__mb_cur_max`, which older programs read as `MB_CUR_MAX`.
static GLOBAL_LONGEST_CHARACTER: AtomicI32 = AtomicI32::new(1);

/// A `locale_t`: the host's own, or null for the C locale, or -1 for the global one.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Locale(usize);

impl Locale {
    const NULL: Self = Self(0);
    const GLOBAL: Self = Self(usize::MAX);

    /// glibc gives its one static C locale for this request, so there is nothing to free.
    fn host(self) -> usize {
        if self == Self::NULL {
            host!(newlocale(libc::LC_ALL_MASK, c"C", 0) -> usize)
        } else {
            self.0
        }
    }

    /// Runs `work` with this as the thread's locale.
    pub fn with<T>(self, work: impl FnOnce() -> T) -> T {
        let previous = host!(uselocale(self.host()) -> usize);
        let result = work();
        host!(uselocale(previous));
        result
    }
}

/// Defines `_l` functions, each by the function that it runs in a given locale: one of ours, or the
/// host's. The locale's place among the arguments is marked.
macro_rules! localized {
    (@call [$own:ident] $result:ty: $($argument:ident)*) => { $own($($argument),*) };
    (@call [host $host:ident] $result:ty: $($argument:ident)*) => {
        $crate::errno::reporting(|| $crate::host!($host($($argument),*) -> $result))
    };
    ($($name:ident($($before:ident: $before_type:ty),*; $locale:ident; $($after:ident: $after_type:ty),*) -> $result:ty = $($target:ident)+;)*) => {$(
        extern "C-unwind" fn $name($($before: $before_type,)* $locale: Locale, $($after: $after_type),*) -> $result {
            $locale.with(|| $crate::localized!(@call [$($target)+] $result: $($before)* $($after)*))
        }
    )*};
}
pub(crate) use localized;

/// Runs `load` on a locale name, and then on the host's C.UTF-8 if that can stand in for it.
/// Every Mac has en_US.UTF-8, and takes any UTF-8 name, even a bare one, for its characters.
fn load<T: errno::Returned>(
    name: Text,
    only_characters: bool,
    load: impl Fn(Text) -> T,
) -> Result<T> {
    errno::preserved(|| {
        check(load(name)).or_else(|error| {
            let from_environment = [c"LC_ALL", c"LC_CTYPE", c"LANG"].map(environment_variable);
            let mut names = std::iter::once(name).chain(from_environment);
            let name = names
                .find(|name| !name.bytes().is_empty())
                .ok_or(error)?
                .bytes()
                .to_ascii_lowercase();
            let stands_in = name == b"en_us.utf-8" || only_characters && name.ends_with(b"utf-8");
            if stands_in {
                check(load(c"C.UTF-8".into()))
            } else {
                Err(error)
            }
        })
    })
}

extern "C" fn setlocale(category: c_int, name: Text) -> Text {
    let chosen = status(|| {
        let category = CATEGORIES.to_host(category).ok_or(INVALID)?;
        load(
            name,
            category == libc::LC_CTYPE,
            |name| host!(setlocale(category, name) -> Text),
        )
    });
    GLOBAL_LONGEST_CHARACTER.store(Locale::GLOBAL.with(|| ___mb_cur_max()), Relaxed);
    chosen
}

extern "C" fn newlocale(mask: c_int, name: Text, base: Locale) -> Ptr<()> {
    status(|| {
        let name = if name.is_null() { c"C".into() } else { name };
        let base = if base == Locale::GLOBAL {
            Locale(duplocale(base))
        } else {
            base
        };
        let host_mask = MASKS.known_to_host(mask);
        load(
            name,
            mask & LC_ALL_MASK == LC_CTYPE_MASK,
            |name| host!(newlocale(host_mask, name, base.0) -> Ptr<()>),
        )
    })
}

extern "C" fn duplocale(locale: Locale) -> usize {
    host!(duplocale(locale.host()) -> usize)
}

extern "C" fn freelocale(locale: Locale) -> c_int {
    status(|| {
        require(
            locale != Locale::NULL && locale != Locale::GLOBAL,
            libc::EINVAL,
        )?;
        host!(freelocale(locale.0));
        Ok(())
    })
}

extern "C" fn querylocale(mask: c_int, locale: Locale) -> Text {
    /// glibc's `_NL_LOCALE_NAME`: this item of a category is the locale's name.
    const NAME_ITEM: c_int = 0xffff;
    status(|| {
        let first = MASKS
            .to_host(mask & mask.wrapping_neg())
            .filter(|&bit| bit != 0)
            .ok_or(INVALID)?;
        let item = (first.trailing_zeros() as c_int) << 16 | NAME_ITEM;
        let query = || host!(nl_langinfo(item) -> Text);
        Ok(if locale == Locale::NULL {
            query()
        } else {
            locale.with(query)
        })
    })
}

extern "C" fn localeconv() -> Ptr<libc::lconv> {
    status(|| {
        let mut conventions = host!(localeconv() -> Ptr<libc::lconv>).read()?;
        // Darwin declares these two in the other order.
        std::mem::swap(
            &mut conventions.int_p_sep_by_space,
            &mut conventions.int_n_cs_precedes,
        );
        Ok(per_thread!(libc::lconv, conventions))
    })
}

fn host_codeset() -> Text {
    host!(nl_langinfo(libc::CODESET) -> Text)
}

/// Whether the thread's locale has the C locale's characters.
pub fn is_ascii() -> bool {
    host!(__ctype_get_mb_cur_max() -> usize) == 1 && host_codeset().bytes() == b"ANSI_X3.4-1968"
}

extern "C" fn nl_langinfo(item: c_int) -> Text {
    let last = ITEM_RUNS[ITEM_RUNS.len() - 1].0;
    match ITEM_RUNS.iter().rfind(|run| (run.0..=last).contains(&item)) {
        Some(_) if item == CODESET && is_ascii() => c"US-ASCII".into(),
        Some((first, host)) => host!(nl_langinfo(host + item - first) -> Text),
        None => c"".into(),
    }
}

/// glibc still counts six bytes for UTF-8.
extern "C" fn ___mb_cur_max() -> c_int {
    host!(__ctype_get_mb_cur_max() -> usize).min(4) as c_int
}

localized! {
    localeconv_l(; locale;) -> Ptr<libc::lconv> = localeconv;
    nl_langinfo_l(item: c_int; locale;) -> Text = nl_langinfo;
    ___mb_cur_max_l(; locale;) -> c_int = ___mb_cur_max;
}

crate::forwarded! { usize: catopen, catgets, catclose }

fn c_locale() -> *const usize {
    static C_LOCALE: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    C_LOCALE.get_or_init(|| Locale::NULL.host())
}

exports! {
    host(c"libc.so.6"): [uselocale],
    own: [
        setlocale, newlocale, duplocale, freelocale, querylocale, localeconv, localeconv_l,
        nl_langinfo, nl_langinfo_l, ___mb_cur_max, ___mb_cur_max_l, catopen, catgets, catclose,
    ],
    named: ["__mb_cur_max" => GLOBAL_LONGEST_CHARACTER.as_ptr(), "_c_locale" => c_locale()],
}
