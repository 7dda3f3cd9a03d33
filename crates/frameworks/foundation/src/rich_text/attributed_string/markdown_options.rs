//! What a program says about reading Markdown, and what it is told of where text came from.

use crate::prelude::*;

enumeration! {
    pub struct NSAttributedStringMarkdownInterpretedSyntax: isize {
        const FULL = 0;
        const INLINE_ONLY = 1;
        const INLINE_ONLY_PRESERVING_WHITESPACE = 2;
    }
}

#[class(NSObject, NSCopying)]
pub struct NSAttributedStringMarkdownParsingOptions {
    #[property]
    interpretedSyntax: Cell<NSAttributedStringMarkdownInterpretedSyntax>,
    /// Any text is Markdown, so reading never fails part of the way.
    #[property]
    failurePolicy: Cell<isize>,
    #[property(copy)]
    languageCode: Property<Option<Retained<NSString>>>,
    #[property]
    appliesSourcePositionAttributes: Cell<bool>,
}

#[methods]
impl NSAttributedStringMarkdownParsingOptions {
    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        let copy = Self::new();
        copy.setInterpretedSyntax(self.interpretedSyntax());
        copy.setFailurePolicy(self.failurePolicy());
        copy.setLanguageCode(self.languageCode().as_deref());
        copy.setAppliesSourcePositionAttributes(self.appliesSourcePositionAttributes());
        copy
    }
}

/// Lines and columns count from 1, columns in bytes of UTF-8, and the end is included.
#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSAttributedStringMarkdownSourcePosition {
    #[property(readonly)]
    startLine: Cell<isize>,
    #[property(readonly)]
    startColumn: Cell<isize>,
    #[property(readonly)]
    endLine: Cell<isize>,
    #[property(readonly)]
    endColumn: Cell<isize>,
}

impl NSAttributedStringMarkdownSourcePosition {
    fn fields(&self) -> [(&NSString, &Cell<isize>); 4] {
        let own = self.ivars();
        [
            (ns!("NS.startLine"), &own.startLine),
            (ns!("NS.startColumn"), &own.startColumn),
            (ns!("NS.endLine"), &own.endLine),
            (ns!("NS.endColumn"), &own.endColumn),
        ]
    }

    fn numbers(&self) -> [isize; 4] {
        self.fields().map(|(_, field)| field.get())
    }
}

#[methods]
impl NSAttributedStringMarkdownSourcePosition {
    pub fn initWithStartLine_startColumn_endLine_endColumn(
        &self,
        start_line: isize,
        start_column: isize,
        end_line: isize,
        end_column: isize,
    ) -> &Self {
        let numbers = [start_line, start_column, end_line, end_column];
        (self.fields().into_iter().zip(numbers)).for_each(|((_, field), number)| field.set(number));
        self
    }

    fn rangeInString(&self, string: &NSString) -> NSRange {
        let (text, [start_line, start_column, end_line, end_column]) =
            (string.text(), self.numbers());
        let index = |line: isize, bytes: isize| {
            let before = text
                .split_inclusive('\n')
                .take(line.checked_sub(1)?.try_into().ok()?);
            let offset = before
                .map(str::len)
                .sum::<usize>()
                .checked_add(bytes.try_into().ok()?)?;
            Some(text.get(..offset)?.encode_utf16().count())
        };
        let ends =
            index(start_line, start_column.saturating_sub(1)).zip(index(end_line, end_column));
        ends.map_or(NSRange::NOT_FOUND, |(start, end)| (start..end).into())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast::<Self>))
            .is_some_and(|other| self.numbers() == other.numbers())
    }

    fn hash(&self) -> usize {
        (self.numbers().into_iter()).fold(0, |hash, number| hash.rotate_left(16) ^ number as usize)
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        for (key, field) in self.fields() {
            coder.encodeInteger_forKey(field.get(), key);
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> &Self {
        for (key, field) in self.fields() {
            field.set(coder.decodeIntegerForKey(key));
        }
        self
    }
}
