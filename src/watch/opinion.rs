//! What to make of the model's verdicts. It flags some art for ever, so a score counts by how far it has risen
//! over this game's own, and by whether the picture changed where the model points.

use super::glance::Glance;
use super::heat::Heat;
use super::ledger::{Ledger, Sighting, Source};
use super::suspects::Suspects;
use crate::order::Order;
use crate::protocol::{EventKind, FrameVerdict, GlitchKind, Sample};
use std::collections::VecDeque;
use std::rc::Rc;

/// While nothing is suspected, the model looks only this often.
const CALM_SECONDS: f64 = 0.95;
/// How many calm scores make the game's own level: about a minute's.
const HISTORY: usize = 60;
/// A score must top this share of them, by `RISE` on the logit scale.
const QUANTILE: f32 = 0.9;
const RISE: f32 = 1.5;
/// The share of the flagged cells that must have changed in one step, just before.
const CHANGED_SHARE: f32 = 0.5;
const CHANGE_LEAD_SECONDS: f64 = 1.1;
/// From this score the model is believed without a change to back it, as when a game is broken from the start.
const SURE: f32 = 0.95;
/// How many verdicts in a row it takes, with a change to back them and without.
const BACKED_VERDICTS: u32 = 2;
const SURE_VERDICTS: u32 = 3;

/// Glitch verdicts in a row.
struct Run {
    start: f64,
    is_backed: bool,
    verdicts: u32,
    sure_verdicts: u32,
    is_reported: bool,
    /// The last verdict was clean. One such does not end a glitch that has been reported.
    has_missed: bool,
}

#[derive(Default)]
pub struct Opinion {
    history: VecDeque<f32>,
    run: Option<Run>,
    /// The frame that the model was last asked about, and when.
    asked: Option<(f64, Rc<Glance>)>,
}

fn logit(score: f32) -> f32 {
    let score = score.clamp(1e-4, 1.0 - 1e-4);
    (score / (1.0 - score)).ln()
}

impl Opinion {
    pub fn wants(&mut self, time: f64, latest: &Rc<Glance>, suspects: &Suspects) -> bool {
        let wanted = self.run.is_some()
            || self.asked.as_ref().is_none_or(|(asked, seen)| {
                let has_leapt = suspects.has_leapt_since(*asked);
                (has_leapt || time - asked >= CALM_SECONDS) && seen.moved_pixels(latest) > 0
            });
        if wanted {
            self.asked = Some((time, latest.clone()));
        }
        wanted
    }

    pub fn hear(&mut self, sample: &Sample, suspects: &Suspects, ledger: &mut Ledger) {
        let Sample { time, width, height, .. } = *sample;
        let (Some(verdict), Some((_, seen))) = (&sample.verdict, self.asked.clone()) else { return };
        let is_reported = self.run.as_ref().is_some_and(|run| run.is_reported);
        if !verdict.glitch || verdict.blank || !is_reported && !self.stands_out(verdict) {
            self.run.take_if(|run| !run.is_reported || std::mem::replace(&mut run.has_missed, true));
            return self.learn(verdict);
        }
        let heat = Heat::under(&verdict.regions, (width, height));
        let run = self.run.get_or_insert_with(|| {
            let recent = suspects
                .changes()
                .filter(|change| (0.0..=CHANGE_LEAD_SECONDS).contains(&(time - change.time)));
            let backing = recent.filter(|change| !change.is_cut && change.is_leap);
            let start = backing
                .filter(|change| heat.share_within(&change.cells) >= CHANGED_SHARE)
                .map(|c| c.time)
                .next();
            Run {
                start: start.unwrap_or(time),
                is_backed: start.is_some(),
                verdicts: 0,
                sure_verdicts: 0,
                has_missed: false,
                is_reported,
            }
        });
        run.has_missed = false;
        run.verdicts += 1;
        // Tiles and lanes repeat from the first frame on.
        let is_sure = verdict.score >= SURE && verdict.kind != Some(GlitchKind::Repetition);
        run.sure_verdicts = if is_sure { run.sure_verdicts + 1 } else { 0 };
        run.is_reported |=
            run.is_backed && run.verdicts >= BACKED_VERDICTS || run.sure_verdicts >= SURE_VERDICTS;
        if !run.is_reported {
            if run.verdicts > SURE_VERDICTS {
                self.learn(verdict);
            }
            return;
        }
        ledger.sight(Sighting {
            source: Source::Model,
            kind: verdict.kind.map_or(EventKind::Other, EventKind::Still),
            start: run.start,
            time,
            key_time: time,
            color: seen.color_under(&heat),
            heat,
            evidence: &format!(
                "The model flagged {} frames in a row, with a score of {:.2}.",
                run.verdicts, verdict.score
            ),
        });
    }

    fn stands_out(&self, verdict: &FrameVerdict) -> bool {
        let mut scores: Vec<f32> = self.history.iter().copied().collect();
        scores.order_by(f32::total_cmp);
        let usual = scores.get((scores.len() as f32 * QUANTILE) as usize);
        usual.is_none_or(|&usual| logit(verdict.score) >= logit(usual) + RISE)
    }

    fn learn(&mut self, verdict: &FrameVerdict) {
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(verdict.score);
    }
}
