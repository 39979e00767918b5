//! Secret plans: each player in turn takes the seat and plans, and then everyone watches the plans play out together.

mod by_file;
mod pointer;
mod screens;

pub(super) use pointer::{move_pointer_away, show_pointer};

use super::visible_frames::Audience;
use super::{Live, Seating};
use crate::ai::PlanningRound;
use crate::app::view::{Camera, Lens, draw_plans};
use crate::rules::Seconds;
use crate::sim::{PlayerId, Snapshot};

/// Real seconds for which a new stage ignores the key, so that a double press neither opens the next seat nor
/// hands in a plan.
const GUARD: f32 = 0.6;
/// Real seconds in which the plans unfold, while the count runs.
const UNFOLDING: f32 = 1.4;

pub(crate) struct SecretPlans {
    pub round: PlanningRound,
    pub stage: Stage,
    seconds: u8,
    /// Real seconds since the stage began.
    waited: f32,
    /// Whether the pointer may still be where the last plan ended.
    pointer_tells: bool,
}

/// In the order of a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Handover,
    Planning,
    /// The planner is watching the last round again.
    Recap,
    /// Everyone is called back to the screen.
    Gathering,
    Unfolding,
    Playing,
    /// The last frame stays, for all to talk about.
    Held,
    /// They are watching the round again.
    Rerun,
}

impl SecretPlans {
    pub(crate) fn new(now: &Snapshot, seconds: u8, saved: Option<PlanningRound>) -> Self {
        let round = saved.unwrap_or_else(|| PlanningRound::first(now, seconds));
        let stage = if now.tick() > round.through { Stage::Held } else { Self::stage_of(&round) };
        Self { stage, round, seconds, waited: 0.0, pointer_tells: false }
    }

    /// Whoever has the screen to themselves.
    pub(crate) fn seated(&self) -> Option<PlayerId> {
        self.round.planner().filter(|_| matches!(self.stage, Stage::Planning | Stage::Recap))
    }

    pub(crate) fn wait(&mut self, real_seconds: f32) {
        self.waited += real_seconds;
    }

    pub(crate) fn has_just_changed(&self) -> bool {
        matches!(self.stage, Stage::Handover | Stage::Planning | Stage::Gathering | Stage::Held)
            && self.waited < GUARD
    }

    /// Once no player is left in the fight, the rest plays without a stop.
    fn stage_of(round: &PlanningRound) -> Stage {
        match round.planner() {
            Some(_) => Stage::Handover,
            None if round.order.is_empty() => Stage::Playing,
            None => Stage::Gathering,
        }
    }

    /// When the round that was played last began.
    fn recap_from(&self) -> Seconds {
        let rounds = if self.round.planner().is_some() { 2.0 } else { 1.0 };
        Seconds((self.round.through.end().0 - rounds * f32::from(self.seconds)).max(0.0))
    }
}

impl Live {
    /// What the one key does at each stage.
    pub(super) fn move_the_round_on(&mut self) {
        let Seating::Secret(seating) = &self.seating else { return };
        match seating.stage {
            Stage::Handover if seating.has_just_changed() => {}
            Stage::Handover if seating.round.addressee().is_some() => self.send_the_turn(),
            Stage::Handover => self.take_the_seat(),
            Stage::Planning => self.hand_in_plan(),
            Stage::Recap => self.set_stage(Stage::Planning),
            Stage::Gathering => {
                self.set_stage(Stage::Unfolding);
                self.countdown.toggle();
            }
            Stage::Unfolding => self.play_the_plans(),
            Stage::Playing => self.set_paused(!self.playhead.paused),
            Stage::Held => self.begin_the_next_round(),
            Stage::Rerun => self.set_stage(Stage::Held),
        }
    }

    /// Once the count has run out.
    pub(super) fn play_the_plans(&mut self) {
        let Seating::Secret(seating) = &self.seating else { return };
        self.session.plans = seating.round.revealed().to_vec();
        self.set_stage(Stage::Playing);
    }

