//! The garage's unsaved work. Each window minds a file of its own.

use std::path::PathBuf;

use super::designs::DESIGNS;
use super::{Home, OwnFile, naming};
use crate::files::{FileError, STORAGE, Source, Stamp, write_atomically};
use crate::garage::Design;

/// A draft has the name of the file that it is a draft of. No saved design has the other.
pub(super) const DRAFTS: &str = "drafts";
const NEW_DRAFT: &str = "%new";

/// The file of one window's draft, as that window left it.
#[derive(Default)]
pub(crate) struct KeptDraft(Option<(PathBuf, Stamp)>);

impl KeptDraft {
    /// Takes on a draft that was left unsaved, and gives it with the file that it is a draft of.
    pub(crate) fn recover(&mut self, home: &Home) -> Result<Option<(Design, Option<OwnFile>)>, FileError> {
        let read = |path: PathBuf| Ok((Design::read_as_meant(&Source::read(&path)?)?, path));
        let found =
            home.files_in(DRAFTS, &["toml"]).into_iter().map(read).min_by_key(Result::is_err).transpose()?;
        Ok(found.map(|(design, path)| {
            let file = path
                .file_name()
                .map(|name| home.0.join(DESIGNS).join(name))
                .filter(|file| STORAGE.exists(file));
            self.0 = Some((path.clone(), Stamp::of(&path)));
            (design, file.map(OwnFile))
        }))
    }

    /// Replaces this window's earlier draft, and no other.
    pub(crate) fn keep(
        &mut self,
        home: &Home,
        draft: Option<&Design>,
        file: Option<&OwnFile>,
    ) -> Result<(), FileError> {
        let (_turn, folder) = (home.take_turn()?, home.folder(DRAFTS)?);
        let earlier = self.0.take().filter(|(path, stamp)| Stamp::of(path) == *stamp).map(|it| it.0);
        if let Some(design) = draft {
            let wanted = folder
                .join(file.and_then(|it| it.0.file_name()).unwrap_or(format!("{NEW_DRAFT}.toml").as_ref()));
            let is_taken = naming::is_taken(&wanted, earlier.as_deref());
            let path = if is_taken { naming::unused(&folder, NEW_DRAFT, "toml") } else { wanted };
            write_atomically(&path, design.to_text().as_bytes())?;
            self.0 = Some((path.clone(), Stamp::of(&path)));
        }
        earlier
            .filter(|old| self.0.as_ref().is_none_or(|new| new.0 != *old))
            .map_or(Ok(()), |old| super::delete(&old))
    }
}
