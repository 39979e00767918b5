//! The director's camera. A replay knows the future, so it can be there before things happen.

use bevy_egui::egui::Rect;

use super::Theater;
use super::timeline::Highlight;
use crate::rules::Seconds;
use crate::sim::{Frame, PlayerId};

/// How long it stays with what has just happened.
const LINGER: Seconds = Seconds(1.0);
/// Something this soon after the next highlight may take its place, by being bigger.
const LOOK_AHEAD_FRAMES: usize = 12;

/// In inches.
const TOGETHER: f32 = 11.0;

/// The cars to keep in view at `time`; none in a match in which nothing happens.
pub(crate) fn subjects(highlights: &[Highlight], frames: &[Frame], time: Seconds) -> Vec<PlayerId> {
    let past = highlights.partition_point(|highlight| frames[highlight.frame].end() + LINGER < time);
    let coming = &highlights[past.min(highlights.len().saturating_sub(1))..];
    let soon = coming.iter().take_while(|highlight| highlight.frame <= coming[0].frame + LOOK_AHEAD_FRAMES);
    let biggest = soon.min_by_key(|highlight| std::cmp::Reverse(highlight.kind));
    biggest.map_or(Vec::new(), |highlight| highlight.player.into_iter().chain(highlight.other).collect())
}

impl Theater {
    pub(super) fn aim_camera(&mut self, window: Rect, real_seconds: f32) {
        let moment = self.scene.at(&self.replay, &self.playhead);
        let subjects = subjects(&self.highlights, &self.replay.frames, self.playhead.time);
        self.camera.arena = Some(moment.setup.arena.size());
        self.camera.is_racing = moment.setup.laps.is_some();
        self.camera.is_directed = self.directed;
        match subjects.first().filter(|_| self.directed) {
            first if self.directed && self.camera.is_racing => {
                self.camera.follow_fight(moment, first.copied(), window, real_seconds)
            }
            Some(&first) => {
                // Of two that are far apart, the one that it happens to is the show.
                let victim = moment.fighter(subjects.last().copied().unwrap_or(first));
                let near = subjects.iter().map(|&car| moment.fighter(car));
                self.camera.follow(
                    victim,
                    near.filter(|it| it.distance(victim) < TOGETHER),
                    window,
                    real_seconds,
                )
            }
            None => self.camera.follow_fight(moment, Some(self.followed), window, real_seconds),
        }
    }
}
