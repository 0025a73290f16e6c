//! From glitch to cause: what the page did around the time of an event.

use crate::order::Order;
use crate::protocol::{Clue, Signal, WatchEvent};
use std::collections::VecDeque;

/// How long before an event a happening may have caused it. Assets are exempt: they load long before use.
const LEAD_SECONDS: f64 = 5.0;
/// Of each sort, how many happenings are remembered.
const REMEMBERED: usize = 40;
const MOST_ASSETS: usize = 5;
const MOST_CLUES: usize = 12;
/// Shader logs and data URLs can run to megabytes.
const LONGEST_TEXT: usize = 400;
/// Tallies come four times a second, so this many either side of a start span about a second.
const TALLIES_COMPARED: usize = 3;
/// Fewer draw calls than this share of the earlier number are worth a mention.
const FEWER_DRAWS: f64 = 0.7;

struct Tally {
    /// When its count began.
    from: f64,
    to: f64,
    clears: u32,
    draws: u32,
}

#[derive(Default)]
pub struct Clues {
    happenings: VecDeque<Clue>,
    failed_assets: VecDeque<Clue>,
    tallies: VecDeque<Tally>,
}

fn remember<Item>(memory: &mut VecDeque<Item>, item: Item) {
    if memory.len() == REMEMBERED {
        memory.pop_front();
    }
    memory.push_back(item);
}

fn note(memory: &mut VecDeque<Clue>, time: f64, text: &str) {
    let text: String = text.chars().take(LONGEST_TEXT).collect();
    // An error that every frame repeats must not push the others out.
    memory.retain(|clue| clue.text != text);
    remember(memory, Clue { time, text });
}

impl Clues {
    pub fn hear(&mut self, time: f64, signal: &Signal) {
        match *signal {
            Signal::ContextLost => note(&mut self.happenings, time, "The context was lost."),
            Signal::ContextRestored => note(&mut self.happenings, time, "The context was restored."),
            Signal::Error { ref text } => note(&mut self.happenings, time, text),
            Signal::AssetFailed { ref text, seconds_ago } => {
                note(&mut self.failed_assets, time - seconds_ago, text)
            }
            Signal::Tally { clears, draws } => {
                let from = self.tallies.back().map_or(time, |last| last.to);
                remember(&mut self.tallies, Tally { from, to: time, clears, draws });
            }
            _ => {}
        }
    }

    pub fn hear_resize(&mut self, time: f64, from: (i32, i32), to: (i32, i32)) {
        let text = format!("The canvas was resized from {}×{} to {}×{}.", from.0, from.1, to.0, to.1);
        note(&mut self.happenings, time, &text);
    }

    /// Gives `event` the clues that it does not have yet.
    pub fn add_to(&self, event: &mut WatchEvent) {
        let start = event.start;
        let near = self.happenings.iter().filter(|clue| clue.time >= start - LEAD_SECONDS);
        let assets = self.failed_assets.iter().rev().take(MOST_ASSETS);
        let stopped = self.what_stopped(event).map(|text| Clue { time: start, text });
        for clue in near.chain(&stopped).chain(assets) {
            if event.clues.len() < MOST_CLUES && event.clues.iter().all(|known| known.text != clue.text) {
                event.clues.push(clue.clone());
            }
        }
        event.clues.order_by(|a, b| a.time.total_cmp(&b.time));
    }

    fn what_stopped(&self, event: &WatchEvent) -> Option<String> {
        let before = self.tallies.iter().rev().filter(|tally| tally.to <= event.start);
        let during = self.tallies.iter().filter(|tally| tally.from >= event.start && tally.to <= event.end);
        let ((cleared, drew), (clears, draws)) = (totals(before)?, totals(during)?);
        if drew > 0.0 && draws == 0.0 {
            return Some("The game stopped drawing.".into());
        }
        if cleared > 0.0 && clears == 0.0 {
            return Some("The game stopped clearing the canvas, but went on drawing.".into());
        }
        let (usual, now) = (drew / cleared, draws / clears);
        (usual.is_finite() && now < usual * FEWER_DRAWS)
            .then(|| format!("Draw calls fell from {usual:.0} to {now:.0} for each clear."))
    }
}

/// The clears and draws of the first few tallies, if there are that many.
fn totals<'a>(tallies: impl Iterator<Item = &'a Tally>) -> Option<(f64, f64)> {
    let first: Vec<_> = tallies.take(TALLIES_COMPARED).collect();
    let sum = |count: fn(&Tally) -> u32| first.iter().map(|tally| f64::from(count(tally))).sum();
    (first.len() == TALLIES_COMPARED).then(|| (sum(|tally| tally.clears), sum(|tally| tally.draws)))
}
