use super::{Direction, Pos};

/// The line of a walk or a ride, by its corners. It breaks at a portal and at a wrapping edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polyline {
    /// The pieces before the last break.
    earlier: Vec<Vec<Pos>>,
    last: Vec<Pos>,
    heading: Option<Direction>,
}

impl Polyline {
    pub fn new(start: Pos) -> Self {
        Self { earlier: Vec::new(), last: vec![start], heading: None }
    }

    pub fn along(start: Pos, steps: impl IntoIterator<Item = (Direction, Pos)>) -> Self {
        let mut line = Self::new(start);
        for (direction, to) in steps {
            line.push(direction, to);
        }
        line
    }

    /// Adds a step that went in `direction` and ended on `to`.
    pub fn push(&mut self, direction: Direction, to: Pos) {
        let ahead = self.last[self.last.len() - 1].step(direction);
        if self.heading.replace(direction) == Some(direction) {
            self.last.pop();
        }
        self.last.push(ahead);
        if ahead != to {
            let beyond = vec![to.step(direction.opposite()), to];
            self.earlier.push(std::mem::replace(&mut self.last, beyond));
        }
    }

    /// The end of the line: its last `count` pieces, each cut to its last `count` corners.
    pub fn tail(&self, count: usize) -> Self {
        let end = |piece: &Vec<Pos>| piece[piece.len().saturating_sub(count)..].to_vec();
        let earlier = self.earlier[self.earlier.len().saturating_sub(count - 1)..].iter().map(end);
        Self { earlier: earlier.collect(), last: end(&self.last), heading: self.heading }
    }

    /// The corners of each unbroken piece. At a break, a piece ends on the portal or off the board.
    pub fn pieces(&self) -> impl Iterator<Item = &[Pos]> {
        self.earlier.iter().chain([&self.last]).map(Vec::as_slice)
    }
}
