//! Keys of a design file that have no effect. They make it illegal, but it still opens, so that it can be mended.

use std::collections::BTreeMap;

use super::Design;
use super::file::DesignFile;
use crate::files::with_article;
use crate::files::{FileError, Name, Source, choose, in_words};
use crate::rules::Class;

impl Design {
    /// `source` is the file that it was read from.
    pub(crate) fn idle_keys(&self, source: &Source) -> Vec<FileError> {
        let Ok(file) = source.parse::<DesignFile>() else { return Vec::new() };
        let tires = self.tire_places();
        let own = tires.iter().filter(|it| it.0.is_main()).count();
        let wheels = file.wheels.as_ref().filter(|wheels| {
            let is_true =
                self.class().has_wheels() && [own, tires.len()].contains(&wheels.get_ref().0.into());
            self.class() != Class::Car && !is_true
        });
        let wheels = wheels.map(|wheels| {
            let body = with_article(in_words(&self.body.name));
            let own = if self.class().has_wheels() { own } else { 0 };
            source
                .error(wheels, format!("{body} always has {own} wheels; only a car has a choice of `wheels`"))
        });
        [wheels, repeated_key(source, &file.extra_armor), repeated_key(source, &file.section_armor)]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// Names ignore case and hyphens, so a table can hold one twice, which TOML does not notice.
pub(crate) fn repeated_key<T>(source: &Source, table: &BTreeMap<Name, T>) -> Option<FileError> {
    let mut keys: Vec<&Name> = table.keys().collect();
    keys.sort_by_key(|key| key.span().start);
    keys.iter().enumerate().find_map(|(index, &key)| {
        let earlier = keys[..index].iter().map(|it| (it.get_ref(), it.get_ref()));
        let first = choose("key", key.get_ref(), earlier).ok()?;
        Some(source.error(key, format!("this is the same key as `{first}`; give it once")))
    })
}
