//! Secret plans between people who are apart: the saved match goes back and forth as a file.

use bevy_egui::egui::Context;

use super::SecretPlans;
use crate::app::forms::note;
use crate::app::live::{Live, Seating};
use crate::app::route::Route;
use crate::app::widgets::ask;
use crate::sim::PlayerId;
use crate::store::Parcel;

impl Live {
    /// Those at this machine who would be left if the planner were away. A series is played in one place.
    pub(super) fn others_here(&self) -> Vec<PlayerId> {
        let (Seating::Secret(SecretPlans { round, .. }), setup) = (&self.seating, &self.session.now().setup)
        else {
            return Vec::new();
        };
        let is_here = |it: &PlayerId| round.holders.is_empty() || round.holders.contains(it);
        let is_one_match = setup.series.is_none() && setup.season.is_none();
        setup.humans().filter(is_here).filter(|&it| is_one_match && Some(it) != round.planner()).collect()
    }

    pub(in crate::app::live) fn ask_to_play_by_file(&mut self, ctx: &Context) {
        let answer = ask(ctx, "Play the rest by file?", "Save the file", |ui| {
            ui.label(
                "Send your friend a small file. They open it in Fishtail, on the desktop or in a browser, make their \
                 plan, and send one back. The game hides your plan until they have handed in theirs.",
            );
            note(
                ui,
                "This takes trust. The file is not locked: your plan, your car's secrets and the coming dice can be read \
                 out of it or changed, and a turn can be tried again in another copy of the game.",
            );
        });
        self.overlay.take_if(|_| answer.is_some());
        if answer == Some(true) {
            self.begin_playing_by_file();
        }
    }

    pub(in crate::app::live) fn begin_playing_by_file(&mut self) {
        let holders = self.others_here();
        let Seating::Secret(seating) = &mut self.seating else { return };
        (seating.round.holders, self.is_by_file, self.has_unrecorded_plan) = (holders, true, true);
        self.send_the_turn();
    }

    pub(super) fn send_the_turn(&mut self) {
        let mut theirs = self.saved();
        let planner = theirs.round().and_then(|it| it.planner());
        theirs.hand_to(planner.into_iter().collect());
        self.errand = Some(Route::SendFile(Parcel::turn(&theirs, planner)));
    }
}
