//! An MP4 with sound, which ffmpeg makes from the pictures as they come.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::process::{Child, Command, Stdio};

use bevy::math::UVec2;
use image::RgbImage;
use tempfile::TempDir;

use crate::app::sound::RATE;

pub(super) const HUNDREDTHS: u16 = 4;
const NO_FFMPEG: &str = "An MP4 needs the ffmpeg program, which is not installed. Install it, or make a GIF.";

pub(super) struct Mp4Encoder {
    ffmpeg: Child,
    /// For the sound, the film, and whatever ffmpeg has to say.
    folder: TempDir,
}

impl Mp4Encoder {
    pub(super) fn new(pixels: UVec2, sound: &[f32]) -> Result<Self, String> {
        let trouble = |cause: io::Error| format!("The MP4 cannot be begun: {cause}");
        let folder = tempfile::tempdir().map_err(trouble)?;
        let samples: Vec<u8> = sound.iter().flat_map(|it| it.to_le_bytes()).collect();
        std::fs::write(folder.path().join("sound"), samples).map_err(trouble)?;
        // Players want even sides, and the index at the front.
        let arguments = format!(
            "-v error -f rawvideo -pixel_format rgb24 -video_size {}x{} -framerate {} -i pipe:0 \
             -f f32le -ar {RATE} -ac 1 -i sound -vf crop=trunc(iw/2)*2:trunc(ih/2)*2 -pix_fmt yuv420p \
             -ar 44100 -movflags +faststart film.mp4",
            pixels.x,
            pixels.y,
            100 / HUNDREDTHS
        );
        let started = Command::new("ffmpeg")
            .args(arguments.split_whitespace())
            .current_dir(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(folder.path().join("errors")).map_err(trouble)?)
            .spawn();
        match started {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Err(NO_FFMPEG.to_owned()),
            started => Ok(Self { ffmpeg: started.map_err(trouble)?, folder }),
        }
    }

    /// Says whether ffmpeg is still listening. If not, `finish` says why.
    pub(super) fn add(&mut self, picture: &RgbImage) -> bool {
        self.ffmpeg.stdin.as_mut().is_some_and(|it| it.write_all(picture.as_raw()).is_ok())
    }

    pub(super) fn finish(&mut self) -> Result<Vec<u8>, String> {
        let has_worked = self.ffmpeg.wait().is_ok_and(|status| status.success());
        let film = std::fs::read(self.folder.path().join("film.mp4")).ok().filter(|_| has_worked);
        let errors = || std::fs::read_to_string(self.folder.path().join("errors")).unwrap_or_default();
        film.ok_or_else(|| format!("ffmpeg could not make the MP4. {}", errors().trim()))
    }
}

impl Drop for Mp4Encoder {
    fn drop(&mut self) {
        // It has ended already, unless the film was canceled.
        _ = self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait());
    }
}
