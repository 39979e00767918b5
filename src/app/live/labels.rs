//! The labels that float over the arena, and the menu on the target's.

use bevy::prelude::{Deref, DerefMut};
use bevy_egui::egui::{self, Color32, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::armor_ring::nearly_open;
use super::cockpit::Cockpit;
use crate::app::overlap;
use crate::app::theme;
use crate::app::theme::Fade;
use crate::app::view::{Lens, Moment, Room, brackets};
use crate::app::widgets::{hotspot, pill, pill_size};
use crate::files::sentence;
use crate::replay::narration::{body_name, name, name_of, spot_name};
use crate::rules::elevation::Elevation;
use crate::rules::{Face, Height};
use crate::sim::{Body, Spot, Target, Task};

/// In points, how far from what it names a label may stand.
const LABEL_GAP: [f32; 2] = [20.0, 125.0];
const ARROW: f32 = 9.0;

/// Keeps labels off each other, the cars and the HUD.
#[derive(Deref, DerefMut)]
pub(crate) struct Labels {
    #[deref]
    room: Room,
    /// Whether every figure is wanted, and not only what matters most.
    pub is_detailed: bool,
}

impl Labels {
    pub(crate) fn new(room: Room) -> Self {
        Self { room, is_detailed: false }
    }

    /// Puts a label as near to `anchor` as there is room, with a thread to it if that is some way off. With no room
    /// anywhere near, it is left out.
    pub(crate) fn put(&mut self, lens: &Lens, anchor: Pos2, text: &str, color: Color32) -> Rect {
        let Some(spot) = self.take_beside(anchor, pill_size(&lens.painter, text), LABEL_GAP) else {
            return Rect::NOTHING;
        };
        if !is_hidden(lens, anchor) && spot.distance_to_pos(anchor) > 14.0 {
            let (from, way) = (spot.clamp(anchor), (anchor - spot.clamp(anchor)).normalized());
            lens.painter.line_segment([from, anchor - way * 6.0], Stroke::new(1.5, color.faded(0.8)));
        }
        pill(&lens.painter, spot.center(), text, color)
    }
}

impl Cockpit {
    /// All that goes over the cars.
    pub(super) fn label_everything(
        &mut self,
        ui: &Ui,
        lens: &Lens,
        moment: Moment,
        pointer: Option<Pos2>,
        labels: &mut Labels,
    ) {
        self.label_path(lens, moment, labels);
        self.label_climbs(lens, labels);
        self.label_danger(lens, moment, pointer, labels);
        self.tag_rivals(ui, lens, moment, labels);
        self.label_gates(lens, moment, labels);
        self.label_racing_line(lens, labels);
    }

    /// In a view that players share, a car wears only its own name and color, and the dashboards say who aims at whom.
    pub(super) fn tag_rivals(&mut self, ui: &Ui, lens: &Lens, moment: Moment, labels: &mut Labels) {
        if self.shares_the_view() {
            return;
        }
        let target = self.pilot.guns.target;
        // A race has its map for that.
        for rival in self.seen.rivals(self.player()).filter(|_| moment.setup.laps.is_none()) {
            let height = self.seen.car_of(rival).map(|it| it.place.height()).filter(|it| !it.is_zero());
            let words = height.map_or(rival.to_string(), |it| format!("{rival} at {it}"));
            labels.point_if_hidden(lens, moment.fighter(rival), words, moment.color(rival));
        }
        if let Some(Task::Reach { zone, .. } | Task::Escort { to: zone, .. }) =
            self.seen.task_on_show(self.player())
        {
            labels.point_if_hidden(lens, zone.at, "G", theme::good());
        }
        let is_in_sight =
            |target: &Target| moment.setup.laps.is_none() || lens.sees(moment.place_of(target.body), 0.0);
        let Some(target) = target.filter(is_in_sight) else { return };
        let at = lens.screen(moment.place_of(target.body));
        let (color, who) = match target.body {
            body if let Some(who) = body.who() => (moment.color(who), name_of(&self.seen.cast(), who)),
            other => (theme::TEXT, body_name(&self.seen.cast(), other)),
        };
        if !self.has_a_ring(target.body) {
            brackets(&lens.painter, at, lens.scale * 0.68, color);
        }
        let by_hand =
            self.preview.tools.iter().filter_map(|(_, attempt)| attempt.as_ref().ok()?.shot.as_ref());
        let best =
            self.preview.best_shot().and_then(|(battery, _)| self.preview.shots[battery].shot.as_ref().ok());
        let best = best
            .or(by_hand.filter(|shot| shot.target == target.body).min_by_key(|shot| shot.odds.check().needs));
        let place = match (best.map(|shot| shot.spot).or(target.spot), target.body) {
            (Some(spot), Body::Car(car)) if let Some((section, face)) = spot.face() => {
                let (design, shown) = (moment.setup.vehicle(car), moment.shown().car(car));
                let is_open = design.build.faces(section).all(|it| it != face);
                if is_open {
                    " · open side".to_owned()
                } else {
                    format!(" · {spot} {}", design.armor_left(section, face, shown.armor, &shown.parts))
                }
            }
            (Some(spot), Body::Car(_)) => format!(" · {spot}"),
            _ => String::new(),
        };
        // The ring and the cards have these already.
        let is_told = labels.is_detailed || target.spot.is_some() || !self.has_a_ring(target.body);
        let (place, best) = if is_told { (place, best) } else { (String::new(), None) };
        let odds = best.map(|shot| format!(" · hit {}", shot.odds.chance())).unwrap_or_default();
        let weak = target
            .body
            .car()
            .and_then(|car| nearly_open(moment, car))
            .map(|it| format!(" · {}", it.1))
            .unwrap_or_else(|| self.above_or_below(target.body));
        if is_hidden(lens, at) && best.is_none() {
            return;
        }
        let tag = labels.put(
            lens,
            at,
            &format!("{who}{}{odds}", if weak.is_empty() || best.is_some() { place } else { weak }),
            color,
        );
        if !self.shares_the_screen()
            && matches!(target.body, Body::Car(_))
            && hotspot(ui, tag, "tag").on_hover_text("Click to choose where to aim").clicked()
        {
            self.choosing_aim = !self.choosing_aim;
        }
        if self.choosing_aim {
            self.show_aim_menu(ui.ctx(), tag.right_top() + vec2(6.0, 0.0), target.body);
        }
    }

    /// First `None`, which is the nearest side.
    pub(super) fn places_to_aim_at(&self, body: Body) -> Vec<Option<Spot>> {
        let Body::Car(car) = body else { return vec![None] };
        let as_it_lies = |spot: Spot| match spot.face() {
            Some((section, side)) if Face::SIDES.contains(&side) => {
                Spot::face_of(section, self.seen.car(car).hull.exposed(side))
            }
            _ => spot,
        };
        let height = self
            .controls()
            .map_or(Height(self.walker().is_some_and(|it| it.is_aloft()).into()), |it| it.height);
        let roof =
            Elevation { from: height, to: self.seen.car(car).place.height() }.open_face(0.0).map(Spot::Face);
        let spots =
            Spot::all_on(self.seen.setup.vehicle(car)).into_iter().map(as_it_lies).chain(roof).map(Some);
        [None].into_iter().chain(spots).collect()
    }

    fn show_aim_menu(&mut self, ctx: &egui::Context, at: Pos2, body: Body) {
        let spots = self.places_to_aim_at(body);
        egui::Area::new("aim menu".into()).order(egui::Order::Foreground).fixed_pos(at).show(ctx, |ui| {
            theme::panel().inner_margin(8).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().button_padding.y = 3.0;
                ui.spacing_mut().interact_size.y = 20.0;
                for spot in spots {
                    let target = Some(Target { body, spot });
                    let sightings = self.forecaster.shots(&self.seen, &self.pilot, target);
                    let (own, wishes) = (self.pilot.person(), &self.pilot.wishes().gear);
                    let guns = self.seen.setup.pack(own).tools().filter(|it| it.1.kind.is_gun());
                    let by_hand = guns.filter_map(|(tool, gear)| {
                        self.forecaster.try_out(own, wishes.wielding(tool, gear, target)).ok()?.shot
                    });
                    let chances = sightings
                        .into_iter()
                        .filter_map(|it| it.shot.ok())
                        .chain(by_hand)
                        .map(|it| it.odds.chance());
                    let odds = chances
                        .max_by(|a, b| a.0.total_cmp(&b.0))
                        .map_or("no shot now".to_owned(), |best| format!("hit {best}"));
                    let label = spot.map_or("Nearest side".to_owned(), |spot| sentence(spot_name(spot)));
                    let button = egui::Button::selectable(self.pilot.guns.target == target, label)
                        .right_text(egui::RichText::new(odds).weak());
                    if ui.add(button.min_size(vec2(230.0, 0.0))).clicked() {
                        (self.pilot.guns.target, self.choosing_aim) = (target, false);
                    }
                }
            });
        });
    }
}

