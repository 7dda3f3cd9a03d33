//! NSOrderedCollectionChange.

use std::sync::OnceLock;

use super::checks::Method;
use super::cluster::matches;
use crate::prelude::*;

enumeration! {
    pub struct NSCollectionChangeType: isize {
        const INSERT = 0;
        const REMOVE = 1;
    }
}

#[derive(Clone, Default)]
pub(super) struct Change {
    pub object: Option<Id>,
    pub kind: NSCollectionChangeType,
    pub index: usize,
    pub associated: usize,
}

#[class(NSObject)]
pub struct NSOrderedCollectionChange {
    change: OnceLock<Change>,
}

impl NSOrderedCollectionChange {
    pub(super) fn of(change: Change) -> Id {
        Self::with(NSOrderedCollectionChangeIvars {
            change: change.into(),
        })
        .cast()
    }

    pub(super) fn change(&self) -> &Change {
        self.ivars().change.get_or_init(Change::default)
    }
}

#[methods]
impl NSOrderedCollectionChange {
    fn changeWithObject_type_index(
        class: Class,
        object: Option<&AnyObject>,
        kind: NSCollectionChangeType,
        index: usize,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithObject_type_index(object, kind, index)
    }

    fn changeWithObject_type_index_associatedIndex(
        class: Class,
        object: Option<&AnyObject>,
        kind: NSCollectionChangeType,
        index: usize,
        associated: usize,
    ) -> Retained<Self> {
        (class.alloc::<Self>())
            .initWithObject_type_index_associatedIndex(object, kind, index, associated)
    }

    pub fn initWithObject_type_index(
        &self,
        object: Option<&AnyObject>,
        kind: NSCollectionChangeType,
        index: usize,
    ) -> Retained<Self> {
        self.initWithObject_type_index_associatedIndex(object, kind, index, NOT_FOUND)
    }

    pub fn initWithObject_type_index_associatedIndex(
        &self,
        object: Option<&AnyObject>,
        kind: NSCollectionChangeType,
        index: usize,
        associated: usize,
    ) -> Retained<Self> {
        if ![
            NSCollectionChangeType::INSERT,
            NSCollectionChangeType::REMOVE,
        ]
        .contains(&kind)
        {
            Method("NSOrderedCollectionChange initWithObject:type:index:associatedIndex:")
                .refuse(format_args!("invalid type of change: {}", kind.0));
        }
        let object = object.map(AnyObject::to_id);
        _ = self.ivars().change.set(Change {
            object,
            kind,
            index,
            associated,
        });
        self.retained()
    }

    fn object(&self) -> Option<&AnyObject> {
        self.change().object.as_deref()
    }

    fn changeType(&self) -> NSCollectionChangeType {
        self.change().kind
    }

    fn index(&self) -> usize {
        self.change().index
    }

    fn associatedIndex(&self) -> usize {
        self.change().associated
    }

    fn hash(&self) -> usize {
        self.change().index << 1 | self.change().kind.0 as usize
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        let Some(theirs) = other.and_then(AnyObject::downcast).map(Self::change) else {
            return false;
        };
        let ours = self.change();
        (ours.kind, ours.index, ours.associated) == (theirs.kind, theirs.index, theirs.associated)
            && match (&ours.object, &theirs.object) {
                (Some(ours), Some(theirs)) => matches(ours, theirs),
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            }
    }

    fn debugDescription(&self) -> Retained<NSString> {
        let Change {
            object,
            kind,
            index,
            associated,
        } = self.change();
        let kind = if *kind == NSCollectionChangeType::INSERT {
            "insertion"
        } else {
            "removal"
        };
        let object = object
            .as_ref()
            .map(|object| format!(" of object {object}"))
            .unwrap_or_default();
        let associated =
            (*associated != NOT_FOUND).then(|| format!(" associated index {associated}"));
        string!(
            "<{}: {self:p}>({kind}{object} at index {index}{})",
            self.class(),
            associated.unwrap_or_default()
        )
    }
}
