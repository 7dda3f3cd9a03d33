//! NSPredicate, and the predicates that are a constant or a block.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::from_format::{self, Arguments};
use crate::prelude::*;

#[class(NSObject, NSSecureCoding, NSCopying)]
pub struct NSPredicate {
    permission: Permission,
}

/// What is decoded securely can send any message, so it is not evaluated until the program allows that.
#[derive(Default)]
pub(super) struct Permission {
    is_withheld: AtomicBool,
}

impl Permission {
    pub fn follow(&self, coder: &NSCoder) {
        self.is_withheld
            .store(coder.requiresSecureCoding(), Relaxed);
    }

    pub fn grant(&self) {
        self.is_withheld.store(false, Relaxed);
    }

    pub fn check(&self, what: &str) {
        if self.is_withheld.load(Relaxed) {
            raise!(
                NSInternalInconsistencyException,
                "This {what} has evaluation disabled"
            );
        }
    }
}

#[block]
pub type PredicateBlock = fn(Option<&AnyObject>, Option<&NSDictionary>) -> bool;

impl NSPredicate {
    pub(super) fn permission(&self) -> &Permission {
        &self.ivars().permission
    }

    /// One that is still being decoded is not, so an archive cannot make one contain itself.
    pub(super) fn is_complete(&self) -> bool {
        self.downcast().is_none_or(NSComparisonPredicate::has_parts)
            && self.downcast().is_none_or(NSCompoundPredicate::has_parts)
    }
}

#[methods]
impl NSPredicate {
    fn predicateWithFormat(format: &NSString, arguments: Variadic) -> Retained<Self> {
        from_format::predicate(format, Arguments::List(arguments))
    }

    fn predicateWithFormat_arguments(
        format: &NSString,
        arguments: VaListParameter,
    ) -> Retained<Self> {
        from_format::predicate(format, Arguments::List(arguments))
    }

    pub fn predicateWithFormat_argumentArray(
        format: &NSString,
        arguments: Option<&NSArray>,
    ) -> Retained<Self> {
        from_format::predicate(format, Arguments::Array(arguments))
    }

    pub fn predicateWithValue(value: bool) -> Retained<Self> {
        if value {
            TruePredicate::CLASS
        } else {
            FalsePredicate::CLASS
        }
        .create_instance()
    }

    fn predicateWithBlock(block: &PredicateBlock) -> Retained<Self> {
        BlockPredicate::with(BlockPredicateIvars {
            block: Some(block.retained()),
            bindings: None,
        })
        .cast()
    }

    pub fn predicateFormat(&self) -> Retained<NSString>;

    pub fn evaluateWithObject_substitutionVariables(
        &self,
        object: Option<&AnyObject>,
        bindings: Option<&NSDictionary>,
    ) -> bool;

    pub fn evaluateWithObject(&self, object: Option<&AnyObject>) -> bool {
        self.evaluateWithObject_substitutionVariables(object, None)
    }

    pub fn predicateWithSubstitutionVariables(&self, _variables: &NSDictionary) -> Retained<Self> {
        self.retained()
    }

    pub fn allowEvaluation(&self) {
        self.permission().grant();
    }

    fn description(&self) -> Retained<NSString> {
        self.predicateFormat()
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, _coder: &NSCoder) {}

    fn initWithCoder(&self, _coder: &NSCoder) -> &Self {
        self
    }
}

macro_rules! constant_predicate {
    ($class:ident, $name:literal, $format:literal, $value:literal) => {
        #[class(NSPredicate, name = $name)]
        struct $class;

        #[methods]
        impl $class {
            fn predicateFormat(&self) -> &NSString {
                ns!($format)
            }

            fn evaluateWithObject_substitutionVariables(
                &self,
                _: Option<&AnyObject>,
                _: Option<&NSDictionary>,
            ) -> bool {
                $value
            }

            fn isEqual(&self, other: Option<&AnyObject>) -> bool {
                other.is_some_and(|other| other.isKindOfClass(Self::CLASS))
            }

            fn hash(&self) -> usize {
                $value.into()
            }
        }
    };
}

constant_predicate!(TruePredicate, "NSTruePredicate", "TRUEPREDICATE", true);
constant_predicate!(FalsePredicate, "NSFalsePredicate", "FALSEPREDICATE", false);

#[class(NSPredicate, name = "NSBlockPredicate")]
struct BlockPredicate {
    block: Option<Retained<PredicateBlock>>,
    /// The variables that have been substituted.
    bindings: Option<Retained<NSDictionary>>,
}

impl BlockPredicate {
    fn bindings_with(&self, more: Option<&NSDictionary>) -> Option<Retained<NSDictionary>> {
        match (&self.ivars().bindings, more) {
            (Some(own), Some(more)) => Some(NSDictionary::of(more.iter().chain(own.iter()))),
            (own, more) => own.clone().or(more.map(NSDictionary::retained)),
        }
    }
}

#[methods]
impl BlockPredicate {
    fn predicateFormat(&self) -> Retained<NSString> {
        string!(
            "BLOCKPREDICATE({:#x})",
            self.ivars()
                .block
                .as_ref()
                .map_or(0, |block| block.as_any().address())
        )
    }

    fn evaluateWithObject_substitutionVariables(
        &self,
        object: Option<&AnyObject>,
        bindings: Option<&NSDictionary>,
    ) -> bool {
        (self.ivars().block.as_ref())
            .is_some_and(|block| block.call(object, self.bindings_with(bindings).as_deref()))
    }

    fn predicateWithSubstitutionVariables(&self, variables: &NSDictionary) -> Retained<Self> {
        let bindings = self.bindings_with(Some(variables.copy().as_any().cast()));
        Self::with(BlockPredicateIvars {
            block: self.ivars().block.clone(),
            bindings,
        })
    }

    fn encodeWithCoder(&self, _coder: &NSCoder) {
        raise!(
            NSInvalidArgumentException,
            "Block predicates cannot be encoded or decoded."
        );
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        coder.fail("Block predicates cannot be encoded or decoded.")
    }
}
