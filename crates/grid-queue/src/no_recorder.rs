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
    pub fn meet<T>(&self, _: usize, _: &T) {}
    pub fn offer<T>(&self, _: usize, _: bool, _: usize, _: T) {}
    pub fn take(&self, _: bool) {}
    pub fn seek(&self, _: usize, _: bool) {}
    pub fn step<I>(&self, _: I) {}
    pub fn touch<T, I>(&self, _: &T, _: I) {}
}
