//! The options that the followed AI weighed, worked out again from the replay.

use bevy_egui::egui::{self, Align2, Context, Pos2, RichText};

use super::Theater;
use crate::ai::Reasoning;
use crate::app::theme::{self, bold};
use crate::app::widgets::progress;
use crate::replay::narration::name;
use crate::runner::{Job, coach};
use crate::sim::PlayerId;

pub(super) struct Thoughts {
    player: PlayerId,
    job: Job<Result<Vec<Option<Reasoning>>, String>>,
}

impl Theater {
    pub(super) fn can_read_its_mind(&self) -> bool {
        self.sealed.is_none()
            && self.replay.setup.rubber.is_none()
            && self.replay.setup.entries.iter().any(|entry| entry.driver.is_ai())
    }

    /// From a person's car, it turns to the first AI's.
    pub(super) fn toggle_thoughts(&mut self) {
        let setup = self.replay.setup.clone();
        let mut players = [self.followed].into_iter().chain(setup.player_ids());
        let player = players.find(|player| setup.entries[player.index()].driver.is_ai());
        if let (None, Some(player), true) = (self.thoughts.take(), player, self.can_read_its_mind()) {
            self.follow(player);
            self.thoughts = Some(Thoughts { player, job: coach::thoughts(self.replay.clone(), player) });
        }
    }

    pub(super) fn reasoning(&self) -> Option<Reasoning> {
        self.thoughts
            .as_ref()?
            .job
            .results()
            .as_ref()
            .ok()?
            .get(self.playhead.decided(&self.replay.frames))?
            .clone()
    }

    pub(super) fn show_thoughts(&mut self, ctx: &Context, corner: Pos2) {
        let followed = self.followed;
        if self.thoughts.take_if(|it| it.player != followed).is_some()
            && self.replay.setup.entries[followed.index()].driver.is_ai()
        {
            self.toggle_thoughts();
        }
        let Some(thoughts) = self.thoughts.as_ref().filter(|_| self.inspected.is_none()) else { return };
        let known = thoughts.job.results().as_ref().map(Vec::len).map_err(Clone::clone);
        let area = egui::Area::new("thoughts".into()).pivot(Align2::RIGHT_BOTTOM).fixed_pos(corner);
        let contents = |ui: &mut egui::Ui| {
            ui.set_width(300.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(
                RichText::new(format!("What {} weighed", name(&self.replay.setup, followed)))
                    .font(bold(13.0)),
            );
            match (known, self.reasoning()) {
                (Err(trouble), _) => drop(ui.colored_label(theme::danger(), trouble)),
                (_, Some(reasoning)) => show_reasoning(ui, &reasoning),
                (Ok(known), _) if known <= self.playhead.decided(&self.replay.frames) => {
                    return ui
                        .horizontal(|ui| progress(ui, known as f32 / self.replay.frames.len() as f32, 220.0))
                        .inner;
                }
                _ => drop(ui.weak("It is not driving now.")),
            }
            false
        };
        if area.show(ctx, |ui| theme::panel().inner_margin(12).show(ui, contents).inner).inner {
            self.thoughts = None;
        }
    }
}

fn show_reasoning(ui: &mut egui::Ui, Reasoning { courses, sentence, speed }: &Reasoning) {
    ui.label(RichText::new(sentence).size(13.0).color(theme::COACH));
    for (rank, course) in courses.iter().enumerate().skip(1) {
        ui.label(RichText::new(format!("{}  {}", rank + 1, course.in_words(*speed))).size(12.0).weak());
    }
}
