//! Secret plans between people who are apart: the saved match goes back and forth as a file.

use bevy_egui::egui::Context;

use crate::app::forms::note;
use crate::app::live::{Live, Seating};
use crate::app::route::Route;
use crate::app::widgets::ask;
use crate::store::Parcel;

impl Live {
    pub(in crate::app::live) fn is_by_file(&self) -> bool {
        matches!(&self.seating, Seating::Secret(seating) if seating.round.holder.is_some())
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
        let Seating::Secret(seating) = &mut self.seating else { return };
        seating.round.holder = seating.round.last_to_plan().or(seating.round.order.last().copied());
        self.has_unrecorded_plan = true;
        self.send_the_turn();
    }

    pub(super) fn send_the_turn(&mut self) {
        let mut theirs = self.saved();
        let Some(round) = theirs.bookmark.as_mut().and_then(|it| it.round.as_mut()) else { return };
        round.holder = round.planner();
        self.errand = Some(Route::SendFile(Parcel::turn(&theirs, theirs.holder())));
    }
}
