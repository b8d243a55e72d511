//! Builds the arena from a matrix.

use super::arena::{Arena, CLOSED, Node, NodeId, PADDING, Quota, Shortage};
use crate::cover::model::{Id, ItemId, MAX_SIZE, Matrix, OptionId};

impl Arena {
    /// Links up `matrix`, in the memory of the last one. `place` gives each item its number here.
    pub fn load(&mut self, matrix: &Matrix, place: impl Fn(ItemId) -> ItemId) {
        self.load_items(matrix, &place);
        self.load_options(matrix, &place);
        self.trail.clear();
        self.trail.reserve(matrix.option_count());
        self.moves.clear();
        self.moves.reserve(matrix.items.len());

        // An item joins the queue here, or when one of its nodes is hidden.
        self.queue.resize(self.nodes.len() + 1, ItemId(0));
        let mut shortage = Shortage::default();
        for (item, &surplus) in self.surplus.enumerate() {
            self.queue[shortage.tail] = item;
            shortage.tail += usize::from(surplus <= 0);
            shortage.starved += i32::from(surplus < 0);
        }
        self.shortage = shortage;
        self.root = self.mark();
    }

    /// Gives each item an empty list.
    fn load_items(&mut self, matrix: &Matrix, place: impl Fn(ItemId) -> ItemId) {
        let items = matrix.items.len();
        // No item can take more options than there are.
        let clamp = |times: u32| times.min(MAX_SIZE as u32 + 1) as i32;
        self.quotas.resize(items, Quota::default());
        self.surplus.refill(items.next_multiple_of(PADDING), CLOSED);
        for (id, item) in matrix.items.enumerate() {
            let (capacity, needed) = (clamp(item.most), clamp(item.least));
            let slack = capacity - needed;
            self.quotas[place(id)] = Quota { capacity, slack };
            if item.primary {
                self.surplus[place(id)] = -needed;
            }
        }
        self.nodes
            .resize(items + matrix.entries.len(), Node::default());
        for (item, node) in ItemId::all(items).zip(self.nodes.iter_mut()) {
            let head = NodeId::head(item);
            *node = Node {
                up: head,
                down: head,
                right: head,
                item,
            };
        }
    }

    /// Appends a node for each entry to the list of its item.
    fn load_options(&mut self, matrix: &Matrix, place: impl Fn(ItemId) -> ItemId) {
        let (heads, size) = (matrix.items.len(), self.nodes.len());
        self.options.resize(size, OptionId::new(0));
        let (nodes, options) = (self.nodes.as_mut_slice(), self.options.as_mut_slice());
        let mut node = NodeId::new(heads);
        for (option, entries) in matrix.options() {
            let first = node;
            for entry in entries {
                let item = place(entry.item);
                let up = core::mem::replace(&mut nodes[item.index()].up, node);
                nodes[up.index()].down = node;
                nodes[node.index()] = Node {
                    up,
                    down: NodeId::head(item),
                    right: node.next(),
                    item,
                };
                options[node.index()] = option;
                self.surplus[item] += 1;
                node = node.next();
            }
            nodes[node.index() - 1].right = first;
        }
        self.colours.clear();
        if matrix.items.iter().any(|item| !item.primary) {
            self.colours.resize(heads, None);
            self.colours
                .extend(matrix.entries.iter().map(|entry| entry.colour));
        }
    }
}
