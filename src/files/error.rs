use std::fmt::{self, Display};

/// A position in a text file, counted from 1 as editors do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

/// What is wrong with a file, and where.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) struct FileError {
    file: String,
    place: Option<Place>,
    pub cause: String,
}

impl FileError {
    pub(crate) fn new(file: impl Display, cause: impl Display) -> Self {
        Self { file: file.to_string(), place: None, cause: cause.to_string() }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Some(Place { line, column }) => {
                write!(f, "{}: line {line}, column {column}: {}", self.file, self.cause)
            }
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}
