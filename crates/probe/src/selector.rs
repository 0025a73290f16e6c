//! Just enough reading of selectors, as the CSSOM serialises them, to index and rank them.

use pixelblame_protocol::Pseudo;

/// Ids, classes and types.
pub type Specificity = [u16; 3];

/// The characters outside brackets, strings and escapes, with their byte positions.
/// An outermost opening bracket counts as outside.
fn top_level(text: &str) -> impl Iterator<Item = (usize, char)> + '_ {
    let mut characters = text.char_indices().peekable();
    let (mut depth, mut quoted) = (0, false);
    std::iter::from_fn(move || {
        loop {
            let (at, character) = characters.next()?;
            match character {
                '\\' => {
                    let is_code = characters.next()?.1.is_ascii_hexdigit();
                    while characters.next_if(|(_, digit)| is_code && digit.is_ascii_hexdigit()).is_some() {}
                    characters.next_if(|&(_, space)| is_code && space == ' ');
                }
                '"' => quoted = !quoted,
                _ if quoted => {}
                '(' | '[' => {
                    depth += 1;
                    if depth == 1 {
                        return Some((at, character));
                    }
                }
                ')' | ']' => depth -= 1,
                _ if depth == 0 => return Some((at, character)),
                _ => {}
            }
        }
    })
}

/// Cuts `text` before each top-level character that `starts` a part.
fn parts(text: &str, starts: impl Fn(usize, char) -> bool) -> Vec<&str> {
    let cuts = top_level(text).filter(|&(at, character)| at > 0 && starts(at, character)).map(|(at, _)| at);
    let bounds: Vec<usize> = [0].into_iter().chain(cuts).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

pub fn split_list(list: &str) -> Vec<&str> {
    if !list.contains(',') {
        return vec![list];
    }
    parts(list, |_, character| character == ',')
        .into_iter()
        .map(|part| part.trim_start_matches([',', ' ']))
        .collect()
}

/// Simple selectors and combinators; a type selector keeps the space before it.
fn simples(selector: &str) -> Vec<&str> {
    parts(selector, |at, character| match character {
        ':' => !selector[..at].ends_with(':'),
        other => matches!(other, '.' | '#' | '[' | ' '),
    })
}

pub fn split_pseudo(selector: &str) -> (&str, Option<Pseudo>) {
    for pseudo in [Pseudo::Before, Pseudo::After] {
        if let Some(element) = selector.strip_suffix(pseudo.selector()) {
            return (if element.is_empty() { "*" } else { element }, Some(pseudo));
        }
    }
    (selector, None)
}

/// An id, class or tag that every matching element has, or `*`.
pub fn key(selector: &str) -> &str {
    let simples = simples(selector);
    let last = simples.iter().rposition(|simple| simple.starts_with(' ')).unwrap_or(0);
    let compound = || simples[last..].iter().map(|simple| simple.trim_start());
    let named = compound().find(|simple| simple.starts_with(['#', '.']));
    named.or_else(|| compound().find(|simple| simple.starts_with(char::is_alphabetic))).unwrap_or("*")
}

pub fn specificity(selector: &str) -> Specificity {
    let weights = simples(selector).into_iter().map(|simple| match simple.trim_start() {
        simple if simple.starts_with('#') => [1, 0, 0],
        simple if simple.starts_with(":where(") => [0; 3],
        simple if [":is(", ":not(", ":has("].iter().any(|name| simple.starts_with(name)) => {
            let list = simple.split_once('(').and_then(|(_, list)| list.strip_suffix(')')).unwrap_or("");
            split_list(list).into_iter().map(specificity).max().unwrap_or_default()
        }
        simple if simple.starts_with("::") || simple.starts_with(char::is_alphabetic) => [0, 0, 1],
        simple if simple.starts_with(['.', '[', ':']) => [0, 1, 0],
        _ => [0; 3],
    });
    weights.fold([0; 3], |sum, weight| std::array::from_fn(|rank| sum[rank] + weight[rank]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_lists_outside_brackets_and_strings() {
        assert_eq!(
            split_list(r#"a, :is(b, c), [title="x,)y"] d"#),
            ["a", ":is(b, c)", r#"[title="x,)y"] d"#]
        );
    }

    #[test]
    fn keys_come_from_the_last_compound() {
        assert_eq!(key("#nav > li.item:not(.off)"), ".item");
        assert_eq!(key(r".a .\32 xl\:w-1\.5:hover"), r".\32 xl\:w-1\.5");
        assert_eq!(key(".table > td"), "td");
        assert_eq!(key(".row > :not(.a)"), "*");
    }

    #[test]
    fn counts_specificity() {
        assert_eq!(specificity("#a > li.b[c]:hover"), [1, 3, 1]);
        assert_eq!(specificity(":where(#a) :is(#b, .c) p:not(.d)"), [1, 1, 1]);
    }
}
