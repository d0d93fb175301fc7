//! The process's one reader of stdin.

use crate::reader::Reader;
use std::io;
use std::sync::Mutex;

#[cfg(not(feature = "buffered"))]
use crate::lent::Lent as Stdin;
#[cfg(feature = "buffered")]
type Stdin = io::BufReader<io::Stdin>;

static STDIN: Mutex<Option<Reader<Stdin>>> = Mutex::new(None);

/// No code of the user's may run in `job`, since it may read too.
#[inline(always)]
pub fn with<T>(job: impl FnOnce(&mut Reader) -> T) -> T {
    let mut stdin = STDIN.lock().unwrap_or_else(|e| e.into_inner());
    let reader = stdin.get_or_insert_with(|| Reader(Default::default(), open()));
    #[cfg(not(feature = "buffered"))]
    let job = |reader: &mut Reader<Stdin>| (job(reader), crate::lent::give_back(reader)).0;
    job(reader)
}

#[cfg(not(feature = "buffered"))]
fn open() -> Stdin {
    Stdin::default()
}

/// No multiple of a page: some processors are slow to copy between equal offsets in two pages.
#[cfg(feature = "buffered")]
fn open() -> Stdin {
    Stdin::with_capacity(60_000, io::stdin())
}

/// The source of an `input!`, with the last word that it took.
pub struct Words(pub String);

// `Source` wants a reader type that it never uses.
impl proconio::source::Source<io::Empty> for Words {
    fn next_token(&mut self) -> Option<&str> {
        self.0.clear();
        with(|reader| self.0 += reader.word(|_| false));
        assert!(self.0 != "\0", "the input is not UTF-8 text");
        (!self.0.is_empty()).then_some(&self.0)
    }

    fn is_empty(&mut self) -> bool {
        !with(Reader::has_more)
    }
}
