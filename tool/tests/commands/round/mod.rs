//! `submit` and `round`. Stand-ins take the place of the two extensions, the browser and the editor.

mod play;
mod stand_ins;
mod submit;
