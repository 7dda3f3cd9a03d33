//! CFTree.
//!
//! Links do not retain. A tree that has a parent holds one reference to itself on the parent's behalf,
//! and a parent detaches its children before it ends, so every link is to a live tree.

use std::ffi::c_void;

use super::callbacks::*;
use crate::cf::base::*;
use crate::collections::collection_parts::*;
use crate::prelude::*;

#[derive(Default)]
struct Link(Cell<Item>);

impl Link {
    fn get<'a>(&self) -> Option<&'a Tree> {
        self.0.get().object().map(AnyObject::cast)
    }

    fn set(&self, tree: Option<&Tree>) {
        self.0.set(tree.map(Tree::as_any).into());
    }
}

#[class(CFType, name = "__NSCFTree")]
struct Tree {
    context: Contents<HeldContext>,
    parents_reference: Cell<Option<Retained<Tree>>>,
    parent: Link,
    previous: Link,
    next: Link,
    first_child: Link,
    last_child: Link,
}

cf_type!(CFTreeGetTypeID for Tree);

impl Tree {
    fn children(&self) -> impl Iterator<Item = &Tree> {
        std::iter::successors(self.ivars().first_child.get(), |child| {
            child.ivars().next.get()
        })
    }

    fn child_items(&self) -> impl Iterator<Item = Item> {
        self.children().map(|child| Item::of(child))
    }

    /// Makes neighbours of two children. `None` is an end of the list.
    fn join(&self, left: Option<&Tree>, right: Option<&Tree>) {
        left.map_or(&self.ivars().first_child, |left| &left.ivars().next)
            .set(right);
        right
            .map_or(&self.ivars().last_child, |right| &right.ivars().previous)
            .set(left);
    }

    fn adopt(&self, child: &Tree, after: Option<&Tree>, function: Method) {
        let may_be_ancestor = child.is(self) || child.ivars().first_child.get().is_some();
        if child.ivars().parent.get().is_some()
            || (may_be_ancestor && CFTreeFindRoot(self).is(child))
        {
            function.refuse(format_args!(
                "the new child already has a parent, or is an ancestor"
            ));
        }
        let next = after
            .map_or(&self.ivars().first_child, |after| &after.ivars().next)
            .get();
        child.ivars().parents_reference.set(Some(child.retained()));
        child.ivars().parent.set(Some(self));
        self.join(after, Some(child));
        self.join(Some(child), next);
    }

    fn detach(&self) -> Option<Retained<Tree>> {
        let TreeIvars {
            parent,
            previous,
            next,
            parents_reference,
            ..
        } = self.ivars();
        parent.get()?.join(previous.get(), next.get());
        [parent, previous, next]
            .into_iter()
            .for_each(|link| link.set(None));
        parents_reference.take()
    }

    fn detach_children(&self) -> Vec<Retained<Tree>> {
        std::iter::from_fn(|| self.ivars().first_child.get()?.detach()).collect()
    }
}

#[methods]
impl Tree {
    /// Descendants that end with it are taken apart here, so that depth needs no stack.
    fn dealloc(&self) {
        let mut orphans = self.detach_children();
        while let Some(orphan) = orphans.pop() {
            if orphan.retainCount() == 1 {
                orphans.extend(orphan.detach_children());
            }
        }
    }

    fn description(&self) -> Retained<NSString> {
        let context = self.ivars().context.read(|held| held.0);
        string!(
            "<CFTree {self:p}>{{children = {}, context = {}}}",
            self.children().count(),
            context.text()
        )
    }
}

#[function]
fn CFTreeCreate(_allocator: Option<&CFAllocator>, context: Out<InfoContext>) -> Retained<Tree> {
    let tree = Tree::with(Default::default());
    CFTreeSetContext(&tree, context);
    tree
}

#[function]
fn CFTreeGetContext(tree: &Tree, context: Out<InfoContext>) {
    context.set(tree.ivars().context.read(|held| held.0));
}

#[function]
fn CFTreeSetContext(tree: &Tree, context: Out<InfoContext>) {
    (tree.ivars().context).set(HeldContext::new(context.get().unwrap_or_default()));
}

#[function]
fn CFTreeGetParent(tree: &Tree) -> Option<&Tree> {
    tree.ivars().parent.get()
}

#[function]
fn CFTreeGetNextSibling(tree: &Tree) -> Option<&Tree> {
    tree.ivars().next.get()
}

#[function]
fn CFTreeGetFirstChild(tree: &Tree) -> Option<&Tree> {
    tree.ivars().first_child.get()
}

#[function]
fn CFTreeFindRoot(tree: &Tree) -> &Tree {
    std::iter::successors(Some(tree), |tree| CFTreeGetParent(tree))
        .last()
        .unwrap_or(tree)
}

#[function]
fn CFTreeGetChildCount(tree: &Tree) -> CFIndex {
    tree.children().count() as CFIndex
}

#[function]
fn CFTreeGetChildAtIndex(tree: &Tree, index: CFIndex) -> Option<&Tree> {
    tree.children().nth(index as usize)
}

#[function]
unsafe fn CFTreeGetChildren(tree: &Tree, children: *mut Item) {
    // SAFETY: the caller has room for them all.
    unsafe { write_out(children, tree.child_items()) };
}

#[function]
fn CFTreeApplyFunctionToChildren(tree: &Tree, applier: CFApplier, context: *mut c_void) {
    let children: Vec<_> = tree.children().map(Tree::retained).collect();
    applier.apply(
        children.iter().map(|child| Item::of(child)),
        context,
        Method("CFTreeApplyFunctionToChildren"),
    );
}

#[function]
fn CFTreePrependChild(tree: &Tree, child: &Tree) {
    tree.adopt(child, None, Method("CFTreePrependChild"));
}

#[function]
fn CFTreeAppendChild(tree: &Tree, child: &Tree) {
    tree.adopt(
        child,
        tree.ivars().last_child.get(),
        Method("CFTreeAppendChild"),
    );
}

#[function]
fn CFTreeInsertSibling(tree: &Tree, sibling: &Tree) {
    let function = Method("CFTreeInsertSibling");
    function
        .require(CFTreeGetParent(tree), "the tree's parent")
        .adopt(sibling, Some(tree), function);
}

#[function]
fn CFTreeRemove(tree: &Tree) {
    tree.detach();
}

#[function]
fn CFTreeRemoveAllChildren(tree: &Tree) {
    tree.detach_children();
}

#[function]
fn CFTreeSortChildren(tree: &Tree, comparator: CFComparator, context: *mut c_void) {
    let children: Vec<_> = tree.children().map(Tree::retained).collect();
    let order = comparator.order(
        &Vec::from_iter(tree.child_items()),
        context,
        Method("CFTreeSortChildren"),
    );
    for child in arranged(children, order) {
        child.detach();
        CFTreeAppendChild(tree, &child);
    }
}
