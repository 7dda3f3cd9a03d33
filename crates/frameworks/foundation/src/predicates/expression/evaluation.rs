//! An expression's value, and the substitution of its variables.

use super::Node;
use crate::predicates::comparing::without_null;
use crate::predicates::functions::members_of;
use crate::prelude::*;

/// How many a `FUNCTION` may pass.
const MOST_ARGUMENTS: usize = 10;

#[methods]
impl NSExpression {
    pub fn expressionValueWithObject_context(
        &self,
        object: Option<&AnyObject>,
        context: Option<&NSDictionary>,
    ) -> Option<Id> {
        self.part("expressionValueWithObject:context:", |_| {
            Some(self.value(object, context))
        })
    }
}

fn or_null(value: Option<Id>) -> Id {
    value.unwrap_or_else(|| NSNull::null().to_id())
}

fn members(collection: Option<Id>) -> Vec<Id> {
    without_null(collection.as_deref()).map_or_else(Vec::new, |collection| {
        members_of(collection).unwrap_or_else(|| {
            raise!(
                NSInvalidArgumentException,
                "Can't evaluate an expression with {collection} (not a collection)"
            )
        })
    })
}

impl NSExpression {
    pub(in crate::predicates) fn value(
        &self,
        object: Option<&AnyObject>,
        context: Option<&NSDictionary>,
    ) -> Option<Id> {
        let Some(node) = self.node() else {
            return self.expressionValueWithObject_context(object, context);
        };
        self.ivars().permission.check("expression");
        let value_of = |member: Id| {
            member
                .downcast::<Self>()
                .map_or_else(|| Some(member.clone()), |part| part.value(object, context))
        };
        let values = |list: &AnyObject| objects_in(list).map(value_of).collect::<Vec<_>>();
        let array_of = |list: &AnyObject| NSArray::of(values(list).into_iter().map(or_null));
        match node {
            Node::Constant(value) => value.clone(),
            Node::EvaluatedObject => object.map(AnyObject::to_id),
            Node::KeyPathSpecifier(path) => Some(path.to_id()),
            Node::Symbol(_) => Some(self.to_id()),
            Node::AnyKey => raise!(
                NSInvalidArgumentException,
                "Cannot evaluate any key expression."
            ),
            Node::Variable(name) => {
                value_of(look_up(name, context)).filter(|value| without_null(Some(value)).is_some())
            }
            Node::Assignment(name, part) => assign(name, part.value(object, context), context),
            Node::KeyPath(base, path) if base.is_self() => object?.valueForKeyPath(Some(path)),
            Node::KeyPath(base, path) => base.value(object, context)?.valueForKeyPath(Some(path)),
            Node::Aggregate(list) => Some(array_of(list).cast()),
            Node::Function(function, arguments) => function.call(&values(arguments)),
            Node::Message(receiver, selector, arguments) => send(
                &*receiver.value(object, context)?,
                *selector,
                &values(arguments),
            ),
            Node::SetOperation(which, sides) => {
                let [left, right] = sides
                    .each_ref()
                    .map(|side| NSMutableSet::of(members(side.value(object, context))));
                [
                    NSMutableSet::unionSet,
                    NSMutableSet::intersectSet,
                    NSMutableSet::minusSet,
                ][*which](&left, Some(&right));
                Some(left.cast())
            }
            Node::Subquery(collection, variable, test) => {
                let bindings =
                    NSMutableDictionary::of(context.into_iter().flat_map(NSDictionary::iter));
                let passes = |member: &Id| {
                    bindings.setObject_forKey(Some(member), Some(variable));
                    test.evaluateWithObject_substitutionVariables(object, Some(&bindings))
                };
                Some(
                    NSArray::of(
                        members(collection.value(object, context))
                            .into_iter()
                            .filter(passes),
                    )
                    .cast(),
                )
            }
            Node::Conditional(test, [yes, no]) => {
                if test.evaluateWithObject_substitutionVariables(object, context) {
                    yes
                } else {
                    no
                }
                .value(object, context)
            }
            Node::Block(block, arguments) => block.call(object, &array_of(arguments), context),
        }
    }

