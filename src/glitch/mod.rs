//! Checks one frame of a game. The network runs elsewhere: [`Frame::tensor`] is what goes into it, and
//! [`judge`] reads what comes out.

mod diagnosis;
mod frame;
mod heat;
mod layout;
mod painting;
mod telltale;
mod verdict;

pub use diagnosis::diagnose;
pub use frame::Frame;
pub use painting::paint_heat;
pub use verdict::{Prediction, judge};

/// Models are exported so that both the score and the heat cross this value on a fault.
const THRESHOLD: f32 = 0.5;
