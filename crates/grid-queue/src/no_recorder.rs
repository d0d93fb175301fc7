//! What stands in for `recorder.rs` in an ordinary build. All of it compiles to nothing.

pub struct Recorder;

impl Recorder {
    pub const IS_ON: bool = false;
    pub fn search<S>(_: &S, _: bool) -> Self {
        Recorder
    }
    pub fn flood<T>(_: &T) -> Self {
        Recorder
    }
    pub fn new_input(_: usize) {}
    pub fn name(&self, _: &str) {}
    pub fn meet<S>(&self, _: &S, _: usize) {}
    pub fn offer<F>(&self, _: usize, _: usize, _: F, _: bool, _: bool) {}
    pub fn take(&self, is_taken: bool) -> bool {
        is_taken
    }
    pub fn seek(&self, _: usize) {}
    pub fn find(&self, _: usize) {}
    pub fn step<I>(&self, _: I) {}
    pub fn touch<T, I>(&self, _: &T, _: I) {}
}
