//! Explains what is out of place or out of shape, by trying changes to the page's layout.

mod agenda;
mod alignment;
pub mod breaks;
pub mod clues;
pub mod hypothesis;
mod leads;
mod plausibility;
mod propose;
mod reversals;
pub mod search;
pub mod standing;
mod typography;
pub mod verdicts;
