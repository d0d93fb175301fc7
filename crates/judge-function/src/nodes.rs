//! The site's lists and trees. Nothing here recurses, however long or deep they are.

use crate::convert::{write_list, Argument, Json};
use crate::{page, Type};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

/// Defines `Solution`, `ListNode` and `TreeNode`, as the site's file has them. They are the solution's
/// own types, so it may implement traits for them; and one of its own by the same name comes first.
#[macro_export]
macro_rules! site {
    () => {
        #[allow(unused_imports)]
        use judge_function_site::*;

        #[allow(dead_code)]
        mod judge_function_site {
            use ::std::{cell::RefCell, rc::Rc};

            pub struct Solution;

            #[derive(PartialEq, Eq, Clone, Debug)]
            pub struct ListNode {
                pub val: i32,
                pub next: Option<Box<ListNode>>,
            }

            impl ListNode {
                pub fn new(val: i32) -> Self {
                    ListNode { val, next: None }
                }
            }

            impl $crate::List for ListNode {
                fn join(val: i32, next: Option<Box<Self>>) -> Self {
                    ListNode { val, next }
                }

                fn parts(node: &Self) -> (i32, Option<&Self>) {
                    (node.val, node.next.as_deref())
                }
            }

            #[derive(Debug, PartialEq, Eq)]
            pub struct TreeNode {
                pub val: i32,
                pub left: Option<Rc<RefCell<TreeNode>>>,
                pub right: Option<Rc<RefCell<TreeNode>>>,
            }

            impl TreeNode {
                pub fn new(val: i32) -> Self {
                    TreeNode { val, left: None, right: None }
                }
            }

            impl $crate::Tree for TreeNode {
                fn join(val: i32, [left, right]: [Option<Rc<RefCell<Self>>>; 2]) -> Self {
                    TreeNode { val, left, right }
                }

                fn parts(node: &Self) -> (i32, [Option<Rc<RefCell<Self>>>; 2]) {
                    (node.val, [node.left.clone(), node.right.clone()])
                }
            }
        }
    };
}

#[doc(hidden)]
pub trait List: Sized {
    fn join(value: i32, next: Option<Box<Self>>) -> Self;
    fn parts(node: &Self) -> (i32, Option<&Self>);
}

type Link<N> = Option<Rc<RefCell<N>>>;

#[doc(hidden)]
pub trait Tree: Sized {
    fn join(value: i32, children: [Link<Self>; 2]) -> Self;
    fn parts(node: &Self) -> (i32, [Link<Self>; 2]);
}

impl<N: List> Argument for Option<Box<N>> {
    fn kind() -> Type {
        Type::List
    }

    fn read(json: &str) -> Option<Self> {
        let values = Vec::<i32>::read(json)?.into_iter();
        Some(values.rfold(None, |next, value| Some(Box::new(N::join(value, next)))))
    }
}

impl<N: List> Json for Option<Box<N>> {
    fn write(&self, out: &mut String) {
        let nodes = std::iter::successors(self.as_deref(), |node| N::parts(node).1);
        write_list(nodes.map(|node| N::parts(node).0), out);
    }
}

impl<N: Tree> Argument for Link<N> {
    fn kind() -> Type {
        Type::Tree
    }

    /// The children of the kth node, counted from 0, are at the places 2k + 1 and 2k + 2.
    fn read(json: &str) -> Option<Self> {
        let value = |json| if json == "null" { Some(None) } else { i32::read(json).map(Some) };
        let values: Vec<_> = page::items(json)?.map(value).collect::<Option<_>>()?;
        let nodes = || values.iter().enumerate().filter_map(|(at, value)| Some((at, (*value)?)));
        if nodes().enumerate().any(|(node, (at, _))| at > 2 * node) {
            return None;
        }
        let mut links = vec![None; values.len()];
        for (node, (at, value)) in (0..nodes().count()).rev().zip(nodes().rev()) {
            let children = [1, 2].map(|side| links.get_mut(2 * node + side).and_then(Option::take));
            links[at] = Some(Rc::new(RefCell::new(N::join(value, children))));
        }
        Some(links.into_iter().next().flatten())
    }
}

impl<N: Tree> Json for Link<N> {
    fn write(&self, out: &mut String) {
        let (mut queue, mut nodes) = (VecDeque::from([self.clone()]), usize::from(self.is_some()));
        let values = std::iter::from_fn(|| {
            let Some(node) = queue.pop_front().filter(|_| nodes > 0)? else { return Some(None) };
            let (value, children) = N::parts(&node.borrow());
            nodes = nodes - 1 + children.iter().flatten().count();
            queue.extend(children);
            Some(Some(value))
        });
        write_list(values, out);
    }
}

/// A tree that has these values in level order, for a generator to print. `is_missing` decides of each
/// place for a child, but the last that is open.
pub fn level_order(values: Vec<i32>, mut is_missing: impl FnMut() -> bool) -> Vec<Option<i32>> {
    let (mut tree, mut open) = (Vec::new(), 1);
    for value in values {
        while open > 1 && is_missing() {
            tree.push(None);
            open -= 1;
        }
        tree.push(Some(value));
        open += 1;
    }
    tree
}
