//! NSValueTransformer, and those that Foundation registers. The registry's lock is held for no message.

use parking_lot::Mutex;

use super::substitution::class_named;
use crate::prelude::*;

string_constants! {
    NSNegateBooleanTransformerName = "NSNegateBoolean",
    NSIsNilTransformerName = "NSIsNil",
    NSIsNotNilTransformerName = "NSIsNotNil",
    NSUnarchiveFromDataTransformerName = "NSUnarchiveFromData",
    NSKeyedUnarchiveFromDataTransformerName = "NSKeyedUnarchiveFromData",
    NSSecureUnarchiveFromDataTransformerName = "NSSecureUnarchiveFromData",
}

#[class(NSObject)]
pub struct NSValueTransformer;

type Registry = indexmap::IndexMap<String, Retained<NSValueTransformer>>;

fn with_registry<R>(body: impl FnOnce(&mut Registry) -> R) -> R {
    static REGISTRY: Mutex<Option<Registry>> = Mutex::new(None);
    if let Some(registry) = &mut *REGISTRY.lock() {
        return body(registry);
    }
    let built_in = [
        (&NSNegateBooleanTransformerName, Negation::CLASS),
        (&NSIsNilTransformerName, IsNil::CLASS),
        (&NSIsNotNilTransformerName, IsNotNil::CLASS),
        (&NSUnarchiveFromDataTransformerName, Unarchiving::CLASS),
        (
            &NSKeyedUnarchiveFromDataTransformerName,
            KeyedUnarchiving::CLASS,
        ),
        (
            &NSSecureUnarchiveFromDataTransformerName,
            NSSecureUnarchiveFromDataTransformer::CLASS,
        ),
    ];
    let built_in =
        built_in.map(|(name, class)| (name.text().into_owned(), class.create_instance()));
    body(REGISTRY.lock().get_or_insert(built_in.into()))
}

#[messages]
trait TransformerClass {
    fn allowsReverseTransformation() -> bool;
    fn allowedTopLevelClasses() -> Retained<NSArray>;
    #[selector("new")]
    fn new_transformer() -> Option<Retained<NSValueTransformer>>;
}

#[methods]
impl NSValueTransformer {
    pub fn setValueTransformer_forName(transformer: Option<&NSValueTransformer>, name: &NSString) {
        let (name, transformer) = (name.text().into_owned(), transformer.map(Self::retained));
        with_registry(|registry| match transformer {
            Some(transformer) => registry.insert(name, transformer),
            None => registry.shift_remove(&name),
        });
    }

    /// The name of a subclass registers a new instance.
    fn valueTransformerForName(name: Option<&NSString>) -> Option<Retained<Self>> {
        let name = name?.text();
        with_registry(|registry| registry.get(&*name).cloned()).or_else(|| {
            let made = class_named(&name)
                .filter(|class| class.inherits_from(Self::CLASS))?
                .new_transformer()?;
            Some(with_registry(|registry| {
                registry
                    .entry(name.into())
                    .or_insert_with(|| made.clone())
                    .clone()
            }))
        })
    }

    fn valueTransformerNames() -> Retained<NSArray> {
        let names: Vec<_> = with_registry(|registry| registry.keys().cloned().collect());
        NSArray::of(names.iter().map(|name| NSString::of(name).cast()))
    }

    fn transformedValueClass() -> Option<Class> {
        None
    }

    fn allowsReverseTransformation() -> bool {
        true
    }

    pub fn transformedValue(&self, value: Option<&AnyObject>) -> Option<Id> {
        value.map(AnyObject::to_id)
    }

    fn reverseTransformedValue(&self, value: Option<&AnyObject>) -> Option<Id> {
        if !self.class().allowsReverseTransformation() {
            raise!(
                NSInternalInconsistencyException,
                "Transformer {} does not support reverse transformations",
                self.as_any()
            );
        }
        self.transformedValue(value)
    }
}

macro_rules! boolean_transformer {
    ($class:ident, $name:literal, reversible: $is_reversible:literal, |$value:ident| $result:expr) => {
        #[class(NSValueTransformer, name = $name)]
        struct $class;

        #[methods]
        impl $class {
            fn transformedValueClass() -> Class {
                NSNumber::CLASS
            }

            fn allowsReverseTransformation() -> bool {
                $is_reversible
            }

            fn transformedValue(&self, $value: Option<&NSNumber>) -> Retained<NSNumber> {
                NSNumber::of($result)
            }
        }
    };
}

