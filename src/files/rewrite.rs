//! Puts changes into a TOML file, and leaves the rest of it as its author wrote it.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};
use toml_parser::lexer::TokenKind;

use super::{FileError, Source};

const NEW_ENTRY: &str = "\n  ";

/// `before` is what `text` means and `after` what it should mean, both as the game would write them.
pub(crate) fn rewrite(text: &str, before: &InlineTable, after: &InlineTable) -> String {
    if before.to_string() == after.to_string() {
        return text.to_owned();
    }
    let mut document: DocumentMut = text.replace("\r\n", "\n").parse().unwrap_or_default();
    merge_table(document.as_table_mut(), before, after);
    let mut rewritten = document.to_string();
    // The comments of whatever was removed move to the end.
    let mut kept = comments(&rewritten);
    for comment in comments(text) {
        match kept.iter().position(|other| *other == comment) {
            Some(index) => drop(kept.remove(index)),
            None => rewritten.extend([if rewritten.ends_with('\n') { "" } else { "\n" }, &comment, "\n"]),
        }
    }
    if text.contains("\r\n") { rewritten.replace('\n', "\r\n") } else { rewritten }
}

/// The `original`, if any, with `after` in it. `read` says what a file means.
pub(crate) fn rewrite_file(
    original: Option<&Source>,
    read: impl FnOnce(&Source) -> Result<InlineTable, FileError>,
    after: &InlineTable,
) -> String {
    let before = original.and_then(|source| read(source).ok()).unwrap_or_default();
    rewrite(original.map_or("", Source::text), &before, after)
}

/// Of the keys that have a value.
pub(crate) fn table(keys: impl IntoIterator<Item = (&'static str, Option<Value>)>) -> InlineTable {
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn comments(text: &str) -> Vec<String> {
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| text[token.span().start()..token.span().end()].trim_end().to_owned()).collect()
}

fn are_equal(one: &Value, other: &Value) -> bool {
    one.to_string() == other.to_string()
}

fn is_one_line(value: &Value) -> bool {
    !value.clone().decorated("", "").to_string().contains('\n')
}

/// Only the keys that the game would write are left: any other may no longer mean what it did.
fn merge_table(written: &mut dyn TableLike, before: &InlineTable, after: &InlineTable) {
    let keys: Vec<String> = written.iter().map(|(key, _)| key.to_owned()).collect();
    for key in keys.iter().filter(|key| !after.contains_key(key)) {
        written.remove(key);
    }
    for (key, wanted) in after {
        match written.get_key_value_mut(key) {
            Some((mut written_key, item)) => {
                let had_a_header = !item.is_value();
                merge(item, before.get(key), wanted);
                if had_a_header && item.is_value() {
                    written_key.fmt();
                }
            }
            None => drop(written.insert(key, Item::Value(laid_out(wanted)))),
        }
    }
}

fn merge(written: &mut Item, before: Option<&Value>, after: &Value) {
    match (before, after) {
        (Some(before), _) if are_equal(before, after) => {}
        (Some(Value::InlineTable(before)), Value::InlineTable(after)) if written.is_table_like() => {
            merge_table(written.as_table_like_mut().expect("it was just checked"), before, after);
            if written.as_value().is_some_and(is_one_line) {
                written.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
            }
        }
        // A link that names a weapon twice is longer than what it means.
        (Some(Value::Array(before)), Value::Array(after)) if written.get(before.len()).is_none() => {
            merge_list(written, before, after);
        }
        _ => {
            let mut value = laid_out(after);
            if let Some(old) = written.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *written = Item::Value(value);
        }
    }
}

fn merge_list(written: &mut Item, before: &Array, after: &Array) {
    let origins = origins(before, after);
    let entry = |(origin, wanted): (&Option<usize>, &Value)| {
        let mut item = origin.and_then(|index| written.get(index)).cloned().unwrap_or_default();
        merge(&mut item, origin.and_then(|index| before.get(index)), wanted);
        item
    };
    let entries: Vec<Item> = origins.iter().zip(after).map(entry).collect();
    let was_one_line = written.as_value().is_some_and(is_one_line);
    match written {
        Item::ArrayOfTables(tables) => refill_tables(tables, entries),
        Item::Value(Value::Array(array)) => {
            refill_array(array, entries, &origins);
            if was_one_line {
                array.fmt();
            }
        }
        _ => *written = Item::Value(laid_out(&after.clone().into())),
    }
}

/// The old entry whose text each new one keeps: its own, wherever it has moved, or if changed its place's.
fn origins(before: &Array, after: &Array) -> Vec<Option<usize>> {
    let mut free: Vec<Option<usize>> = (0..before.len()).map(Some).collect();
    let find = |wanted| {
        let mut same = before.iter().zip(&mut free).filter(|(was, _)| are_equal(was, wanted));
        same.find_map(|(_, index)| index.take())
    };
    let unchanged: Vec<Option<usize>> = after.iter().map(find).collect();
    unchanged.into_iter().enumerate().map(|(index, found)| found.or_else(|| *free.get(index)?)).collect()
}

/// Tables are printed by position, and one without any follows the table before it.
fn refill_tables(tables: &mut ArrayOfTables, entries: Vec<Item>) {
    let position = tables.iter().find_map(Table::position);
    *tables = entries.into_iter().filter_map(|item| item.into_table().ok()).collect();
    for table in tables.iter_mut() {
        table.set_position(position);
        table.iter_mut().filter_map(|(_, item)| item.as_table_mut()).for_each(|it| it.set_position(None));
    }
}

/// Of the text between two entries, the rest of the line goes with the first and the remainder with the second.
fn refill_array(array: &mut Array, entries: Vec<Item>, origins: &[Option<usize>]) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let mut gaps: Vec<String> = array.iter().map(|value| text(value.decor().prefix())).collect();
    gaps.push(text(array.iter().last().and_then(|it| it.decor().suffix())) + &text(Some(array.trailing())));
    let gaps: Vec<(&str, &str)> = gaps.iter().map(|gap| gap.split_at(gap.find('\n').unwrap_or(0))).collect();
    let join = |beside: &str, above: &str| {
        [beside, if beside.is_empty() || above.starts_with('\n') { "" } else { "\n" }, above].concat()
    };
    let mut beside = gaps[0].0;
    array.clear();
    for (value, origin) in entries.into_iter().filter_map(|item| item.into_value().ok()).zip(origins) {
        let above = origin.map_or(NEW_ENTRY, |index| gaps[index].1);
        array.push_formatted(value.decorated(join(beside, above), ""));
        beside = origin.map_or("", |index| gaps[index + 1].0);
    }
    array.set_trailing(join(beside, gaps[gaps.len() - 1].1));
}

/// A list of tables gets a line for each.
fn laid_out(value: &Value) -> Value {
    let Some(tables) = value.as_array().filter(|array| array.iter().all(Value::is_inline_table)) else {
        return value.clone();
    };
    let mut array = Array::new();
    tables.iter().for_each(|table| array.push_formatted(table.clone().decorated(NEW_ENTRY, "")));
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    array.into()
}
