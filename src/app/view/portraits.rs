//! The faces of a career, put together from a likeness, a mood and the mutations that show.

use std::sync::LazyLock;

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Painter, Rect, Response, Rgba, Sense, StrokeKind, Ui, vec2};
use serde::Deserialize;

use super::Lens;
use super::picture::{Hex, Layer, Model, Stamp};
use crate::app::theme;
use crate::career::{League, Likeness};
use crate::character::{Character, Mutation};
use crate::files::Shelf;
use crate::rules::{Degrees, Pose};

#[derive(Deserialize)]
struct Palette {
    skins: Vec<Hex>,
    dyes: Vec<Hex>,
    coats: Vec<Hex>,
    marks: Vec<Mark>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Mark {
    model: String,
    color: Hex,
    #[serde(default)]
    is_behind: bool,
    mutations: Vec<String>,
}

static PALETTE: LazyLock<Palette> = LazyLock::new(|| Shelf::Career.parsed("portraits"));

#[derive(Clone, Copy, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "kebab-case")]
pub(crate) enum Mood {
    Calm,
    Smug,
    Angry,
    Hurt,
    Dead,
}

#[derive(Clone)]
pub(crate) struct Portrait {
    likeness: Likeness,
    marks: Vec<&'static Mark>,
    mood: Mood,
}

impl Portrait {
    pub(crate) fn new<'a>(likeness: Likeness, mutations: impl IntoIterator<Item = &'a str>) -> Self {
        let mutations: Vec<&str> = mutations.into_iter().collect();
        let shows = |mark: &&Mark| mark.mutations.iter().any(|it| mutations.contains(&it.as_str()));
        Self { likeness, marks: PALETTE.marks.iter().filter(shows).collect(), mood: Mood::Calm }
    }

    /// A power that was learned shows as the mutation that gives it would.
    pub(crate) fn of_character(likeness: Likeness, character: &Character) -> Self {
        let is_learned = |it: &&Mutation| character.all_powers().any(|power| it.power() == Some(power));
        let learned = Mutation::catalog().iter().filter(is_learned);
        Self::new(likeness, character.mutations.iter().chain(learned).map(|it| it.name.as_str()))
    }

    /// One of the league's drivers, or a stranger.
    pub(crate) fn of_name(name: &str) -> Self {
        match League::rival(name) {
            Some(rival) => Self::new(rival.likeness, rival.mutations().map(|it| it.name.as_str())),
            None => Self::new(Likeness::of_name(name), []),
        }
    }

    pub(crate) fn feeling(self, mood: Mood) -> Self {
        Self { mood, ..self }
    }

    /// That of the coat, light enough for a car or a name.
    pub(crate) fn color(&self) -> Color32 {
        Color32::from(pick(&PALETTE.coats, self.likeness.coat)).lerp_to_gamma(Color32::WHITE, 0.2)
    }

    pub(crate) fn add_to(&self, ui: &mut Ui, side: f32) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
        self.show(ui.painter(), rect);
        response
    }

    /// Fills a square.
    pub(crate) fn show(&self, painter: &Painter, rect: Rect) {
        let (lens, ground) =
            (Lens::around(painter, rect.center(), rect.width()), theme::shade(self.color(), 0.55));
        painter.rect_filled(rect, 0, ground);
        lens.glow(Vec2::ZERO, 0.5, theme::shade(self.color(), 0.1));
        let light = if self.mood == Mood::Dead { Rgba::from_rgb(0.4, 0.45, 0.55) } else { Rgba::WHITE };
        lens.portrait(Vec2::splat(0.5), |picture| {
            let pose = Pose::new(Vec2::NEG_Y * 0.04, Degrees::RIGHT_ANGLE);
            for (model, color) in self.layers() {
                picture.stamp(model, Stamp::new(Layer::Vehicles, pose, color).lit(light));
            }
        });
        painter.rect_stroke(rect, 0, (1.5, theme::shade(self.color(), 0.3)), StrokeKind::Inside);
    }

    /// From the back.
    fn layers(&self) -> Vec<(&'static Model, Rgba)> {
        let Likeness { jaw, hair, wears, skin, dye, coat } = self.likeness;
        let (skin, dye) = (pick(&PALETTE.skins, skin), pick(&PALETTE.dyes, dye));
        let marks = |is_behind: bool| {
            self.marks
                .iter()
                .filter(move |it| it.is_behind == is_behind)
                .map(|it| (Model::named(&it.model), it.color.0))
        };
        let named = |name: String, color: Rgba| (Model::named(&name), color);
        let mut layers: Vec<_> = marks(true).collect();
        layers.extend(Model::find(&format!("hair-{hair}-behind")).map(|it| (it, dye)));
        layers.push((Model::named("face-coat"), pick(&PALETTE.coats, coat)));
        layers.push(named(format!("jaw-{jaw}"), skin));
        layers.push(named(format!("mood-{}", self.mood), dye * Rgba::from_gray(0.5)));
        layers.push(named(format!("hair-{hair}"), dye));
        layers.extend(marks(false));
        layers.extend(wears.map(|it| named(format!("wears-{it}"), dye)));
        layers
    }
}

fn pick(colors: &[Hex], place: u8) -> Rgba {
    colors[usize::from(place) % colors.len()].0
}

#[cfg(test)]
mod tests {
    use super::{Mood, Portrait};
    use crate::career::{Extra, Hair, Jaw, Likeness};
    use crate::character::Mutation;

    #[test]
    fn every_feature_and_mood_has_a_model_and_every_mutation_adds_one() {
        let moods = [Mood::Calm, Mood::Smug, Mood::Angry, Mood::Hurt, Mood::Dead];
        for (index, mutation) in Mutation::catalog().iter().enumerate() {
            let (jaw, hair, wears) = (Jaw::ALL[index % 3], Hair::ALL[index % 9], Some(Extra::ALL[index % 8]));
            let likeness = Likeness { jaw, hair, wears, ..Likeness::of_name("Axle") };
            let [plain, marked] = [None, Some(mutation.name.as_str())]
                .map(|it| Portrait::new(likeness, it).feeling(moods[index % 5]).layers().len());
            assert_eq!(marked, plain + 1, "{}", mutation.name);
        }
    }
}
