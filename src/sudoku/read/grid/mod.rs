//! Grids with a row on each line, as people type or paste them.
//!
//! They follow no specification, so each rule here is a judgement of what is likeliest. Where two
//! readings are likely, the record is refused.
//!
//! `cut` finds where the cells of a line begin and end, and `row` holds them. A [`Block`] gathers rows
//! until they end, and `layout` finds the grids among those. Rows that make none are one bad record,
//! so a row too many or too few does not shift the grids after the next empty line.
//!
//! A *divider* is a line of strokes between rows, such as `---+---+---`. A line such as `---------`
//! may be a divider or a row of blanks, and only the rows around it can tell. It is called a *filler*.

mod cut;
mod layout;
mod row;

use alloc::string::String;
use alloc::vec::Vec;

use self::layout::{commonest_width, sure};
pub use self::row::Row;
use super::common::{Context, ErrorKind, Item, Queue, ReadError, Span, Token, excerpt};

/// Grids with nothing between them are cut off soon after this many lines.
const MOST_ROWS: usize = 1300;
/// Very wide rows are cut off sooner, at about this many cells, so that they cannot fill the memory.
const MOST_CELLS: usize = 1 << 18;
/// The rows that may wait across empty lines: a 25x25 with a divider after each.
const MOST_WAITING: usize = 52;

#[derive(Default)]
pub struct Block {
    pub rows: Vec<Row>,
    /// How many of the rows came before the latest empty line.
    earlier: usize,
    /// The input marks where its grids end, so none is taken before that.
    pub is_set_apart: bool,
}

/// The records in some `rows` that a document has set apart.
pub fn read_rows(rows: Vec<Row>, context: &Context) -> Vec<Item> {
    let (mut block, mut queue) = (Block::default(), Queue::default());
    (queue.context, block.is_set_apart) = (context.clone(), true);
    rows.into_iter().for_each(|row| block.push(row, &mut queue));
    block.end(&mut queue);
    queue.ready.into()
}

impl Block {
    /// Whether there is more in it than fillers.
    pub fn has_rows(&self) -> bool {
        sure(&self.rows).next().is_some()
    }

    /// Takes a line of cells: a row, a divider, or a whole puzzle with gaps in it.
    pub fn push(&mut self, row: Row, queue: &mut Queue) {
        let (width, count) = (row.width(), self.rows.len() + 1);
        // A spreadsheet saves an empty line as empty fields. They are no row if blanks have a sign.
        let is_gap = (row.filler == Some(' ') && !row.is_framed && width <= 9)
            && !self.rows.first().is_some_and(Row::is_heading)
            && matches!(layout::blank_signs(&self.rows, &queue.context)[..], [sign] if sign != ' ');
        let last = sure(&self.rows).next_back();
        match last.filter(|last| row.filler.is_none() && last.width() != width) {
            _ if width == 0 => return,
            _ if is_gap => return self.gap(queue),
            _ if self.is_record(&row, queue) => {
                self.end(queue);
                let whole = || queue.context.puzzle(row.line, row.tokens());
                let item = row.as_grid(&queue.context).unwrap_or_else(whole);
                return queue.send(Span::Line, item);
            }
            Some(it) if !it.may_be_title && are_4x4s(&self.rows, &queue.context) => self.end(queue),
            Some(_) if row.may_be_title && count <= MOST_WAITING => self.gap(queue),
            _ => {}
        }
        // Four rows such as `| 1 |   |   |   |` may be a 4x4, or the top of a sparse 12x12.
        let must_wait = self.is_set_apart || self.earlier > 0 || width == 4 && row.frame.is_some();
        self.rows.push(row);
        // A grid ends after this many rows, whether or not a spare row follows each.
        let is_grid_end = count >= MOST_ROWS && count % (width * (width + 1)) == 0;
        if is_grid_end || count > 2 * MOST_ROWS || count * width > MOST_CELLS {
            let notes = queue.context.clone();
            self.end(queue);
            queue.context = notes;
        } else if !must_wait && (width..=MOST_WAITING).contains(&count) {
            // Someone may be typing, so a grid beyond doubt is taken at once.
            let rows = layout::without_dividers(&self.rows, width, &queue.context);
            let grid = layout::bare_grid(&rows, &queue.context).filter(layout::is_sound);
            if let Some(grid) = grid.filter(|_| !are_4x4s(&self.rows, &queue.context)) {
                self.send([grid].into(), queue);
            }
        }
    }

    /// Whether `row` is a record of its own, good or bad, and no row of a grid.
    fn is_record(&self, row: &Row, queue: &Queue) -> bool {
        let (context, is_listing) = (&queue.context, queue.is_listing());
        // No row of a grid has a value twice.
        let repeats = |rank| row.tokens().filter(|&it| it == Token::Symbol(rank)).count() > 1;
        let is_among_4x4s = || !row.is_framed && (is_listing || are_4x4s(&self.rows, context));
        // A row of a 36x36 has numbers that cannot be the pencil marks of a 6x6.
        let is_large = |token| matches!(token, Token::Pair(number) if number % 10 <= number / 10);
        match (row.width(), context.side()) {
            _ if context.wants_rows() || context.wants_lines() => context.wants_lines(),
            (16, Some(4)) if row.may_be_4x4() => true,
            (16, None) if row.may_be_4x4() => (1..=13).any(repeats) && is_among_4x4s(),
            (26..81, _) if !is_listing && (self.has_rows() || row.tokens().any(is_large)) => false,
            _ if row.as_grid(context).is_some() => true,
            _ if !is_listing || row.is_framed || row.filler.is_some() || self.has_rows() => false,
            (_, side) => !row.could_be_row(side),
        }
    }