    pub(super) fn watch_recap(&mut self) {
        let Seating::Secret(seating) = &mut self.seating else { return };
        seating.stage = match seating.stage {
            Stage::Planning => Stage::Recap,
            Stage::Held => Stage::Rerun,
            _ => return,
        };
        self.playhead.seek(seating.recap_from());
        self.set_paused(false);
    }

    /// Asked before each phase.
    pub(super) fn stops_for_plans(&mut self) -> bool {
        let (now, Seating::Secret(seating)) = (self.session.now(), &mut self.seating) else { return false };
        let has_run_out = now.tick() > seating.round.through && !seating.round.order.is_empty();
        let next = match seating.stage {
            Stage::Playing if has_run_out => Stage::Held,
            Stage::Rerun => Stage::Held,
            Stage::Recap => Stage::Planning,
            stage => return stage != Stage::Playing,
        };
        (seating.stage, seating.waited, self.has_unrecorded_plan) = (next, 0.0, true);
        true
    }

    /// Only those that are already out: all of a round's together, and none while anyone has still to plan.
    pub(super) fn draw_revealed_plans(&self, lens: &Lens) {
        let Seating::Secret(seating) = &self.seating else { return };
        let (moment, recorded) = (self.visible.at(&self.playhead), self.session.replay());
        match seating.stage {
            _ if self.is_over() && self.shows_result() => {}
            Stage::Unfolding => {
                draw_plans(lens, moment, seating.round.revealed(), seating.waited / UNFOLDING)
            }
            Stage::Playing | Stage::Held | Stage::Rerun => {
                draw_plans(lens, moment, seating.round.revealed(), 1.0)
            }
            Stage::Recap => {
                draw_plans(lens, moment, recorded.plans_at(self.playhead.index(&recorded.frames)), 1.0)
            }
            Stage::Handover | Stage::Planning | Stage::Gathering => {}
        }
    }

    /// What the camera keeps in view while everyone watches.
    pub(super) fn points_of_the_plans(&self) -> Vec<bevy::math::Vec2> {
        let Seating::Secret(seating) = &self.seating else { return Vec::new() };
        let moment = self.visible.at(&self.playhead);
        let plans =
            seating.round.revealed().iter().filter(|_| seating.stage != Stage::Gathering && !self.is_over());
        plans.flat_map(|it| [Some(moment.fighter(it.player)), it.line.last().copied()]).flatten().collect()
    }

    fn begin_the_next_round(&mut self) {
        let (now, Seating::Secret(seating)) = (self.session.now(), &mut self.seating) else { return };
        seating.round = seating.round.next(now, seating.seconds);
        let stage = SecretPlans::stage_of(&seating.round);
        self.set_stage(stage);
    }

    fn take_the_seat(&mut self) {
        self.set_stage(Stage::Planning);
        let Seating::Secret(seating) = &self.seating else { return };
        let (seat, through) = (seating.seated(), seating.round.through);
        let has_missed_a_round =
            self.is_by_file && !seating.round.is_first_to_plan() && self.session.replay().frames.len() > 1;
        self.change_audience(seat.map_or(Audience::Public, Audience::Seat));
        if let Some(cockpit) = self.driver_mut() {
            cockpit.open_plan(through);
        }
        if has_missed_a_round {
            self.watch_recap();
        }
    }

    fn hand_in_plan(&mut self) {
        let path = self.driver_mut().and_then(|cockpit| cockpit.seal_plan());
        let Seating::Secret(seating) = &mut self.seating else { return };
        seating.round.commit(path);
        seating.pointer_tells = true;
        let stage = SecretPlans::stage_of(&seating.round);
        self.change_audience(Audience::Public);
        self.set_stage(stage);
        self.has_unrecorded_plan = true;
    }

    fn set_stage(&mut self, stage: Stage) {
        if let Seating::Secret(seating) = &mut self.seating {
            (seating.stage, seating.waited) = (stage, 0.0);
        }
        self.playhead.time = self.session.replay().last().end();
        self.set_paused(stage != Stage::Playing);
    }

    /// Nothing of the last viewer's stays behind: not their frames, their camera or their open log.
    fn change_audience(&mut self, audience: Audience) {
        self.visible.show_to(audience, self.session.replay());
        (self.camera, self.log_open) = (Camera::default(), false);
    }
}