boolean_transformer!(Negation, "_NSNegateBooleanTransformer", reversible: true, |value| !value.is_some_and(NSNumber::boolValue));
boolean_transformer!(IsNil, "_NSIsNilTransformer", reversible: false, |value| value.is_none());
boolean_transformer!(IsNotNil, "_NSIsNotNilTransformer", reversible: false, |value| value.is_some());

fn data_in(value: Option<&AnyObject>) -> Option<&NSData> {
    let value = value?;
    value.as_kind().or_else(|| {
        raise!(
            NSInvalidArgumentException,
            "Cannot unarchive type from non-NSData object."
        )
    })
}

#[class(NSValueTransformer, name = "_NSUnarchiveFromDataTransformer")]
struct Unarchiving;

#[methods]
impl Unarchiving {
    fn transformedValue(&self, value: Option<&AnyObject>) -> Option<Id> {
        NSUnarchiver::unarchiveObjectWithData(NSUnarchiver::CLASS, data_in(value))
    }

    fn reverseTransformedValue(&self, value: Option<&AnyObject>) -> Option<Retained<NSData>> {
        Some(NSArchiver::archivedDataWithRootObject(
            NSArchiver::CLASS,
            Some(value?),
        ))
    }
}

#[class(NSValueTransformer, name = "_NSKeyedUnarchiveFromDataTransformer")]
struct KeyedUnarchiving;

#[methods]
impl KeyedUnarchiving {
    fn transformedValue(&self, value: Option<&AnyObject>) -> Option<Id> {
        NSKeyedUnarchiver::unarchiveObjectWithData(NSKeyedUnarchiver::CLASS, data_in(value))
    }

    fn reverseTransformedValue(&self, value: Option<&AnyObject>) -> Option<Retained<NSData>> {
        Some(NSKeyedArchiver::archivedDataWithRootObject(
            NSKeyedArchiver::CLASS,
            Some(value?),
        ))
    }
}

#[class(NSValueTransformer)]
pub struct NSSecureUnarchiveFromDataTransformer;

#[methods]
impl NSSecureUnarchiveFromDataTransformer {
    fn allowedTopLevelClasses() -> Retained<NSArray> {
        let classes = [
            NSArray::CLASS,
            NSDictionary::CLASS,
            NSSet::CLASS,
            NSString::CLASS,
            NSNumber::CLASS,
            NSDate::CLASS,
            NSData::CLASS,
            NSURL::CLASS,
            NSUUID::CLASS,
            NSNull::CLASS,
        ];
        NSArray::of(classes.map(|class| class.to_id()))
    }

    fn transformedValue(&self, value: Option<&AnyObject>) -> Option<Id> {
        let (data, classes) = (
            data_in(value)?,
            NSSet::of(self.class().allowedTopLevelClasses().iter()),
        );
        let object = NSKeyedUnarchiver::unarchivedObjectOfClasses_fromData_error(
            NSKeyedUnarchiver::CLASS,
            Some(&classes),
            Some(data),
        );
        Some(object.unwrap_or_else(|error| {
            super::coder_extras::raise_failure(&NSInvalidUnarchiveOperationException, &error)
        }))
    }

    fn reverseTransformedValue(&self, value: Option<&AnyObject>) -> Option<Retained<NSData>> {
        let (value, classes) = (value?, self.class().allowedTopLevelClasses());
        if !classes
            .iter()
            .filter_map(|class| class.as_class())
            .any(|class| value.isKindOfClass(class))
        {
            raise!(
                NSInvalidArgumentException,
                "Object of class {} is not among allowed top level class list {}",
                value.class(),
                classes
            );
        }
        let data = NSKeyedArchiver::archivedDataWithRootObject_requiringSecureCoding_error(
            NSKeyedArchiver::CLASS,
            Some(value),
            true,
        );
        Some(data.unwrap_or_else(|error| {
            super::coder_extras::raise_failure(&NSInvalidArchiveOperationException, &error)
        }))
    }
}
