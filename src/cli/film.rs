//! `film`: a replay as a picture or an animation.

use std::io::Write;
use std::path::PathBuf;

use bevy::math::UVec2;

use super::Failure;
use super::args::moment;
use crate::files::FileError;
use crate::replay::Replay;
use crate::rules::Seconds;
use crate::store::{Home, Medium};

const SIDES: std::ops::RangeInclusive<u32> = 16..=4096;
const NARROWEST: u32 = 4;
/// A film is built in memory.
const LONGEST: Seconds = Seconds(120.0);
const USUAL_LENGTH: Seconds = Seconds(10.0);
/// How long a film may run on past the end of the match, and when in that time a still is taken.
const AFTERGLOW: Seconds = Seconds(1.0);
const LAST_BLOW: Seconds = Seconds(0.2);

#[derive(clap::Args)]
pub(crate) struct FilmArgs {
    replay: PathBuf,
    /// A .png for one picture, a .gif, or with ffmpeg an .mp4 [default with --highlights: a GIF among your videos]
    #[arg(long, value_name = "FILE", required_unless_present = "highlights")]
    out: Option<PathBuf>,
    /// The best of the match in up to 20 seconds, with names, the score and captions
    #[arg(long, conflicts_with_all = ["from", "to"])]
    highlights: bool,
    /// When the picture is taken, or the film starts [default: the end; for a film, 10 seconds before it stops]
    #[arg(long, value_name = "SECONDS", value_parser = moment)]
    from: Option<Seconds>,
    /// When the film stops [default: 10 seconds after it starts, or the end]
    #[arg(long, value_name = "SECONDS", value_parser = moment)]
    to: Option<Seconds>,
    /// In pixels [default: 1280x720; for a GIF, 640x360]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| SIDES.contains(pixels));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let pixels = sides.map(UVec2::from).ok_or(format!(
        "a size is like 1280x720, from {} to {} each way",
        SIDES.start(),
        SIDES.end()
    ))?;
    let is_in_shape = pixels.max_element() <= NARROWEST * pixels.min_element();
    is_in_shape.then_some(pixels).ok_or(format!("one side is at most {NARROWEST} times the other"))
}

impl FilmArgs {
    /// From when to when, unless it is of the highlights. The error is the cause.
    fn stretch(&self, end: Seconds, medium: Medium) -> Result<Option<[Seconds; 2]>, String> {
        let (last, is_a_still) = (end + AFTERGLOW, medium == Medium::Png);
        if self.highlights {
            return if is_a_still { Err("highlights are a .gif or an .mp4".to_owned()) } else { Ok(None) };
        }
        if let Some(late) = self.from.into_iter().chain(self.to).find(|&time| time > last) {
            return Err(format!(
                "there is nothing to film at {} s; the replay runs to {:.1} s",
                late.0, last.0
            ));
        } else if is_a_still && self.to.is_some() {
            return Err("a .png is one picture, taken at --from; leave out --to, or make a .gif".to_owned());
        } else if is_a_still {
            return Ok(Some([self.from.unwrap_or(end + LAST_BLOW); 2]));
        }
        let to = self.to.unwrap_or(self.from.map_or(last, |from| (from + USUAL_LENGTH).min(last)));
        match self.from.unwrap_or(Seconds((to - USUAL_LENGTH).0.max(0.0))) {
            from if to <= from => Err("--to has to be later than --from".to_owned()),
            from if to - from > LONGEST => Err(format!("a film is at most {} seconds long", LONGEST.0)),
            from => Ok(Some([from, to])),
        }
    }
}

pub(crate) fn film(out: &mut impl Write, args: &FilmArgs) -> Result<(), Failure> {
    let replay = Replay::read(&args.replay)?;
    let file = match (args.out.clone(), Home::find()) {
        (Some(file), _) => file,
        (None, Some(home)) => home.new_export(&replay.setup, Medium::Gif)?,
        (None, None) => {
            return Err(Failure::Other("there is no home folder; name a file with --out".to_owned()));
        }
    };
    let refuse = |cause: String| FileError::new(file.display(), cause);
    let medium =
        Medium::of(&file).ok_or_else(|| refuse("a film's name ends in .png, .gif or .mp4".to_owned()))?;
    let stretch = args.stretch(replay.last().end(), medium).map_err(refuse)?;
    let pixels = args.size.unwrap_or(medium.usual_size().into());
    #[cfg(feature = "window")]
    {
        let reel = crate::app::Reel { stretch, medium, pixels };
        reel.check_room_at(&file)?;
        let film = crate::app::Film::new(replay, reel).map_err(refuse)?;
        let bar = indicatif::ProgressBar::new(film.progress()[1] as u64);
        let shot = crate::app::shoot(film, |taken| bar.set_position(taken as u64));
        bar.finish_and_clear();
        crate::files::write_atomically(&file, &shot.map_err(Failure::Other)?)?;
        let length = match stretch {
            None => "the highlights".to_owned(),
            Some([at, _]) if medium == Medium::Png => format!("at {:.1} s", at.0),
            Some([from, to]) => format!("from {:.1} s to {:.1} s", from.0, to.0),
        };
        Ok(writeln!(out, "{}: {}x{}, {length}", file.display(), pixels.x, pixels.y)?)
    }
    #[cfg(not(feature = "window"))]
    {
        let _ = (out, stretch, pixels);
        Err(Failure::Other("this build cannot draw; build it with the default features".to_owned()))
    }
}
