//! A screen's handle on one of the player's designs, characters or levels.

use std::path::PathBuf;

use crate::files::{FileError, FileKind, Source, Stamp};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnFile(pub(super) PathBuf);

impl OwnFile {
    pub(crate) fn read(&self) -> Result<Source, FileError> {
        Source::read(&self.0)
    }

    pub(crate) fn read_as(&self, kind: FileKind) -> Result<Source, FileError> {
        Source::read_as(&self.0, kind)
    }

    pub(crate) fn stamp(&self) -> Stamp {
        Stamp::of(&self.0)
    }

    pub(crate) fn delete(&self) -> Result<(), FileError> {
        super::delete(&self.0)
    }

    /// What stands for it in a line-up, where a built-in name could.
    pub(crate) fn reference(&self) -> String {
        self.0.display().to_string()
    }
}

/// Tests look behind the handle.
#[cfg(test)]
impl std::ops::Deref for OwnFile {
    type Target = std::path::Path;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

#[cfg(test)]
impl AsRef<std::path::Path> for OwnFile {
    fn as_ref(&self) -> &std::path::Path {
        &self.0
    }
}
