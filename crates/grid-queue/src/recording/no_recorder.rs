//! What stands in for `recorder.rs` in an ordinary build. All of it compiles to nothing.

#[derive(Clone)]
pub struct Recorder;

impl Recorder {
    pub fn search<S>(_: &S) -> Self {
        Recorder
    }
    pub fn flood<T>(_: &T) -> Self {
        Recorder
    }
    pub fn new_grid<S>(_: &S) {}
    pub fn new_graph(_: usize) {}
    pub fn name(&self, _: &str) {}
    pub fn push<S>(&self, _: &S, _: usize, _: bool) {}
    pub fn pop(&self, _: bool) {}
    pub fn offer<S>(&self, _: &S, _: usize, _: bool, _: &[usize]) {}
    pub fn settle(&self, _: usize) {}
    pub fn seek<S, N>(&self, _: &S, _: &N) {}
    pub fn step<I>(&self, _: I) {}
    pub fn touch<T, I>(&self, _: &T, _: I) {}
}
