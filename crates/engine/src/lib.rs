//! WebAssembly bindings for the analysis. They convert and forward, and decide nothing.

mod boundary;
mod compare;
mod diff;
mod glitch;
mod host;
mod watch;
