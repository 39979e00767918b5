//! `film`: a replay as a picture or an animation.

use std::io::Write;
use std::path::PathBuf;

use bevy::math::UVec2;

use super::Failure;
use super::args::moment;
use crate::files::FileError;
use crate::replay::Replay;
use crate::rules::Seconds;

const SIDES: std::ops::RangeInclusive<u32> = 16..=4096;
const NARROWEST: u32 = 4;
/// A GIF is built in memory.
const LONGEST: Seconds = Seconds(120.0);
const USUAL_LENGTH: Seconds = Seconds(10.0);
/// How long a film may run on past the end of the match, and when in that time a still is taken.
const AFTERGLOW: Seconds = Seconds(1.0);
const LAST_BLOW: Seconds = Seconds(0.2);

#[derive(clap::Args)]
pub(crate) struct FilmArgs {
    replay: PathBuf,
    /// A .png for one picture, or a .gif
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// When the picture is taken, or the GIF starts [default: the end; for a GIF, 10 seconds before it stops]
    #[arg(long, value_name = "SECONDS", value_parser = moment)]
    from: Option<Seconds>,
    /// When the GIF stops [default: 10 seconds after it starts, or the end]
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
    /// When it starts, and when it stops unless it is a still. The error is the cause.
    fn span(&self, end: Seconds) -> Result<(Seconds, Option<Seconds>), String> {
        let last = end + AFTERGLOW;
        let is_a_still = match self.out.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
            Some("png") => true,
            Some("gif") => false,
            _ => return Err("a film's name ends in .png or .gif".to_owned()),
        };
        if let Some(late) = self.from.into_iter().chain(self.to).find(|&time| time > last) {
            return Err(format!(
                "there is nothing to film at {} s; the replay runs to {:.1} s",
                late.0, last.0
            ));
        } else if is_a_still && self.to.is_some() {
            return Err("a .png is one picture, taken at --from; leave out --to, or make a .gif".to_owned());
        } else if is_a_still {
            return Ok((self.from.unwrap_or(end + LAST_BLOW), None));
        }
        let to = self.to.unwrap_or(self.from.map_or(last, |from| (from + USUAL_LENGTH).min(last)));
        match self.from.unwrap_or(Seconds((to - USUAL_LENGTH).0.max(0.0))) {
            from if to <= from => Err("--to has to be later than --from".to_owned()),
            from if to - from > LONGEST => Err(format!("a GIF is at most {} seconds long", LONGEST.0)),
            from => Ok((from, Some(to))),
        }
    }
}

pub(crate) fn film(out: &mut impl Write, args: &FilmArgs) -> Result<(), Failure> {
    let replay = Replay::read(&args.replay)?;
    let (from, to) =
        args.span(replay.last().end()).map_err(|cause| FileError::new(args.out.display(), cause))?;
    let pixels = args.size.unwrap_or(if to.is_some() { UVec2::new(640, 360) } else { UVec2::new(1280, 720) });
    #[cfg(feature = "window")]
    {
        let reel = crate::app::Reel { from, to, pixels };
        reel.check_room_at(&args.out)?;
        let bar = indicatif::ProgressBar::new(reel.pictures() as u64);
        let shot =
            crate::app::shoot(crate::app::Film::new(replay, reel), |taken| bar.set_position(taken as u64));
        bar.finish_and_clear();
        crate::files::write_atomically(&args.out, &shot.map_err(Failure::Other)?)?;
        let length =
            to.map_or(format!("at {:.1} s", from.0), |to| format!("from {:.1} s to {:.1} s", from.0, to.0));
        Ok(writeln!(out, "{}: {}x{}, {length}", args.out.display(), pixels.x, pixels.y)?)
    }
    #[cfg(not(feature = "window"))]
    {
        let _ = (out, from, pixels);
        Err(Failure::Other("this build cannot draw; build it with the default features".to_owned()))
    }
}
