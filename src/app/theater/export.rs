//! Making a file of the highlights, or of a stretch of the replay.

use bevy::math::UVec2;
use bevy::prelude::{Commands, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::Theater;
use super::film::{Film, Reel};
use crate::app::player::Player;
use crate::app::widgets::{self, button, dialog, main_button};
use crate::app::{IN_A_BROWSER, theme, transfer};
use crate::rules::Seconds;
use crate::store::{Medium, Parcel};

const USUAL: Seconds = Seconds(10.0);
const LONGEST: Seconds = Seconds(30.0);

pub(crate) enum Export {
    /// When a stretch starts, and its length.
    Choosing(Seconds, Seconds),
    Starting(Reel),
    Filming(Medium),
    /// The name of the file, and how large it is and where.
    Done([String; 2]),
}

impl Export {
    pub(super) fn is_filming(&self) -> bool {
        matches!(self, Self::Starting(_) | Self::Filming(_))
    }

    /// Begins at `now`, or earlier if the replay would end too soon.
    pub(crate) fn around(now: Seconds, end: Seconds) -> Self {
        Self::Choosing(Seconds(now.0.min(end.0 + 1.0 - USUAL.0).max(0.0).floor()), USUAL)
    }

    /// A button for each kind of file. `stretch` is `None` for the highlights.
    pub(super) fn offer(ui: &mut Ui, stretch: Option<[Seconds; 2]>) -> Option<Self> {
        let size = vec2(130.0, 36.0);
        let gif = main_button(ui, "Save a GIF", size).on_hover_text("It plays anywhere, without sound");
        let mp4 = ui.add_enabled_ui(!IN_A_BROWSER, |ui| button(ui, "Save an MP4", size)).inner;
        let mp4 = (mp4.on_hover_text("Larger and smoother, with sound. It needs ffmpeg"))
            .on_disabled_hover_text(
                "That takes the desktop game. Save a copy of the replay, and open it there.",
            );
        let medium = gif.clicked().then_some(Medium::Gif).or(mp4.clicked().then_some(Medium::Mp4))?;
        Some(Self::Starting(Reel { stretch, medium, pixels: UVec2::from(medium.usual_size()) }))
    }
}

impl Theater {
    pub(super) fn show_export(
        &mut self,
        ui: &Ui,
        player: &mut Player,
        film: Option<ResMut<Film>>,
        commands: &mut Commands,
    ) {
        self.export = match (self.export.take(), film) {
            (Some(Export::Choosing(from, length)), _) => self.choose_a_stretch(ui, from, length),
            (Some(Export::Starting(reel)), _) => {
                let (camera, followed, directed) = (self.camera.clone(), self.followed, self.directed);
                let twin = Self { camera, followed, directed, ..Self::new(self.replay.clone(), None) };
                let film = player.report(Film::in_theater(twin, reel));
                film.map(|film| commands.insert_resource(film)).map(|()| Export::Filming(reel.medium))
            }
            (Some(Export::Filming(medium)), Some(mut film)) => {
                let next = self.watch_the_filming(ui, &mut film, medium, player);
                if !next.as_ref().is_some_and(Export::is_filming) {
                    commands.remove_resource::<Film>();
                }
                next
            }
            (Some(Export::Done(file)), _) => (!show_the_file(ui, &file)).then_some(Export::Done(file)),
            (other, _) => other,
        };
    }

    fn choose_a_stretch(&mut self, ui: &Ui, mut from: Seconds, mut length: Seconds) -> Option<Export> {
        let (end, mut next, mut is_canceled) = (self.replay.last().end(), None, false);
        widgets::corner_dialog(ui.ctx(), "export", 420.0, |ui| {
            ui.heading("Save a clip");
            ui.weak("It plays at full speed, through the camera as it is set now.");
            ui.spacing_mut().slider_width = 250.0;
            let most = (end.0 + 1.0 - from.0).clamp(1.0, LONGEST.0);
            for (seconds, range, label) in
                [(&mut from, 0.0..=end.0, "Start"), (&mut length, 1.0..=most, "Length")]
            {
                ui.add(
                    egui::Slider::new(&mut seconds.0, range)
                        .step_by(0.2)
                        .fixed_decimals(1)
                        .suffix(" s")
                        .text(label),
                );
            }
            ui.horizontal(|ui| {
                next = Export::offer(ui, Some([from, from + length]));
                is_canceled = button(ui, "Cancel", vec2(110.0, 36.0)).clicked();
            });
        });
        self.playhead.seek(from);
        next.or((!is_canceled).then_some(Export::Choosing(from, length)))
    }

    fn watch_the_filming(
        &self,
        ui: &Ui,
        film: &mut Film,
        medium: Medium,
        player: &mut Player,
    ) -> Option<Export> {
        let ([taken, pictures], mut is_stopped) = (film.progress(), false);
        ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT);
        dialog(ui.ctx(), "exporting", 420.0, |ui| {
            ui.heading("Filming");
            ui.weak(format!("Picture {taken} of {pictures}"));
            if cfg!(target_family = "wasm") {
                ui.weak("Keep this tab in front: a hidden one does not draw.");
            }
            is_stopped =
                ui.horizontal(|ui| widgets::progress(ui, taken as f32 / pictures as f32, 340.0)).inner;
        });
        let Some(bytes) = film.finish() else { return (!is_stopped).then_some(Export::Filming(medium)) };
        let film = Parcel::film(&self.replay.setup, medium, player.report(bytes)?);
        let [name, place] = player.report(transfer::keep_film(&film, player.home.as_ref()))?;
        Some(Export::Done([name, format!("{:.1} MB, in {place}", film.bytes.len() as f32 / 1e6)]))
    }
}

/// Says whether it was closed.
fn show_the_file(ui: &Ui, [name, whereabouts]: &[String; 2]) -> bool {
    dialog(ui.ctx(), "exported", 520.0, |ui| {
        ui.heading("Saved");
        ui.label(RichText::new(name).font(theme::bold(16.0)));
        ui.weak(whereabouts);
        main_button(ui, "Close", vec2(140.0, 36.0)).clicked()
    })
}
