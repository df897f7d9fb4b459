//! A place in a file's tree.

use goap_schema::Node;
use goap_schema::format::{Key, Shape};

use super::File;

/// The innermost key or value at some place, and the way down to it.
pub(crate) struct Site<'a> {
    /// For a key, the last step is to its value.
    pub(crate) steps: Vec<Step<'a>>,
    pub(crate) node: Node<'a>,
    pub(crate) is_key: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub(crate) from: Node<'a>,
    /// There is none in a list.
    pub(crate) key: Option<&'a str>,
    pub(crate) to: Node<'a>,
}

impl Step<'_> {
    fn inside(&self, shape: &Shape) -> Option<&'static Shape> {
        self.key.map_or_else(|| shape.item(), |key| shape.field(key))
    }
}

impl<'a> Site<'a> {
    /// The site of the byte at an offset in the real text.
    pub(crate) fn at(file: &'a File, offset: usize) -> Self {
        Self::find(file, |node| file.range(node).contains(&offset))
    }

    /// The site of what is being typed.
    pub(crate) fn at_cursor(file: &'a File) -> Option<Self> {
        let site = Self::find(file, |node| file.holds_cursor(node));
        site.node.text().is_some().then_some(site)
    }

    fn find(file: &'a File, holds: impl Fn(Node<'a>) -> bool) -> Self {
        let mut site = Self { steps: Vec::new(), node: file.root(), is_key: false };
        loop {
            let from = site.node;
            if let Some(entry) = from.entries().find(|entry| holds(entry.key) || holds(entry.value)) {
                site.steps.push(Step { from, key: Some(entry.name()), to: entry.value });
                site.is_key = holds(entry.key);
                site.node = if site.is_key { entry.key } else { entry.value };
            } else if let Some(to) = from.items().find(|&item| holds(item)) {
                site.steps.push(Step { from, key: None, to });
                site.node = to;
            } else {
                return site;
            }
        }
    }

    /// What the format allows for the object or list that it is in.
    pub(crate) fn outer_shape(&self, file: &File) -> Option<&'static Shape> {
        self.steps.split_last()?.1.iter().try_fold(file.format(), |shape, step| step.inside(shape))
    }

    /// What the format allows for the value here, or for this key's value.
    pub(crate) fn shape(&self, file: &File) -> Option<&'static Shape> {
        self.steps.last()?.inside(self.outer_shape(file)?)
    }

    /// The format's key that it is, or is the value of.
    pub(crate) fn key(&self, file: &File) -> Option<&'static Key> {
        self.outer_shape(file)?.key(self.steps.last()?.key?)
    }

    /// The object or list that it is in.
    pub(crate) fn container(&self) -> Option<Node<'a>> {
        self.steps.last().map(|step| step.from)
    }

    /// The steps below an object that it lies in. There are none if it lies elsewhere.
    pub(crate) fn below(&self, object: Node<'_>) -> &[Step<'a>] {
        &self.steps[self.steps.iter().position(|step| object.contains(step.from)).unwrap_or(self.steps.len())..]
    }
}
