//! One half of the scene suddenly mirrors the other.

use super::{Survey, Symptom};
use crate::order::Order;
use crate::protocol::GlitchKind;
use crate::watch::glance::{Glance, distance};
use crate::watch::heat::{CELLS, COLUMNS, Heat, ROWS};

/// A mirror image differs this little, for point sampling's sake, and a scene this many times more.
const SYMMETRIC: f32 = 0.2;
const LEAP: f32 = 3.0;
/// A frame with fewer edges is too plain for its symmetry to mean anything.
const FEWEST_EDGES: u32 = 300;

#[derive(Clone, Copy)]
enum Fold {
    Upright,
    Level,
}

const FOLDS: [Fold; 2] = [Fold::Upright, Fold::Level];

impl Fold {
    fn twin(self, cell: usize) -> usize {
        let (column, row) = (cell % COLUMNS, cell / COLUMNS);
        match self {
            Self::Upright => row * COLUMNS + COLUMNS - 1 - column,
            Self::Level => (ROWS - 1 - row) * COLUMNS + column,
        }
    }

    /// The next cell towards the fold or past it.
    fn next(self, cell: usize) -> usize {
        match self {
            Self::Upright => cell - cell % COLUMNS + (cell + 1) % COLUMNS,
            Self::Level => (cell + COLUMNS) % CELLS,
        }
    }
}

/// For each fold, how much cells differ from their twins, over how much they differ from their neighbours.
pub fn asymmetry(glance: &Glance) -> [f32; 2] {
    let total = |other: &dyn Fn(usize) -> usize| -> f32 {
        (0..CELLS)
            .map(|cell| f32::from(distance(glance.cells[cell].mean, glance.cells[other(cell)].mean)))
            .sum()
    };
    FOLDS.map(|fold| total(&|cell| fold.twin(cell)) / total(&|cell| fold.next(cell)).max(1.0))
}

pub struct Mirror {
    fold: Fold,
    most: f32,
    /// The half that is a copy.
    copy: Heat,
}

impl Mirror {
    pub fn begins(before: &Survey, now: &Survey) -> Option<Self> {
        let leapt = |&fold: &Fold| {
            let [earlier, own] = [before, now].map(|survey| survey.asymmetry[fold as usize]);
            own <= SYMMETRIC && earlier >= (own * LEAP).max(SYMMETRIC)
        };
        let fold = FOLDS.into_iter().find(leapt).filter(|_| now.glance.edges >= FEWEST_EDGES)?;
        let moved = |half: &Heat| -> u32 {
            half.cells()
                .map(|cell| u32::from(distance(now.glance.cells[cell].mean, before.glance.cells[cell].mean)))
                .sum()
        };
        let mut halves = [true, false].map(|first| Heat::of(|cell| (cell < fold.twin(cell)) == first));
        halves.order_by_key(moved);
        let [kept, copy] = halves;
        // A cut to a symmetric screen changes both halves alike.
        let most = (before.asymmetry[fold as usize] / 2.0).min(SYMMETRIC * 1.5);
        (moved(&copy) * 2 >= moved(&kept) * 3).then_some(Self { fold, most, copy })
    }
}

impl Symptom for Mirror {
    fn kind(&self) -> GlitchKind {
        GlitchKind::Repetition
    }

    fn evidence(&self) -> String {
        "One half of the scene became the mirror image of the other.".into()
    }

    fn shows(&self, now: &Survey) -> Option<Heat> {
        let is_symmetric = now.asymmetry[self.fold as usize] <= self.most && now.glance.edges >= FEWEST_EDGES;
        is_symmetric.then(|| self.copy.clone())
    }
}
