//! Normalization, folding and ICU's transforms.

use objrun_icu::transliteration::Transliterator;
use parking_lot::Mutex;
use unicode_normalization::UnicodeNormalization;

use crate::prelude::*;
use crate::text::folding::Folding;
use crate::text::recent::Recent;

enumeration! {
    pub struct CFStringNormalizationForm: isize {
        const D = 0;
        const KD = 1;
        const C = 2;
        const KC = 3;
    }
}

/// Each transform has two names, and a value that is not ICU's identifier for it.
macro_rules! transforms {
    ($($foundation:ident, $core:ident, $value:literal => $identifier:literal;)*) => {
        string_constants!($($foundation = $value, $core = $value),*);

        fn icu_identifier(transform: &str) -> &str {
            match transform {
                $($value => $identifier,)*
                other => other,
            }
        }
    };
}

transforms! {
    NSStringTransformLatinToKatakana, kCFStringTransformLatinKatakana,
        ")kCFStringTransformLatinKatakana" => "Latin-Katakana";
    NSStringTransformLatinToHiragana, kCFStringTransformLatinHiragana,
        ")kCFStringTransformLatinHiragana" => "Latin-Hiragana";
    NSStringTransformLatinToHangul, kCFStringTransformLatinHangul,
        ")kCFStringTransformLatinHangul" => "Latin-Hangul";
    NSStringTransformLatinToArabic, kCFStringTransformLatinArabic,
        ")kCFStringTransformLatinArabic" => "Latin-Arabic";
    NSStringTransformLatinToHebrew, kCFStringTransformLatinHebrew,
        ")kCFStringTransformLatinHebrew" => "Latin-Hebrew";
    NSStringTransformLatinToThai, kCFStringTransformLatinThai,
        ")kCFStringTransformLatinThai" => "Latin-Thai";
    NSStringTransformLatinToCyrillic, kCFStringTransformLatinCyrillic,
        ")kCFStringTransformLatinCyrillic" => "Latin-Cyrillic";
    NSStringTransformLatinToGreek, kCFStringTransformLatinGreek,
        ")kCFStringTransformLatinGreek" => "Latin-Greek/UNGEGN";
    NSStringTransformToLatin, kCFStringTransformToLatin,
        ")kCFStringTransformToLatin" => "Any-Latin";
    NSStringTransformMandarinToLatin, kCFStringTransformMandarinLatin,
        ")kCFStringTransformMandarinLatin" => "Han-Latin";
    NSStringTransformHiraganaToKatakana, kCFStringTransformHiraganaKatakana,
        ")kCFStringTransformHiraganaKatakana" => "Hiragana-Katakana";
    NSStringTransformFullwidthToHalfwidth, kCFStringTransformFullwidthHalfwidth,
        ")kCFStringTransformFullwidthHalfwidth" => "Fullwidth-Halfwidth";
    NSStringTransformToXMLHex, kCFStringTransformToXMLHex,
        ")kCFStringTransformToXMLHex" => "[^[:ASCII:]]; Any-Hex/XML";
    NSStringTransformToUnicodeName, kCFStringTransformToUnicodeName,
        ")kCFStringTransformToUnicodeName" => "[^[:ASCII:]]; Any-Name";
    NSStringTransformStripCombiningMarks, kCFStringTransformStripCombiningMarks,
        ")kCFStringTransformStripCombiningMarks" => "NFD; [:M:] Remove; NFC";
    NSStringTransformStripDiacritics, kCFStringTransformStripDiacritics,
        ")kCFStringTransformStripDiacritics" => "NFD; [[:M:]&[:Diacritic:]] Remove; NFC";
}

fn transformed(units: Units, transform: &NSString, is_reversed: bool) -> Option<Vec<u16>> {
    static TRANSFORMS: Recent<bool, Mutex<Transliterator>> = Recent::new();
    let transliterator = transform.with_text(|name| {
        TRANSFORMS.get(name, is_reversed, || {
            let identifier: Vec<_> = icu_identifier(name).encode_utf16().collect();
            Transliterator::new(&identifier, is_reversed)
                .ok()
                .map(Mutex::new)
        })
    })?;
    transliterator.lock().apply(&units.to_utf16()).ok()
}

impl NSString {
    pub fn normalized(&self, form: CFStringNormalizationForm) -> Retained<Self> {
        let contents = self.contents();
        if contents.units().is_ascii() {
            return self.frozen();
        }
        let mut buffer = UnitBuffer::with_capacity(contents.units().len());
        contents
            .units()
            .map_text(&mut buffer, |text, buffer| match form {
                CFStringNormalizationForm::KD => buffer.extend(text.nfkd()),
                CFStringNormalizationForm::C => buffer.extend(text.nfc()),
                CFStringNormalizationForm::KC => buffer.extend(text.nfkc()),
                _ => buffer.extend(text.nfd()),
            });
        buffer.to_ns_string()
    }
}

#[methods]
impl NSString {
    pub fn decomposedStringWithCanonicalMapping(&self) -> Retained<NSString> {
        self.normalized(CFStringNormalizationForm::D)
    }

    pub fn precomposedStringWithCanonicalMapping(&self) -> Retained<NSString> {
        self.normalized(CFStringNormalizationForm::C)
    }

    pub fn decomposedStringWithCompatibilityMapping(&self) -> Retained<NSString> {
        self.normalized(CFStringNormalizationForm::KD)
    }

    pub fn precomposedStringWithCompatibilityMapping(&self) -> Retained<NSString> {
        self.normalized(CFStringNormalizationForm::KC)
    }

    pub fn stringByFoldingWithOptions_locale(
        &self,
        options: NSStringCompareOptions,
        locale: Option<&NSLocale>,
    ) -> Retained<NSString> {
        let folding = Folding::new(options | NSStringCompareOptions::LITERAL, locale);
        Self::from_utf16(&folding.fold(self.contents().units()))
    }

    pub fn stringByApplyingTransform_reverse(
        &self,
        transform: &NSString,
        is_reversed: bool,
    ) -> Option<Retained<NSString>> {
        transformed(self.contents().units(), transform, is_reversed)
            .map(|units| Self::from_utf16(&units))
    }
}

#[methods]
impl NSMutableString {
    pub fn applyTransform_reverse_range_updatedRange(
        &self,
        transform: &NSString,
        is_reversed: bool,
        range: NSRange,
        updated: Out<NSRange>,
    ) -> bool {
        const METHOD: &str = "applyTransform:reverse:range:updatedRange:";
        let Some(units) = self.with_range(METHOD, range, |units| {
            transformed(units, transform, is_reversed)
        }) else {
            return false;
        };
        self.splice(METHOD, range, Units::Wide(&units));
        updated.set(NSRange::new(range.location, units.len()));
        true
    }
}
