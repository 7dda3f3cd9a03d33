//! NSPresentationIntent: the block of a Markdown document that some text is in. It never changes.

use std::sync::OnceLock;

use crate::prelude::*;

enumeration! {
    pub struct NSPresentationIntentKind: isize {
        const PARAGRAPH = 0;
        const HEADER = 1;
        const ORDERED_LIST = 2;
        const UNORDERED_LIST = 3;
        const LIST_ITEM = 4;
        const CODE_BLOCK = 5;
        const BLOCK_QUOTE = 6;
        const THEMATIC_BREAK = 7;
        const TABLE = 8;
        const TABLE_HEADER_ROW = 9;
        const TABLE_ROW = 10;
        const TABLE_CELL = 11;
    }
}

type Kind = NSPresentationIntentKind;
type Parent<'a> = Option<&'a NSPresentationIntent>;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSPresentationIntent {
    parts: OnceLock<Parts>,
}

#[derive(Default)]
struct Parts {
    kind: Kind,
    identity: isize,
    /// A header's level, an item's ordinal, a table's column count, or a row's or cell's index.
    number: isize,
    /// A code block's language, or a table's alignments.
    detail: Option<Id>,
    parent: Option<Retained<NSPresentationIntent>>,
}

impl NSPresentationIntent {
    pub(super) fn of(
        kind: Kind,
        identity: isize,
        number: isize,
        detail: Option<&AnyObject>,
        parent: Parent,
    ) -> Retained<Self> {
        let (detail, parent) = (detail.map(AnyObject::copy), parent.map(Self::retained));
        let parts = Parts {
            kind,
            identity,
            number,
            detail,
            parent,
        }
        .into();
        Self::with(NSPresentationIntentIvars { parts })
    }

    fn parts(&self) -> &Parts {
        self.ivars().parts.get_or_init(Parts::default)
    }

    fn parts_if(&self, kind: Kind) -> Option<&Parts> {
        Some(self.parts()).filter(|parts| parts.kind == kind)
    }

    fn number_if(&self, kind: Kind) -> isize {
        self.parts_if(kind).map_or(0, |parts| parts.number)
    }

    /// Its own parts, then each parent's.
    fn chain(&self) -> impl Iterator<Item = &Parts> {
        std::iter::successors(Some(self.parts()), |parts| {
            Some(parts.parent.as_ref()?.parts())
        })
    }

    fn is_like(&self, other: &Self, has_same_identity: bool) -> bool {
        let are_alike = |(own, other): (&Parts, &Parts)| {
            (own.kind, own.number) == (other.kind, other.number)
                && (!has_same_identity || own.identity == other.identity)
                && super::attributed_string::are_equal(&own.detail, &other.detail)
        };
        self.is(other)
            || self.chain().count() == other.chain().count()
                && self.chain().zip(other.chain()).all(are_alike)
    }
}

