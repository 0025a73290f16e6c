//! What elements declare for themselves alone, and what they would have without it.

use crate::Result;
use crate::cascade::Cascade;
use crate::page::{Page, Reader};
use crate::patches::Patcher;
use crate::reflow::patched_value;
use pixelblame_protocol::{NodeId, Override, Patch};

pub fn read(
    page: &Page,
    cascade: &mut Cascade,
    patcher: &mut Patcher,
    nodes: &[NodeId],
    properties: &[String],
) -> Result<Vec<Override>> {
    let mut all = Vec::new();
    for &node in nodes {
        let names = cascade.own_properties(page.element(node)?, properties);
        if names.is_empty() {
            continue;
        }
        let Some(inspection) = cascade.inspect(page, node.into(), &names, &Reader::new(&names)?)? else {
            continue;
        };
        all.extend(inspection.properties.into_iter().map(|state| Override {
            unlike_peers: state.peers.is_some(),
            overrules: state.overridden.is_some(),
            actual: state.computed,
            otherwise: String::new(),
            reversal: Patch {
                node,
                selector: inspection.selector.clone(),
                property: state.name,
                value: state.overridden.unwrap_or_else(|| "revert".into()),
            },
        }));
    }
    // Hidden, an element would take the values of all inside it along.
    all.retain(|found| found.reversal.property != "display" || found.reversal.value != "none");
    // All at once, which takes one layout: few of them bear on each other's values.
    let reversals: Vec<Patch> = all.iter().map(|found| found.reversal.clone()).collect();
    if !reversals.is_empty() {
        patcher.briefly(page, &reversals, || {
            all.iter_mut().try_for_each(|found| {
                patched_value(page, &found.reversal).map(|value| found.otherwise = value)
            })
        })?;
    }
    Ok(all)
}
