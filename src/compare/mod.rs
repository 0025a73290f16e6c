//! From a mockup and a live page to the elements at fault.

pub mod cause;
pub mod websee;