#[methods]
impl NSPresentationIntent {
    fn paragraphIntentWithIdentity_nestedInsideIntent(
        identity: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::PARAGRAPH, identity, 0, None, parent)
    }

    fn headerIntentWithIdentity_level_nestedInsideIntent(
        identity: isize,
        level: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::HEADER, identity, level, None, parent)
    }

    fn codeBlockIntentWithIdentity_languageHint_nestedInsideIntent(
        identity: isize,
        language: Option<&AnyObject>,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::CODE_BLOCK, identity, 0, language, parent)
    }

    fn thematicBreakIntentWithIdentity_nestedInsideIntent(
        identity: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::THEMATIC_BREAK, identity, 0, None, parent)
    }

    fn orderedListIntentWithIdentity_nestedInsideIntent(
        identity: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::ORDERED_LIST, identity, 0, None, parent)
    }

    fn unorderedListIntentWithIdentity_nestedInsideIntent(
        identity: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::UNORDERED_LIST, identity, 0, None, parent)
    }

    fn listItemIntentWithIdentity_ordinal_nestedInsideIntent(
        identity: isize,
        ordinal: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::LIST_ITEM, identity, ordinal, None, parent)
    }

    fn blockQuoteIntentWithIdentity_nestedInsideIntent(
        identity: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::BLOCK_QUOTE, identity, 0, None, parent)
    }

    fn tableIntentWithIdentity_columnCount_alignments_nestedInsideIntent(
        identity: isize,
        count: isize,
        alignments: Option<&AnyObject>,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::TABLE, identity, count, alignments, parent)
    }

    fn tableHeaderRowIntentWithIdentity_nestedInsideIntent(
        identity: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::TABLE_HEADER_ROW, identity, 0, None, parent)
    }

    fn tableRowIntentWithIdentity_row_nestedInsideIntent(
        identity: isize,
        row: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::TABLE_ROW, identity, row, None, parent)
    }

    fn tableCellIntentWithIdentity_column_nestedInsideIntent(
        identity: isize,
        column: isize,
        parent: Parent,
    ) -> Retained<Self> {
        Self::of(Kind::TABLE_CELL, identity, column, None, parent)
    }

    fn intentKind(&self) -> Kind {
        self.parts().kind
    }

    fn identity(&self) -> isize {
        self.parts().identity
    }

    fn parentIntent(&self) -> Option<&Self> {
        self.parts().parent.as_deref()
    }

    fn ordinal(&self) -> isize {
        self.number_if(Kind::LIST_ITEM)
    }

    fn headerLevel(&self) -> isize {
        self.number_if(Kind::HEADER)
    }

    fn columnCount(&self) -> isize {
        self.number_if(Kind::TABLE)
    }

    fn row(&self) -> isize {
        self.number_if(Kind::TABLE_ROW)
    }

    fn column(&self) -> isize {
        self.number_if(Kind::TABLE_CELL)
    }

    fn columnAlignments(&self) -> Option<&AnyObject> {
        self.parts_if(Kind::TABLE)?.detail.as_deref()
    }

    fn languageHint(&self) -> Option<&AnyObject> {
        self.parts_if(Kind::CODE_BLOCK)?.detail.as_deref()
    }

    fn indentationLevel(&self) -> isize {
        let indents = [Kind::ORDERED_LIST, Kind::UNORDERED_LIST, Kind::BLOCK_QUOTE];
        self.chain()
            .filter(|parts| indents.contains(&parts.kind))
            .count() as isize
    }

    fn isEquivalentToPresentationIntent(&self, other: Parent) -> bool {
        other.is_some_and(|other| self.is_like(other, false))
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast)).is_some_and(|other| self.is_like(other, true))
    }

    fn hash(&self) -> usize {
        self.parts().identity as usize
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let parts = self.parts();
        coder.encodeInteger_forKey(parts.kind.0, ns!("NS.intentKind"));
        coder.encodeInteger_forKey(parts.identity, ns!("NS.identity"));
        coder.encodeInteger_forKey(parts.number, ns!("NS.number"));
        coder.encodeObject_forKey(parts.detail.as_deref(), ns!("NS.detail"));
        coder.encodeObject_forKey(
            parts.parent.as_deref().map(Self::as_any),
            ns!("NS.parentIntent"),
        );
    }

    /// It is a new object, so no archive can make it its own parent.
    fn initWithCoder(&self, coder: &NSCoder) -> Retained<Self> {
        let number = |key| coder.decodeIntegerForKey(key);
        let detail = coder.object_among::<AnyObject>(&property_list_classes(), ns!("NS.detail"));
        let parent = coder.object::<Self>(ns!("NS.parentIntent"));
        let (kind, identity) = (
            NSPresentationIntentKind(number(ns!("NS.intentKind"))),
            number(ns!("NS.identity")),
        );
        Self::of(
            kind,
            identity,
            number(ns!("NS.number")),
            detail.as_deref(),
            parent.as_deref(),
        )
    }
}
