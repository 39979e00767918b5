//! The tilesets and templates that a map keeps in files of their own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::object::Object;
use super::tileset::{Tileset, Tilesets};
use super::xml::Element;
use crate::files::{Entry, FileError, STORAGE, Source};

/// Tiled never makes a template of a template, though it reads one.
const LONGEST_CHAIN: usize = 8;

/// Each is read once, however often and by whatever path it is named.
#[derive(Default)]
pub(super) struct Linked {
    tilesets: HashMap<PathBuf, Result<Rc<Tileset>, FileError>>,
    templates: HashMap<PathBuf, Object>,
    /// The templates that are being read, each for the one before it.
    chain: Vec<PathBuf>,
}

impl Linked {
    pub(super) fn tileset(&mut self, user: &Element, name: &str) -> Result<Rc<Tileset>, FileError> {
        let path = user.source.folder.join(name);
        let read = || Tileset::read(&Element::root(&Source::read(&path)?, "tileset")?).map(Rc::new);
        self.tilesets.entry(true_path(&path)?).or_insert_with(read).clone()
    }

    pub(super) fn template(&mut self, user: &Element, name: &str) -> Result<Object, FileError> {
        let path = user.source.folder.join(name);
        let key = true_path(&path)?;
        if let Some(known) = self.templates.get(&key) {
            return Ok(known.clone());
        } else if self.chain.contains(&key) || self.chain.len() == LONGEST_CHAIN {
            let cause = format!("templates are made from each other in a ring, or over {LONGEST_CHAIN} deep");
            return Err(FileError::new(path.display(), cause));
        }
        let source = Source::read(&path)?;
        let root = Element::root(&source, "template")?;
        let element = root.all("object").last().ok_or_else(|| root.error("this template has no object"))?;
        let tilesets = Tilesets::read(&root, self)?;
        self.chain.push(key.clone());
        let object = Object::read(&element, &tilesets, self);
        self.chain.pop();
        Ok(self.templates.entry(key).or_insert(object?).clone())
    }
}

fn true_path(path: &Path) -> Result<PathBuf, FileError> {
    let unreadable = |cause| FileError::new(path.display(), format!("cannot be read: {cause}"));
    // Reading a pipe, a device or one of the kernel's files of no size can wait forever.
    if !matches!(STORAGE.entry(path).map_err(unreadable)?, Entry::File { bytes: 1.., .. }) {
        return Err(FileError::new(path.display(), "is empty, or is not a plain file"));
    }
    STORAGE.true_path(path).map_err(unreadable)
}
