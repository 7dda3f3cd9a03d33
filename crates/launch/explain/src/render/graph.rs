//! Lays out the dependency graph, left to right.
//!
//! Each image sits one column to the right of the image that pulled it in, so the drawing is a
//! tree, which cannot tangle however many images there are. The other links are drawn over it if
//! they are few, or when an image is pointed at.

use std::collections::HashMap;

use super::{ShortNames, inert};
use crate::report::{ImageSummary, Link, Report, leaf};

pub const NODE_WIDTH: usize = 212;
pub const NODE_HEIGHT: usize = 28;
const COLUMN: usize = NODE_WIDTH + 52;
const ROW: usize = NODE_HEIGHT + 8;
/// Room for strokes, and for the curve of a link within a column.
const MARGIN: usize = 2;
const LABEL_CHARS: usize = 27;

#[derive(Default)]
pub struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    pub edges: Vec<Edge>,
    pub width: usize,
    pub height: usize,
}

pub struct Node<'a> {
    /// An image's path, or a missing library's install name.
    pub path: &'a str,
    pub label: String,
    /// Its style in the page.
    pub class: &'static str,
    pub x: usize,
    pub y: usize,
    parent: Option<usize>,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub link: Link,
    /// Whether this is the link that loaded its target.
    pub in_tree: bool,
    /// SVG path data.
    pub curve: String,
}

impl<'a> Graph<'a> {
    pub(super) fn new(report: &'a Report, names: &ShortNames) -> Self {
        let mut graph = Self::default();
        let mut index = HashMap::new();
        for image in &report.images {
            index.insert(&*image.path, graph.nodes.len());
            graph.add_node(&image.path, names.of(&image.path), class_of(image), None);
        }
        for (from, image) in report.images.iter().enumerate() {
            graph.nodes[from].parent =
                (image.loaded_by.as_deref()).and_then(|by| index.get(by).copied());
            for dependency in image.dependencies.iter().filter(|it| !it.system) {
                let path = dependency.path.as_ref().unwrap_or(&dependency.install_name);
                let to = *index
                    .entry(path)
                    .or_insert_with(|| graph.add_node(path, leaf(path), "absent", Some(from)));
                if dependency.path.is_none() && dependency.link != Link::Weak {
                    graph.nodes[to].class = "missing";
                }
                graph.edges.push(Edge {
                    from,
                    to,
                    link: dependency.link,
                    in_tree: false,
                    curve: String::new(),
                });
            }
        }
        graph.place_nodes();
        for edge in &mut graph.edges {
            let (from, to) = (&graph.nodes[edge.from], &graph.nodes[edge.to]);
            edge.in_tree = to.parent == Some(edge.from);
            edge.curve = if edge.in_tree {
                branch(from, to)
            } else {
                curve(from, to)
            };
        }
        graph
    }

    /// Whether all links can be drawn at once and still be told apart.
    pub fn is_sparse(&self) -> bool {
        self.edges.len() <= 32
    }

    fn add_node(
        &mut self,
        path: &'a str,
        name: &str,
        class: &'static str,
        parent: Option<usize>,
    ) -> usize {
        self.nodes.push(Node {
            path,
            label: shorten(&inert(name)),
            class,
            x: 0,
            y: 0,
            parent,
        });
        self.nodes.len() - 1
    }

    /// Depth first: a node shares its first child's row, and each leaf ends a row.
    fn place_nodes(&mut self) {
        let mut children = vec![Vec::new(); self.nodes.len()];
        let mut pending = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            match node.parent {
                Some(parent) => children[parent].push(index),
                None => pending.push((index, 0)),
            }
        }
        let mut row = 0;
        while let Some((index, column)) = pending.pop() {
            let node = &mut self.nodes[index];
            (node.x, node.y) = (MARGIN + column * COLUMN, MARGIN + row * ROW);
            self.width = self.width.max(node.x + COLUMN);
            self.height = node.y + NODE_HEIGHT + MARGIN;
            row += usize::from(children[index].is_empty());
            pending.extend(children[index].iter().map(|&child| (child, column + 1)));
        }
    }
}

fn class_of(image: &ImageSummary) -> &'static str {
    match (image.loaded_at_launch, &image.loaded_by) {
        (true, None) => "main",
        (true, Some(_)) => "launch",
        (false, _) => "other",
    }
}

/// Keeps the end, where the names of one vendor's libraries differ.
fn shorten(name: &str) -> String {
    match name.chars().count().checked_sub(LABEL_CHARS) {
        None | Some(0) => name.to_owned(),
        Some(excess) => "…".chars().chain(name.chars().skip(excess + 1)).collect(),
    }
}

/// Siblings share one trunk, so that a hundred of them are still one line.
fn branch(parent: &Node, child: &Node) -> String {
    let (start, trunk) = (parent.x + NODE_WIDTH, (parent.x + NODE_WIDTH + child.x) / 2);
    let (y1, y2) = (parent.y + NODE_HEIGHT / 2, child.y + NODE_HEIGHT / 2);
    format!("M{start} {y1}H{trunk}V{y2}H{}", child.x)
}

/// Joins the sides that face each other, or both right sides within a column.
fn curve(from: &Node, to: &Node) -> String {
    let reach = (COLUMN - NODE_WIDTH) * 2 / 3;
    let left = |node: &Node| (node.x, node.x.saturating_sub(reach));
    let right = |node: &Node| (node.x + NODE_WIDTH, node.x + NODE_WIDTH + reach);
    let ((x1, pull1), (x2, pull2)) = match from.x.cmp(&to.x) {
        std::cmp::Ordering::Less => (right(from), left(to)),
        std::cmp::Ordering::Equal => (right(from), right(to)),
        std::cmp::Ordering::Greater => (left(from), right(to)),
    };
    let (y1, y2) = (from.y + NODE_HEIGHT / 2, to.y + NODE_HEIGHT / 2);
    format!("M{x1} {y1}C{pull1} {y1} {pull2} {y2} {x2} {y2}")
}
