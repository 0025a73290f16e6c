//! Makes one event of each glitch, however many checks see it and however often.

use super::clues::Clues;
use super::diagnosis::diagnose;
use super::glance::{Color, distance};
use super::heat::Heat;
use crate::protocol::{EventChanges, EventKind, Look, WatchEvent};

/// An event has ended once nothing has seen it for this long, which is more than the model's slowest beat.
const LAPSE_SECONDS: f64 = 1.2;
/// For this long afterwards it can still be withdrawn, or be joined by a verdict that a busy machine held up.
const SETTLING_SECONDS: f64 = 15.0;
/// Checks that see one glitch agree on its start to within this.
const SAME_START_SECONDS: f64 = 1.0;
/// A growing event is sent again this often.
const REFRESH_SECONDS: f64 = 0.5;
/// Colours within this of each other, of 255, are one look.
const SAME_COLOR: u8 = 40;
/// How many looks are kept for later events to share.
const MOST_LOOKS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Flicker,
    Blank,
    Freeze,
    Symptom,
    Seams,
    Model,
    Context,
    Player,
}

/// A check's word that a glitch, which began at `start`, was still there at `time`.
pub struct Sighting<'a> {
    pub source: Source,
    pub kind: EventKind,
    pub start: f64,
    pub time: f64,
    pub key_time: f64,
    pub heat: Heat,
    pub color: Color,
    pub evidence: &'a str,
}

struct Entry {
    event: WatchEvent,
    heat: Heat,
    /// The checks that have seen it, each with the start that it gave.
    witnesses: Vec<(Source, f64)>,
    /// When it was last sighted, by the ledger's clock. A sample can take a while to come back.
    heard: f64,
    sent: Option<WatchEvent>,
}

#[derive(Default)]
pub struct Ledger {
    pub intended: Vec<Look>,
    pub clues: Clues,
    entries: Vec<Entry>,
    withdrawn: Vec<u32>,
    looks: Vec<Look>,
    canvas: Option<(i32, i32)>,
    next_id: u32,
    now: f64,
}

fn alike(a: Look, b: Look) -> bool {
    a.kind == b.kind && distance(a.color, b.color) <= SAME_COLOR
}

impl Entry {
    fn explains(&self, sighting: &Sighting) -> bool {
        let Sighting { source, kind, start, color, .. } = *sighting;
        if source == Source::Player || self.event.kind == EventKind::Marked {
            return false;
        }
        let goes_on = start - self.event.end <= LAPSE_SECONDS;
        let same_place = sighting.heat.share_within(&self.heat) >= 0.5;
        // As the scene moves under a fault, it may take another shape.
        let is_same_fault = start <= self.event.end
            && same_place
            && self.witnesses.iter().any(|witness| witness.0 == Source::Symptom)
            && matches!(source, Source::Symptom | Source::Seams);
        self.witnesses.contains(&(source, start))
            || (start - self.event.start).abs() <= SAME_START_SECONDS
            || goes_on && alike(self.event.look, Look { kind, color })
            || is_same_fault
            || goes_on && source == Source::Model && (same_place || kind == self.event.kind)
    }
}

impl Ledger {
    pub fn numbered_from(next_id: u32) -> Self {
        Self { next_id, ..Self::default() }
    }

    /// Notes the canvas's size, and returns whether it has changed.
    pub fn resize(&mut self, time: f64, to: (i32, i32)) -> bool {
        let from = self.canvas.replace(to).filter(|&from| from != to);
        from.inspect(|&from| self.clues.hear_resize(time, from, to)).is_some()
    }

    pub fn sight(&mut self, sighting: Sighting) {
        let Sighting { source, start, time, .. } = sighting;
        self.now = self.now.max(time);
        let Some(entry) = self.entries.iter_mut().rev().find(|entry| entry.explains(&sighting)) else {
            return self.open(sighting);
        };
        if time >= entry.event.end {
            (entry.heard, entry.event.end, entry.event.ongoing) = (self.now, time, true);
        }
        entry.witnesses.retain(|witness| witness.0 != source);
        entry.witnesses.push((source, start));
    }

    /// Takes back what `source` said began at `start`.
    pub fn withdraw(&mut self, source: Source, start: f64) {
        for entry in self.entries.extract_if(.., |entry| entry.witnesses == [(source, start)]) {
            self.withdrawn.extend(entry.sent.map(|event| event.id));
        }
    }

    pub fn tick(&mut self, time: f64) {
        self.now = self.now.max(time);
        for Entry { event, heard, .. } in &mut self.entries {
            event.ongoing &= time - *heard <= LAPSE_SECONDS;
        }
    }

    pub fn close_all(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.event.ongoing = false);
    }

    pub fn heat_of(&self, id: u32) -> Option<&Heat> {
        self.entries.iter().find(|entry| entry.event.id == id).map(|entry| &entry.heat)
    }

    pub fn take_changes(&mut self) -> EventChanges {
        let mut changed = Vec::new();
        for Entry { event, sent, .. } in &mut self.entries {
            if sent.is_none() && self.intended.iter().any(|&look| alike(look, event.look)) {
                continue;
            }
            if sent.as_ref().is_none_or(|sent| sent.ongoing) {
                self.clues.add_to(event);
            }
            let is_news = |sent: &WatchEvent| {
                (sent.ongoing, &sent.clues) != (event.ongoing, &event.clues)
                    || event.end - sent.end >= REFRESH_SECONDS
            };
            if sent.as_ref().is_none_or(is_news) {
                changed.push(sent.insert(event.clone()).clone());
            }
        }
        self.entries.retain(|entry| self.now - entry.heard <= SETTLING_SECONDS);
        EventChanges { changed, withdrawn: std::mem::take(&mut self.withdrawn) }
    }

    fn open(&mut self, Sighting { source, kind, start, time, key_time, heat, color, evidence }: Sighting) {
        let event = WatchEvent {
            id: self.next_id,
            kind,
            start,
            end: time,
            noticed: self.now,
            key_time,
            ongoing: true,
            region: heat.bounds(self.canvas.unwrap_or_default()),
            evidence: evidence.into(),
            diagnosis: diagnose(kind),
            look: self.shared_look(Look { kind, color }),
            clues: Vec::new(),
        };
        self.next_id += 1;
        self.entries.push(Entry {
            event,
            heat,
            witnesses: vec![(source, start)],
            heard: self.now,
            sent: None,
        });
    }

    fn shared_look(&mut self, look: Look) -> Look {
        let known = self.looks.iter().copied().find(|&known| alike(known, look));
        if known.is_none() && self.looks.len() < MOST_LOOKS {
            self.looks.push(look);
        }
        known.unwrap_or(look)
    }
}
