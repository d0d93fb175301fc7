//! The events that a search records and `contest show` reads, and their form as lines of text.
//!
//! A line is a letter, a search's number and a value. With the feature `trace`, a program appends
//! its lines to the file that `GRID_QUEUE_TRACE` names.

use std::fmt;

/// The axes of a search's bounds, outermost first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub sides: Vec<usize>,
    /// Where among `sides` the first tuple of plain numbers starts, and how many it has.
    pub tuple: Option<(usize, usize)>,
}

impl Shape {
    pub fn line(length: usize) -> Self {
        Shape { sides: vec![length], tuple: None }
    }

    pub fn of_tuple(parts: &[Shape]) -> Self {
        let mut shape = Shape::default();
        for part in parts {
            let before = shape.sides.len();
            shape.tuple = shape.tuple.or(part.tuple.map(|(at, axes)| (before + at, axes)));
            shape.sides.extend(&part.sides);
        }
        Shape { tuple: shape.tuple.or(Some((0, parts.len()))), ..shape }
    }
}

/// A node is its number within the search.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A search starts: the number of nodes, and the bounds as Rust prints them.
    Search(usize, String),
    Flood(usize, String),
    Shape(Shape),
    /// The place in the source that started it.
    Place(String),
    /// A grid is made, with so many rows in all and so many columns. It belongs to no search.
    NewGrid(usize, usize),
    /// So is a graph, whose first node has this number.
    NewGraph(usize),
    Name(String),
    /// A hashed state is met, as Rust prints it.
    State(usize, String),
    Reach(usize),
    /// A node is offered again. Only the first lines of a recording have these.
    Again(usize),
    /// A weighted search settles a node.
    Settle(usize),
    /// A weighted search finds a cheaper way to a node: the node and its distance.
    Offer(usize, usize),
    Take,
    Empty,
    Step,
    /// A flood takes its cells from this set, which others may share.
    Set(usize),
    Wall(usize),
    /// A goal is asked for.
    Seek(usize),
    Goal(usize),
    /// A goal is asked for that has no number: a hashed state that was never met.
    Missed(String),
    /// The search is dropped, and not by a panic.
    End,
    /// The limit is passed, and nothing more is recorded.
    TooLong,
}

/// An event of the search with this number.
pub struct Line(pub usize, pub Event);

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line =
            |letter: char, value: &dyn fmt::Display| writeln!(f, "{} {} {}", letter, self.0, value);
        let plain = |text: &str| text.replace(['\r', '\n'], " ");
        match &self.1 {
            Event::Search(nodes, bounds) => line('B', &format_args!("{} {}", nodes, plain(bounds))),
            Event::Flood(nodes, bounds) => line('F', &format_args!("{} {}", nodes, plain(bounds))),
            Event::Shape(Shape { sides, tuple }) => {
                let (at, axes) = tuple.unwrap_or_default();
                let numbers: Vec<_> =
                    [at, axes].iter().chain(sides).map(usize::to_string).collect();
                line('D', &numbers.join(" "))
            }
            Event::Place(place) => line('P', &plain(place)),
            Event::NewGrid(rows, columns) => line('G', &format_args!("{} {}", rows, columns)),
            Event::NewGraph(first) => line('I', first),
            Event::Name(name) => line('N', &plain(name)),
            Event::State(node, state) => line('h', &format_args!("{} {}", node, plain(state))),
            Event::Reach(node) => line('r', node),
            Event::Again(node) => line('a', node),
            Event::Settle(node) => line('c', node),
            Event::Offer(node, far) => line('o', &format_args!("{} {}", node, far)),
            Event::Take => line('t', &""),
            Event::Empty => line('e', &""),
            Event::Step => line('s', &""),
            Event::Set(set) => line('S', set),
            Event::Wall(node) => line('w', node),
            Event::Seek(node) => line('q', node),
            Event::Goal(node) => line('g', node),
            Event::Missed(state) => line('m', &plain(state)),
            Event::End => line('z', &""),
            Event::TooLong => line('X', &""),
        }
    }
}

impl Line {
    /// Reads a line without its break.
    pub fn read(line: &str) -> Option<Self> {
        let (letter, rest) = line.split_once(' ')?;
        let (search, value) = rest.split_once(' ')?;
        let node = || value.parse().ok();
        let numbers = || value.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<_>>>();
        let labelled = |event: fn(usize, String) -> Event| {
            let (number, text) = value.split_once(' ')?;
            Some(event(number.parse().ok()?, text.into()))
        };
        let pair = |event: fn(usize, usize) -> Event| match numbers()?[..] {
            [first, second] => Some(event(first, second)),
            _ => None,
        };
        let event = match letter {
            "B" => labelled(Event::Search)?,
            "F" => labelled(Event::Flood)?,
            "D" => {
                let [at, axes, ref sides @ ..] = numbers()?[..] else { return None };
                let tuple = Some((at, axes)).filter(|_| axes > 0);
                Event::Shape(Shape { sides: sides.into(), tuple })
            }
            "P" => Event::Place(value.into()),
            "G" => pair(Event::NewGrid)?,
            "I" => Event::NewGraph(node()?),
            "N" => Event::Name(value.into()),
            "h" => labelled(Event::State)?,
            "r" => Event::Reach(node()?),
            "a" => Event::Again(node()?),
            "c" => Event::Settle(node()?),
            "o" => pair(Event::Offer)?,
            "t" => Event::Take,
            "e" => Event::Empty,
            "s" => Event::Step,
            "S" => Event::Set(node()?),
            "w" => Event::Wall(node()?),
            "q" => Event::Seek(node()?),
            "g" => Event::Goal(node()?),
            "m" => Event::Missed(value.into()),
            "z" => Event::End,
            "X" => Event::TooLong,
            _ => return None,
        };
        Some(Line(search.parse().ok()?, event))
    }
}