pub(super) fn is_hidden(lens: &Lens, at: Pos2) -> bool {
    is_out_of_view(lens.painter.clip_rect(), &overlap::panels(lens.painter.ctx()), at, lens.scale)
}

/// Whether all of a car at that point is off the screen or under a panel. `inch` is a car's length.
pub(super) fn is_out_of_view(screen: Rect, panels: &[Rect], at: Pos2, inch: f32) -> bool {
    !screen.expand(inch / 4.0).contains(at)
        || panels.iter().any(|panel| panel.shrink(inch / 4.0).contains(at))
}

impl Labels {
    /// Each person's name, on their own car. In a race it goes with their place.
    pub(super) fn tag_people(&mut self, lens: &Lens, moment: Moment) {
        for player in
            moment.setup.humans().filter(|&it| moment.setup.laps.is_none() && !moment.shown().is_out(it))
        {
            let at = lens.screen(moment.fighter(player));
            self.put(lens, at, &name(moment.setup, player), moment.color(player));
        }
    }

    /// A lettered arrow at the edge of the window, toward a point that is off screen or under a panel.
    pub(super) fn point_if_hidden(
        &mut self,
        lens: &Lens,
        point: bevy::math::Vec2,
        label: impl ToString,
        color: Color32,
    ) -> bool {
        let at = lens.screen(point);
        if !is_hidden(lens, at) {
            return false;
        }
        let text = lens.painter.layout_no_wrap(label.to_string(), theme::bold(11.0), color);
        let dot = vec2(text.size().x.max(8.0) + 10.0, 18.0);
        // Anywhere on the screen is better than nowhere.
        let Some(place) = self.take_beside(at, dot + Vec2::splat(2.0 * ARROW), [0.0, 600.0]) else {
            return true;
        };
        let (middle, way) = (place.center(), (at - place.center()).normalized());
        let base = middle + way * dot / 2.0;
        lens.polygon(vec![base + way * ARROW, base - way.rot90() * 6.0, base + way.rot90() * 6.0], color);
        let dot = Rect::from_center_size(middle, dot);
        lens.painter.rect(dot, 9, theme::NIGHT, Stroke::new(1.5, color), egui::StrokeKind::Middle);
        lens.painter.galley(middle - text.size() / 2.0, text, color);
        true
    }
}
