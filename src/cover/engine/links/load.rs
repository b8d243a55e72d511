//! Builds the arena from a matrix.

use super::arena::{Arena, Node, NodeId, Quota, Shortage};
use crate::Stop;
use crate::cover::engine::scan::{PADDING, SATISFIED};
use crate::cover::model::{Id, ItemId, MAX_SIZE, Matrix, OptionId, refill, reserve};

impl Arena {
    /// Links up `matrix`, in the memory of the last one. `place` gives each item its number here.
    pub fn load(&mut self, matrix: &Matrix, place: impl Fn(ItemId) -> ItemId) -> Result<(), Stop> {
        let size = matrix.items.len() + matrix.entries.len();
        let has_secondary = matrix.items.iter().any(|item| !item.primary);
        reserve(&mut self.nodes, size)?;
        reserve(&mut self.options, size)?;
        reserve(&mut self.colours, usize::from(has_secondary) * size)?;
        reserve(&mut self.trail, matrix.option_count())?;
        reserve(&mut self.moves, matrix.items.len())?;
        self.load_items(matrix, &place);
        self.load_options(matrix, &place);
        self.trail.clear();
        self.moves.clear();
        self.colours.clear();
        if has_secondary {
            let colours = matrix.entries.iter().map(|entry| entry.colour);
            self.colours.resize(matrix.items.len(), None);
            self.colours.extend(colours);
        }

        // An item joins the queue here, or when one of its nodes is hidden. It can join again only
        // after taking an option that it needs, and one more place is written to but never kept.
        let joins = |quota: &Quota| quota.need().max(0) as usize + 1;
        let joins = self.quotas.iter().map(joins).fold(0, usize::saturating_add);
        self.queue.resize(joins.min(size) + 1, ItemId(0));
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
        let padded = items.next_multiple_of(PADDING);
        refill(&mut self.surplus, padded, SATISFIED);
        for (id, item) in matrix.items.enumerate() {
            let (capacity, needed) = (clamp(item.most), clamp(item.least));
            let slack = capacity - needed;
            self.quotas[place(id)] = Quota { capacity, slack };
            self.surplus[place(id)] = match needed {
                0 => SATISFIED + i32::from(capacity == 0) * SATISFIED,
                _ => -needed,
            };
        }
        refill(&mut self.options, items, OptionId::new(0));
        self.nodes.clear();
        ItemId::all(items).for_each(|item| self.push_node(item, NodeId::head(item)));
    }

    /// Appends a node for each entry to the list of its item.
    fn load_options(&mut self, matrix: &Matrix, place: impl Fn(ItemId) -> ItemId) {
        for (option, entries) in matrix.options() {
            let first = NodeId::new(self.nodes.len());
            for item in entries.iter().map(|entry| place(entry.item)) {
                let node = NodeId::new(self.nodes.len());
                let up = core::mem::replace(&mut self.nodes[NodeId::head(item)].up, node);
                self.nodes[up].down = node;
                self.push_node(item, up);
                self.options.push(option);
                self.surplus[item] += 1;
            }
            self.nodes[NodeId::new(self.options.len() - 1)].right = first;
        }
    }

    /// Adds a node that ends the list of `item`, below `up`. The next one to be added is to its right.
    #[inline]
    fn push_node(&mut self, item: ItemId, up: NodeId) {
        let (down, right) = (NodeId::head(item), NodeId::new(self.nodes.len() + 1));
        self.nodes.push(Node {
            up,
            down,
            right,
            item,
        });
    }
}
