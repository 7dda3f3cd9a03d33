//! NSCompoundPredicate.

use std::sync::OnceLock;

use crate::prelude::*;

enumeration! {
    pub struct NSCompoundPredicateType: usize {
        const NOT = 0;
        const AND = 1;
        const OR = 2;
    }
}

#[class(NSPredicate)]
pub struct NSCompoundPredicate {
    parts: OnceLock<(NSCompoundPredicateType, Retained<NSArray>)>,
}

impl NSCompoundPredicate {
    pub(super) fn has_parts(&self) -> bool {
        self.ivars().parts.get().is_some()
    }

    fn members(&self) -> impl Iterator<Item = Retained<NSPredicate>> {
        (self.ivars().parts.get().into_iter())
            .flat_map(|parts| parts.1.iter())
            .map(Retained::cast)
    }
}

#[methods]
impl NSCompoundPredicate {
    fn andPredicateWithSubpredicates(class: Class, members: Option<&NSArray>) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithType_subpredicates(NSCompoundPredicateType::AND, members)
    }

    fn orPredicateWithSubpredicates(class: Class, members: Option<&NSArray>) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithType_subpredicates(NSCompoundPredicateType::OR, members)
    }

    fn notPredicateWithSubpredicate(class: Class, member: &NSPredicate) -> Retained<Self> {
        class.alloc::<Self>().initWithType_subpredicates(
            NSCompoundPredicateType::NOT,
            Some(&NSArray::of([member.to_id()])),
        )
    }

    pub fn initWithType_subpredicates(
        &self,
        r#type: NSCompoundPredicateType,
        members: Option<&NSArray>,
    ) -> Retained<Self> {
        if r#type > NSCompoundPredicateType::OR {
            raise!(
                NSInvalidArgumentException,
                "Unknown compound predicate type: {}",
                r#type.0
            );
        }
        _ = self.ivars().parts.set((
            r#type,
            NSArray::of(members.into_iter().flat_map(NSArray::iter)),
        ));
        self.retained()
    }

    pub fn compoundPredicateType(&self) -> NSCompoundPredicateType {
        self.ivars()
            .parts
            .get()
            .map_or(NSCompoundPredicateType::AND, |parts| parts.0)
    }

    pub fn subpredicates(&self) -> Retained<NSArray> {
        self.ivars()
            .parts
            .get()
            .map_or_else(|| NSArray::of([]), |parts| parts.1.clone())
    }

    fn evaluateWithObject_substitutionVariables(
        &self,
        object: Option<&AnyObject>,
        bindings: Option<&NSDictionary>,
    ) -> bool {
        self.permission().check("predicate");
        let holds = |member: Retained<NSPredicate>| {
            member.evaluateWithObject_substitutionVariables(object, bindings)
        };
        match self.compoundPredicateType() {
            NSCompoundPredicateType::AND => self.members().all(holds),
            NSCompoundPredicateType::OR => self.members().any(holds),
            _ => match self.members().next() {
                Some(member) => !holds(member),
                None => raise!(
                    NSInvalidArgumentException,
                    "Can't have a NOT predicate with no subpredicate."
                ),
            },
        }
    }

    fn predicateFormat(&self) -> Retained<NSString> {
        let formats: Vec<_> = (self.members())
            .map(|member| match member.isKindOfClass(Self::CLASS) {
                true => format!("({})", member.predicateFormat()),
                false => member.predicateFormat().text().into_owned(),
            })
            .collect();
        match (self.compoundPredicateType(), &formats[..]) {
            (NSCompoundPredicateType::AND, []) => string!("TRUEPREDICATE"),
            (_, []) => string!("FALSEPREDICATE"),
            (NSCompoundPredicateType::NOT, [first, ..]) => string!("NOT {first}"),
            (NSCompoundPredicateType::AND, _) => NSString::of(&formats.join(" AND ")),
            _ => NSString::of(&formats.join(" OR ")),
        }
    }

    fn predicateWithSubstitutionVariables(&self, variables: &NSDictionary) -> Retained<Self> {
        self.permission().check("predicate");
        let members = NSArray::of(
            self.members()
                .map(|member| member.predicateWithSubstitutionVariables(variables).cast()),
        );
        self.class()
            .alloc::<Self>()
            .initWithType_subpredicates(self.compoundPredicateType(), Some(&members))
    }

    fn allowEvaluation(&self) {
        self.permission().grant();
        self.members().for_each(|member| member.allowEvaluation());
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other
            .and_then(AnyObject::as_kind::<Self>)
            .is_some_and(|other| {
                self.compoundPredicateType() == other.compoundPredicateType()
                    && self.subpredicates().isEqual(Some(&other.subpredicates()))
            })
    }

    fn hash(&self) -> usize {
        self.members()
            .fold(self.compoundPredicateType().0, |hash, member| {
                hash.rotate_left(5) ^ member.hash()
            })
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeObject_forKey(Some(&self.subpredicates()), ns!("NSSubpredicates"));
        coder.encodeInteger_forKey(
            self.compoundPredicateType().0 as isize,
            ns!("NSCompoundPredicateType"),
        );
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let r#type = NSCompoundPredicateType(
            coder.decodeIntegerForKey(ns!("NSCompoundPredicateType")) as usize,
        );
        let members =
            coder.decodeArrayOfObjectsOfClass_forKey(NSPredicate::CLASS, ns!("NSSubpredicates"));
        let is_whole = |members: &Retained<NSArray>| {
            members
                .iter()
                .all(|member| member.cast::<NSPredicate>().is_complete())
        };
        let Some(members) = members
            .filter(is_whole)
            .filter(|_| r#type <= NSCompoundPredicateType::OR)
        else {
            return coder.fail("A compound predicate is malformed");
        };
        self.permission().follow(coder);
        Some(self.initWithType_subpredicates(r#type, Some(&members)))
    }
}