    /// A variable that has no value here stays.
    pub(in crate::predicates) fn substituting(&self, variables: &NSDictionary) -> Retained<Self> {
        let Some(node) = self.node() else {
            return self.retained();
        };
        self.ivars().permission.check("expression");
        let one = |part: &Retained<Self>| part.substituting(variables);
        let all = |list: &AnyObject| {
            NSArray::of(objects_in(list).map(|member| {
                member.downcast::<Self>().map_or_else(
                    || member.clone(),
                    |part| part.substituting(variables).cast(),
                )
            }))
        };
        Self::of(match node {
            Node::Variable(name) => {
                return variables
                    .objectForKey(Some(name))
                    .map_or_else(|| self.retained(), |value| Self::standing_for(Some(&value)));
            }
            Node::Assignment(name, part) => Node::Assignment(name.clone(), one(part)),
            Node::KeyPath(base, path) => Node::KeyPath(one(base), path.clone()),
            Node::Aggregate(list) => Node::Aggregate(all(list).cast()),
            Node::Function(function, arguments) => Node::Function(*function, all(arguments)),
            Node::Message(receiver, selector, arguments) => {
                Node::Message(one(receiver), *selector, all(arguments))
            }
            Node::SetOperation(which, sides) => {
                Node::SetOperation(*which, sides.each_ref().map(one))
            }
            Node::Subquery(collection, variable, test) => {
                let outer = NSDictionary::of(
                    variables
                        .iter()
                        .filter(|(name, _)| !name.isEqual(Some(variable))),
                );
                Node::Subquery(
                    one(collection),
                    variable.clone(),
                    test.predicateWithSubstitutionVariables(&outer),
                )
            }
            Node::Conditional(test, branches) => Node::Conditional(
                test.predicateWithSubstitutionVariables(variables),
                branches.each_ref().map(one),
            ),
            Node::Block(block, arguments) => Node::Block(block.clone(), all(arguments)),
            Node::Constant(_)
            | Node::EvaluatedObject
            | Node::AnyKey
            | Node::Symbol(_)
            | Node::KeyPathSpecifier(_) => return self.retained(),
        })
    }
}

fn look_up(name: &NSString, context: Option<&NSDictionary>) -> Id {
    context
        .and_then(|context| context.objectForKey(Some(name)))
        .unwrap_or_else(|| {
            let bindings =
                context.map_or_else(|| "{\n}".into(), |context| context.as_any().to_string());
            raise!(
                NSInvalidArgumentException,
                "Can't get value for '{}' in bindings {bindings}.",
                name.text()
            )
        })
}

fn assign(name: &NSString, value: Option<Id>, context: Option<&NSDictionary>) -> Option<Id> {
    let Some(context) = context.and_then(|context| context.as_kind::<NSMutableDictionary>()) else {
        raise!(
            NSInternalInconsistencyException,
            "Cannot evaluate variable assignment with nil bindings"
        );
    };
    context.setObject_forKey(Some(&or_null(value.clone())), Some(name));
    value
}

/// The method must take and return objects. With no arguments it may return what key-value coding can box.
fn send(receiver: &AnyObject, selector: Sel, arguments: &[Option<Id>]) -> Option<Id> {
    let Some(signature) = receiver.methodSignatureForSelector(selector) else {
        receiver.doesNotRecognizeSelector(Some(selector));
        return None;
    };
    let is_object = |encoding: &std::ffi::CStr| {
        matches!(
            objrun_arch::encoding::bare(encoding.to_bytes()),
            [b'@' | b'#', ..]
        )
    };
    let count = signature.numberOfArguments();
    let takes_them = count == arguments.len() + 2
        && (2..count).all(|place| is_object(signature.getArgumentTypeAtIndex(place)));
    let returns_object = is_object(signature.methodReturnType());
    if takes_them && arguments.is_empty() && !returns_object && signature.methodReturnLength() > 0 {
        return receiver.valueForKey(Some(&string!("{selector}")));
    }
    if !takes_them || !returns_object || arguments.len() > MOST_ARGUMENTS {
        raise!(
            NSInvalidArgumentException,
            "Can't evaluate FUNCTION with -[{} {selector}], which must take {} objects and return one",
            receiver.class(),
            arguments.len()
        );
    }
    let passed: [_; MOST_ARGUMENTS] = std::array::from_fn(|place| arguments.get(place)?.as_deref());
    // SAFETY: the signature has been checked, and a function ignores further arguments.
    unsafe { receiver.send(selector, <(_, _, _, _, _, _, _, _, _, _)>::from(passed)) }
}
