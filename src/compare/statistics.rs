/// The value below which `share` of the values lie.
pub fn quantile(values: &mut [f32], share: f32) -> Option<f32> {
    let index = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(index, f32::total_cmp).1)
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(&mut Vec::from_iter(values), 0.5)
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / count as f32)
}

/// The share of items that are true.
pub fn share(items: impl IntoIterator<Item = bool>) -> Option<f32> {
    mean(items.into_iter().map(f32::from))
}
