use crate::job;
use crate::model::{Area, Board, Contents, Details, ItemName, Pos, Span, TileFlags};

/// What turns one board into another. It holds only the tiles that differ.
#[derive(Debug)]
pub struct Change {
    details: Details,
    /// The area that the new board covers, in the coordinates of the old one.
    frame: Area,
    spans: Vec<Span>,
    /// The new marks of all the tiles in `spans`, in their order.
    marks: Vec<TileFlags>,
    /// The new contents of the tiles in `spans` that hold named items.
    named: Vec<(Pos, Contents)>,
}

impl Change {
    /// `corner` is where the top left corner of `new` lies on `old`.
    pub fn between(old: &Board, new: &Board, corner: Pos) -> Self {
        let frame = Area::at(corner, new.grid.size());
        let spans = old.grid.reframed(frame).differences(&new.grid);
        let runs = spans.iter().map(|span| &new.grid.marks().row(span.y)[span.columns()]);
        let marks = Vec::from_iter(runs).concat();
        let named = spans.iter().flat_map(|span| new.grid.names_in(span.area()));
        let named = named
            .inspect(|_| job::checkpoint())
            .map(|(pos, _)| (pos, new.grid.contents(pos)))
            .collect();
        Self { details: new.details.clone(), frame, spans, marks, named }
    }

    /// Roughly how much memory the change takes.
    pub fn bytes(&self) -> usize {
        let names: usize = self.named.iter().map(|(_, contents)| contents.items().count()).sum();
        size_of_val(&self.marks[..])
            + size_of_val(&self.spans[..])
            + size_of_val(&self.named[..])
            + names * size_of::<ItemName>()
    }

    pub fn leads_to_a_large_board(&self) -> bool {
        self.frame.size().is_large()
    }

    /// Changes `board`, and returns the change that undoes this one.
    pub fn apply(&self, board: &mut Board) -> Self {
        let mut grid = board.grid.reframed(self.frame);
        let mut marks = self.marks.iter().copied();
        for (done, &span) in self.spans.iter().enumerate() {
            job::report(done, self.spans.len());
            grid.clear_names(span.area());
            grid.change_marks(span, |_, old| marks.next().unwrap_or(old));
        }
        for (pos, contents) in &self.named {
            grid.put(*pos, contents.clone());
        }
        let old = std::mem::replace(board, Board { details: self.details.clone(), grid });
        Self::between(board, &old, -self.frame.min)
    }
}
