//! `contest stress` and `worst`.

mod stress;
mod worst;
