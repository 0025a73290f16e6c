//! Reads what moved since the snapshot.

use crate::Result;
use crate::carrier::{Carrier, moved, same};
use crate::page::{self, Frame, LiveText, Page};
use crate::paint::draw_word;
use crate::selector::split_pseudo;
use pixelblame_protocol::{CssRect, Patch, Pseudo, Reflow, Sprite};

pub fn read(page: &Page, patches: &[Patch], redraw: &[u32]) -> Result<Reflow> {
    let mut reflow = Reflow { height: page::page_size()?.height, ..Reflow::default() };
    let scroll = page::scroll_origin()?;
    let origin = |frame: Option<Frame>, rects: &[CssRect]| {
        frame.map_or(scroll, |frame| frame.origin(rects[frame.node as usize]))
    };

    let mut carrier = Carrier::new(page, patches)?;
    let mut rects = Vec::with_capacity(page.boxes.len());
    for (index, live) in page.boxes.iter().enumerate() {
        let rect = carrier.place(live, || {
            page::on_page(&live.element.get_bounding_client_rect(), origin(live.frame, &rects))
        });
        record(&mut reflow.nodes, index, live.rect, rect);
        rects.push(rect);
    }

    let range = page::document()?.create_range()?;
    let mut words = Vec::with_capacity(page.words.len());
    for text in &page.texts {
        let (origin, shift) = (origin(text.frame, &rects), carrier.shift_inside(text.parent));
        let mut lines = Vec::new();
        if shift.is_none() {
            range.select_node_contents(&text.node)?;
            lines = page::range_rects(&range, origin);
        }
        for index in text.words.clone() {
            let word = &page.words[index];
            let rect = shift
                .map(|shift| moved(word.rect, shift))
                .or_else(|| carried(word.rect, text, &lines))
                .unwrap_or_else(|| page::word_rect(&range, &text.node, &word.span, origin));
            record(&mut reflow.words, index, word.rect, rect);
            words.push(rect);
        }
    }

    reflow.values = patches.iter().map(|patch| patched_value(page, patch)).collect::<Result<_>>()?;
    for &index in redraw {
        let Some((word, &rect)) = page.words.get(index as usize).zip(words.get(index as usize)) else {
            continue;
        };
        let text = &page.texts[word.text];
        let letters = js_sys::JsString::from(text.node.node_value().unwrap_or_default());
        let letters = String::from(letters.slice(word.span.start, word.span.end));
        let (coverage, width) =
            draw_word(&letters, &page::computed_style(page.element(text.parent)?, "")?, rect)?;
        reflow.sprites.push(Sprite { word: index, width, coverage });
    }
    Ok(reflow)
}

/// The computed value of the patch's property on its node.
pub fn patched_value(page: &Page, patch: &Patch) -> Result<String> {
    let pseudo = split_pseudo(&patch.selector).1.map_or("", Pseudo::selector);
    Ok(page::value_of(&page::computed_style(page.element(patch.node)?, pseudo)?, &patch.property))
}

/// Where a word went if its lines only moved, which saves asking the browser word by word.
fn carried(word: CssRect, text: &LiveText, lines: &[CssRect]) -> Option<CssRect> {
    let pairs = || text.lines.iter().zip(lines);
    let rigid = text.lines.len() == lines.len()
        && pairs()
            .all(|(before, after)| same(before.width, after.width) && same(before.height, after.height));
    let holds = |line: &CssRect| {
        same(line.y, word.y) && (line.x..line.right()).contains(&(word.x + word.width / 2.0))
    };
    let (before, after) = rigid.then(|| pairs().find(|(before, _)| holds(before)))??;
    Some(CssRect { x: word.x + (after.x - before.x), y: word.y + (after.y - before.y), ..word })
}

fn record(changes: &mut Vec<f32>, index: usize, before: CssRect, after: CssRect) {
    if before != after {
        changes.extend([index as f32, after.x, after.y, after.width, after.height]);
    }
}
