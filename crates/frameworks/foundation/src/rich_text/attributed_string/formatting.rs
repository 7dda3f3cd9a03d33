//! An attributed string from a format that is one. Each value takes the attributes of its specifier.

use objrun_formats::format_string::Piece;

use crate::prelude::*;

string_constants!(NSReplacementIndexAttributeName = "NSReplacementIndex");

options! {
    pub struct NSAttributedStringFormattingOptions: usize {
        const INSERT_ARGUMENT_ATTRIBUTES_WITHOUT_MERGING = 1 << 0;
        const APPLY_REPLACEMENT_INDEX_ATTRIBUTE = 1 << 1;
    }
}

type Options = NSAttributedStringFormattingOptions;

fn formatted(
    format: &NSAttributedString,
    options: Options,
    locale: Option<&AnyObject>,
    list: &mut VaList,
) -> Retained<NSMutableAttributedString> {
    let (output, spelled) = (NSMutableAttributedString::new(), format.string().frozen());
    let arguments = &FormatArguments::read(&spelled, list).0;
    for piece in &format_pieces(spelled.contents().units()) {
        let specifier = match piece {
            Piece::Text(range) => {
                output.appendAttributedString(
                    &format.attributedSubstringFromRange(range.clone().into()),
                );
                continue;
            }
            Piece::Value(specifier) => specifier,
        };
        let pointer =
            std::ptr::with_exposed_provenance::<AnyObject>(arguments[specifier.argument] as usize);
        let object = match specifier.conversion {
            // SAFETY: the list's maker promises an object for `%@`.
            b'@' => unsafe { pointer.as_ref() },
            _ => None,
        };
        let given = object.and_then(AnyObject::as_kind::<NSAttributedString>);
        let mut text = UnitBuffer::default();
        match given {
            Some(given) => text.push_string(&given.string()),
            // SAFETY: as above, for every other specifier.
            None => unsafe { text.push_value(specifier, arguments, locale) },
        }
        let merges = given.is_none()
            || !options.contains(Options::INSERT_ARGUMENT_ATTRIBUTES_WITHOUT_MERGING);
        let inherited = format
            .attributesAtIndex_effectiveRange(specifier.start, Out::NONE)
            .filter(|_| merges);
        let start = output.length();
        output.appendAttributedString(
            &NSAttributedString::alloc()
                .initWithString_attributes(&text.to_ns_string(), inherited.as_deref()),
        );
        for (run, attributes) in given
            .into_iter()
            .flat_map(|given| given.runs(0..given.length()))
        {
            output.addAttributes_range(
                Some(&attributes),
                NSRange::new(start + run.start, run.len()),
            );
        }
        if options.contains(Options::APPLY_REPLACEMENT_INDEX_ATTRIBUTE) {
            let (position, range) = (NSNumber::of(specifier.argument + 1), start..output.length());
            output.addAttribute_value_range(
                &NSReplacementIndexAttributeName,
                Some(&position),
                range.into(),
            );
        }
    }
    output
}

#[methods]
impl NSAttributedString {
    pub fn initWithFormat_options_locale_arguments(
        &self,
        format: &NSAttributedString,
        options: Options,
        locale: Option<&AnyObject>,
        list: VaListParameter,
    ) -> Retained<Self> {
        self.initWithAttributedString(Some(&formatted(format, options, locale, list)))
    }

    fn initWithFormat_options_locale(
        &self,
        format: &NSAttributedString,
        options: Options,
        locale: Option<&AnyObject>,
        list: Variadic,
    ) -> Retained<Self> {
        self.initWithFormat_options_locale_arguments(format, options, locale, list)
    }

    fn localizedAttributedStringWithFormat(
        class: Class,
        format: &NSAttributedString,
        list: Variadic,
    ) -> Retained<Self> {
        (class.alloc::<Self>()).initWithFormat_options_locale_arguments(
            format,
            Options::empty(),
            Some(&NSLocale::currentLocale()),
            list,
        )
    }

    fn localizedAttributedStringWithFormat_options(
        class: Class,
        format: &NSAttributedString,
        options: Options,
        list: Variadic,
    ) -> Retained<Self> {
        (class.alloc::<Self>()).initWithFormat_options_locale_arguments(
            format,
            options,
            Some(&NSLocale::currentLocale()),
            list,
        )
    }
}

#[methods]
impl NSMutableAttributedString {
    fn appendLocalizedFormat(&self, format: &NSAttributedString, list: Variadic) {
        self.appendAttributedString(&formatted(
            format,
            Options::empty(),
            Some(&NSLocale::currentLocale()),
            list,
        ));
    }
}
