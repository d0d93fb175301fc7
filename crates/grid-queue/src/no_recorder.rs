//! What stands in for `recorder.rs` in an ordinary build. All of it compiles to nothing.

pub struct Recorder;

impl Recorder {
    pub fn search<S>(_: &S, _: bool) -> Self {
        Recorder
    }
    pub fn flood<T>(_: &T) -> Self {
        Recorder
    }
    pub fn new_input() {}
    pub fn name(&self, _: &str) {}
    pub fn meet<S>(&self, _: &S, _: usize) {}
    pub fn offer(&self, _: usize, _: u32, _: bool) {}
    pub fn take<F>(&self, _: usize, _: usize, _: F) {}
    pub fn end_unless<T>(&self, taken: T) -> T {
        taken
    }
    pub fn seek(&self, _: usize) {}
    pub fn find(&self, _: usize) {}
    pub fn step<I>(&self, _: I) {}
    pub fn touch<T, I>(&self, _: &T, _: I) {}
}
