//! One change that might account for a clue.

use crate::compare::cause::kind_of;
use crate::compare::length::{self, Unit};
use crate::compare::paint::tone::Tone;
use crate::compare::side::Side;
use crate::compare::stylebook::{Reach, Stylebook};
use crate::protocol::{FindingKind, PropertyState, Subject};

#[derive(Clone, Debug)]
pub struct Hypothesis {
    pub subject: Subject,
    pub reach: Reach,
    /// More than one for the sides of a shorthand.
    pub properties: Vec<String>,
    pub value: String,
    /// For a length taken from the picture, which a trial can correct.
    pub measured: Option<Measured>,
    /// From 0 to 1: the order in which hypotheses are tried, and the choice among those that fit equally.
    pub prior: f32,
    pub clue: usize,
    /// How many corrections led to it.
    pub generation: u8,
}

#[derive(Clone, Debug)]
pub struct Measured {
    pub unit: Unit,
    pub from: f32,
    pub to: f32,
    /// The page already has this value somewhere, so it is not rounded or nudged.
    pub familiar: bool,
}

/// Every property that a hypothesis may name.
pub fn properties() -> Vec<String> {
    let sided = Side::ALL.into_iter().map(Side::name).flat_map(|side| {
        [format!("margin-{side}"), format!("padding-{side}"), format!("border-{side}-width"), side.to_owned()]
    });
    let plain = "width height min-width min-height max-width max-height row-gap column-gap display position float \
                 justify-content align-items flex-direction flex-wrap vertical-align text-align line-height font-size \
                 font-weight font-style font-family letter-spacing text-transform";
    sided.chain(plain.split(' ').map(String::from)).collect()
}

pub fn is_inherited(property: &str) -> bool {
    reshapes_words(property) || matches!(property, "line-height" | "text-align")
}

pub fn reshapes_words(property: &str) -> bool {
    property.starts_with("font-") || matches!(property, "letter-spacing" | "text-transform")
}

pub fn authored(state: &PropertyState) -> Option<&str> {
    state.declaration.as_ref()?.value.as_deref()
}

impl Hypothesis {
    pub fn new(subject: Subject, property: &str, value: impl Into<String>, prior: f32) -> Self {
        let properties = vec![property.to_owned()];
        Self {
            subject,
            reach: Reach::Element,
            properties,
            value: value.into(),
            measured: None,
            prior,
            clue: 0,
            generation: 0,
        }
    }

    /// The length `to`, in the unit that the author used, rounded by up to `error` pixels.
    pub fn length(subject: Subject, state: &PropertyState, from: f32, to: f32, error: f32) -> Self {
        let unit = Unit::of(authored(state), &state.computed);
        let (value, to) = unit.write(to, error);
        Self {
            measured: Some(Measured { unit, from, to, familiar: false }),
            ..Self::new(subject, &state.name, value, 0.0)
        }
    }

    pub fn is_round_box_length(&self) -> bool {
        !is_inherited(self.property())
            && self.measured.as_ref().is_some_and(|measured| length::is_round(measured.to))
    }

    pub fn hiding(&self) -> bool {
        self.property() == "display" && self.value == "none"
    }

    pub fn property(&self) -> &str {
        &self.properties[0]
    }

    pub fn kind(&self) -> FindingKind {
        if self.hiding() { FindingKind::Extra } else { kind_of(self.property()) }
    }

    /// The same with another length, unless that rounds to the same value or is impossible.
    pub fn corrected(&self, to: f32, error: f32) -> Option<Self> {
        let measured = self.measured.as_ref()?;
        let was_familiar = measured.familiar;
        let (value, to) = measured.unit.write(to, error);
        let measured = Some(Measured { to, familiar: false, ..measured.clone() });
        (value != self.value && is_possible(self.property(), to)).then(|| Self {
            value,
            measured,
            prior: if was_familiar { self.prior * 0.6 } else { self.prior },
            generation: self.generation + 1,
            ..self.clone()
        })
    }

    /// The same on the opposite side too, and on all four, where those have the same value now.
    pub fn mirrored(&self, stylebook: &Stylebook) -> Vec<Self> {
        let property = self.property();
        let side = Side::ALL.into_iter().find(|side| property.contains(&format!("-{}", side.name())));
        let Some(side) = side.filter(|_| self.properties.len() == 1) else { return Vec::new() };
        let current = |name: &str| {
            stylebook
                .state(self.subject, name)
                .map(|state| (&state.computed, stylebook.rule(self.subject, name)))
        };
        let around = [0, 2, 1, 3]
            .map(|turn| property.replace(side.name(), Side::ALL[(side as usize + turn) % 4].name()));
        let alike = [&around[..2], &around[..]]
            .into_iter()
            .filter(|names| names.iter().all(|name| current(name) == current(property)));
        alike.map(|names| Self { properties: names.to_vec(), ..self.clone() }).collect()
    }

    /// The name under which people know its properties: `padding`, `padding-inline`.
    pub fn shorthand(&self) -> String {
        let property = self.property();
        let side = Side::ALL.into_iter().map(Side::name).find(|side| property.contains(side)).unwrap_or("?");
        match (self.properties.len(), side) {
            (4, _) => property.replace(&format!("-{side}"), ""),
            (2, "top" | "bottom") => property.replace(side, "block"),
            (2, _) => property.replace(side, "inline"),
            _ => property.into(),
        }
    }
}

pub fn is_possible(property: &str, pixels: f32) -> bool {
    pixels >= 0.0
        || property.starts_with("margin")
        || matches!(property, "top" | "right" | "bottom" | "left" | "letter-spacing")
}

/// A computed value for people: lengths to a hundredth of a pixel, and colours as `#rrggbb`.
pub fn shown(computed: &str) -> String {
    match Tone::parse(computed) {
        Some((_, 0.0)) => return "transparent".into(),
        Some((tone, 1.0)) => return tone.hex(),
        _ => {}
    }
    length::pixels(computed)
        .map_or_else(|| computed.into(), |pixels| length::number((pixels * 100.0).round() / 100.0) + "px")
}
