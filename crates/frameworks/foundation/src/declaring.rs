//! Macros for literals, constants and exceptions.

/// `@"text"`: a `&'static NSString`, which must be ASCII.
macro_rules! ns {
    ($text:expr) => {{
        static LITERAL: ::objrun_interface::Permanent<$crate::text::Literal> =
            $crate::text::Literal::ascii(concat!($text, "\0"));
        LITERAL.get::<$crate::text::NSString>()
    }};
}

/// `format!`, for a `Retained<NSString>`. `{}` of an object is its description.
macro_rules! string {
    ($($arguments:tt)*) => {
        $crate::text::NSString::of(&format!($($arguments)*))
    };
}

/// Raises the exception of that name, with a reason as `format!` takes it.
macro_rules! raise {
    ($name:expr, $($reason:tt)*) => {
        $crate::objects::raise(&$name, format_args!($($reason)*))
    };
}

/// Exports `NSString *const` variables. One with no `= "text"` holds its own name.
macro_rules! string_constants {
    ($($name:ident $(= $text:literal)?),* $(,)?) => {$(
        #[unsafe(no_mangle)]
        pub static $name: ::objrun_interface::Constant<$crate::text::NSString> =
            ::objrun_interface::Constant(string_constants!(@text $($text)? stringify!($name)));
    )*};
    (@text $text:literal $name:expr) => { ns!($text) };
    (@text $name:expr) => { ns!($name) };
}

/// `NS_OPTIONS`, as `bitflags!` takes it. Unknown bits are kept.
macro_rules! options {
    ($(#[$attribute:meta])* pub struct $name:ident: $integer:ty { $($flags:tt)* }) => {
        bitflags::bitflags! {
            $(#[$attribute])*
            #[repr(transparent)]
            #[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
            pub struct $name: $integer { $($flags)* }
        }
        ::objrun_interface::plain!($name = ::objrun_interface::text_of::<$integer>());
    };
}

/// `NS_ENUM`, in the same form. It is an integer with named values, since a caller may pass any.
macro_rules! enumeration {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident: $integer:ty {
            $($(#[$case_attribute:meta])* const $case:ident = $value:expr;)*
        }
    ) => {
        $(#[$attribute])*
        #[repr(transparent)]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Debug)]
        pub struct $name(pub $integer);

        impl $name {
            $($(#[$case_attribute])* pub const $case: Self = Self($value);)*
        }
        ::objrun_interface::plain!($name = ::objrun_interface::text_of::<$integer>());
    };
}

/// Exports the function that gives a CoreFoundation type's number, and gives that number to the
/// instances of a class: `cf_type!(CFArrayGetTypeID for NSArray)`. A class whose instances differ
/// leaves out `for`, and has its own `_cfTypeID` method.
macro_rules! cf_type {
    ($function:ident $(for $class:ident)?) => {
        #[::objrun_interface::function]
        pub fn $function() -> usize {
            const { $crate::cf::base::type_id_from(stringify!($function)) }
        }
        $(
            #[::objrun_interface::methods]
            impl $class {
                fn _cfTypeID(&self) -> usize {
                    $function()
                }
            }
        )?
    };
}
