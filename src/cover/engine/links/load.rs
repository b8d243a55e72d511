//! Builds the arena from a matrix.

use super::arena::{Arena, Node, NodeId, Quota, Shortage};
use crate::Stop;
use crate::cover::engine::scan::{PADDING, SATISFIED};
use crate::cover::model::{Id, ItemId, MAX_SIZE, Matrix, refill, reserve};

impl Arena {
    /// Links up `matrix`, in the memory of the last one. `place` gives each item its number here.
    pub fn load(&mut self, matrix: &Matrix, place: impl Fn(ItemId) -> ItemId) -> Result<(), Stop> {
        let size = matrix.items.len() + matrix.entries.len();
        let has_secondary = matrix.items.iter().any(|item| !item.primary);
        reserve(&mut self.nodes, size)?;
        reserve(&mut self.colours, usize::from(has_secondary) * size)?;
        reserve(&mut self.trail, matrix.option_count())?;
        reserve(&mut self.moves, matrix.items.len())?;
        self.load_items(matrix, &place);
        self.load_options(matrix, &place);
        self.trail.clear();
        self.moves.clear();
        self.colours.clear();
        if has_secondary {
            self.colours.resize(matrix.items.len(), None);
            self.colours
                .extend(matrix.entries.iter().map(|entry| entry.colour));
        }

        // An item joins the queue here, or when one of its nodes is hidden. It can join again only
        // after taking an option that it needs, and one more place is written to but never kept.
        let joins = self
            .quotas
            .iter()
            .map(|quota| quota.need().max(0) as usize + 1);
        let joins = joins.fold(0, usize::saturating_add).min(self.nodes.len());
        self.queue.resize(joins + 1, ItemId(0));
        let mut shortage = Shortage::default();
        for (item, &surplus) in self.surplus.enumerate() {
            self.queue[shortage.tail] = item;
            shortage.tail += usize::from(surplus <= 0);
            shortage.starved += i32::from(surplus < 0);
        }
        self.shortage = shortage;
        self.root = self.mark();
        Ok(())
    }

    /// Gives each item an empty list.
    fn load_items(&mut self, matrix: &Matrix, place: impl Fn(ItemId) -> ItemId) {
        let items = matrix.items.len();
        // No item can take more options than there are.
        let clamp = |times: u32| times.min(MAX_SIZE as u32 + 1) as i32;
        self.quotas.resize(items, Quota::default());
        refill(
            &mut self.surplus,
            items.next_multiple_of(PADDING),
            SATISFIED,
        );
        for (id, item) in matrix.items.enumerate() {
            let (capacity, needed) = (clamp(item.most), clamp(item.least));
            let slack = capacity - needed;
            self.quotas[place(id)] = Quota { capacity, slack };
            self.surplus[place(id)] = match needed {
                0 => SATISFIED + i32::from(capacity == 0) * SATISFIED,
                _ => -needed,
            };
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
        refill(&mut self.option_ends, self.nodes.len().div_ceil(32), (0, 0));
        let (nodes, mut node) = (self.nodes.as_mut_slice(), NodeId::new(matrix.items.len()));
        for (_, entries) in matrix.options() {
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
                self.surplus[item] += 1;
                node = node.next();
            }
            let last = node.index() - 1;
            nodes[last].right = first;
            self.option_ends[last / 32].1 |= 1 << (last % 32);
        }
        let mut options = 0;
        for (before, ends) in &mut self.option_ends {
            (*before, options) = (options, options + ends.count_ones());
        }
    }
}