    /// An empty line: it ends a grid that is whole, and may stand between the bands of one that is not.
    pub fn gap(&mut self, queue: &mut Queue) {
        if self.earlier < self.rows.len() {
            self.settle(false, queue);
        }
        self.is_set_apart |= queue.latest == Some(Span::Grid);
    }

    /// No more rows belong to these: makes grids of them, or says why not.
    pub fn end(&mut self, queue: &mut Queue) {
        if !self.rows.is_empty() {
            self.settle(true, queue);
        }
    }

    /// Takes the grids that the rows make. If they make none, it refuses them if there are too many
    /// for one grid or if this `is_end`.
    fn settle(&mut self, is_end: bool, queue: &mut Queue) {
        let (side, length) = (commonest_width(&self.rows), self.rows.len());
        let is_row = |row: &&Row| !row.may_be_title || row.width() == side;
        let count = |end| sure(&self.rows[..end]).filter(is_row).count();
        let (all, spans_gap) = (count(length), count(self.earlier) > 0);
        let grids =
            layout::grids(&self.rows, &queue.context).filter(|it| it.len() == 1 || !spans_gap);
        if let Some(grids) = grids.filter(|_| !are_4x4s(&self.rows, &queue.context)) {
            self.send(grids, queue);
        } else if spans_gap && all > side {
            // The latest paragraph begins the next grid.
            self.refuse(self.earlier, queue);
            self.settle(is_end, queue);
        } else if is_end || all > side.max(2) || length > MOST_WAITING {
            self.refuse(length, queue);
        }
        self.earlier = self.rows.len();
    }

    /// Sends on the `grids` that all the rows make. The notes were for those, and end with them.
    fn send(&mut self, grids: Vec<Item>, queue: &mut Queue) {
        (grids.into_iter()).for_each(|grid| queue.send(Span::Grid, grid));
        queue.context.drop_notes();
        self.rows.clear();
    }

    /// Gives the outcome of the first `count` rows, which make no whole grids, and removes them.
    fn refuse(&mut self, count: usize, queue: &mut Queue) {
        let mut rows = Vec::from_iter(self.rows.drain(..count));
        // Fillers alone are no record, unless they are the blank rows of a killer.
        let is_killer = queue.context.rules.is_some() && count > 3 && sure(&rows).count() == 0;
        let has_margin = rows.iter().any(|row| row.filler == Some(' '))
            || (rows.iter()).all(|row| row.cells.last().is_some_and(|it| it.is_empty()));
        rows.retain(|row| row.filler.is_none() || is_killer);
        let (count, are_small) = (rows.len(), are_4x4s(&rows, &queue.context));
        self.earlier = 0;
        let error = if are_small && count > 0 && count % 16 == 0 && queue.context.side().is_none() {
            let cause = "each 16 of these lines could be one 16x16 grid or sixteen 4x4 puzzles";
            ReadError::new(rows[0].line, ErrorKind::AmbiguousSize, cause)
        } else if are_small || count < 2 || queue.is_listing() && count == 2 {
            for row in rows {
                queue.send(Span::Line, queue.context.puzzle(row.line, row.tokens()));
            }
            return;
        } else {
            let width = commonest_width(&rows);
            let limit = if width > 25 { " of up to 25x25" } else { "" };
            let is_bad = |it: &Token| matches!(it, Token::Bad(_));
            let title = queue.title.as_deref().filter(|_| count + 1 == width);
            let why = match (rows.iter().flat_map(Row::tokens).find(is_bad), title) {
                (Some(sign), _) => format!(", and {} is no cell", sign.name()),
                (_, Some(title)) => format!("; {} was read as their title", excerpt(title)),
                _ if has_margin => "; remove any empty rows and columns around it".into(),
                _ => String::new(),
            };
            let cause =
                format_args!("{count} rows of {width} cells make no square grid{limit}{why}");
            ReadError::malformed(rows[0].line, cause)
        };
        // Broken rows do not end a list, nor the notes that it has.
        let is_in_list = queue.is_listing() && queue.unused_notes.is_none();
        queue.send(if is_in_list { Span::Line } else { Span::Grid }, Err(error));
        if !is_in_list && self.rows.is_empty() {
            queue.context.drop_notes();
        }
    }
}

/// Whether each row may be a 4x4 puzzle, and nothing says that it is not.
fn are_4x4s(rows: &[Row], context: &Context) -> bool {
    let may_be = !context.wants_rows() && context.side().is_none_or(|side| side == 4);
    may_be && rows.iter().rev().all(|it| !it.is_framed && it.may_be_4x4())
}
