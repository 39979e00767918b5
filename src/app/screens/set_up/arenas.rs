//! Choosing where: an arena, a circuit, or a season's calendar, from a gallery of the built-in ones and the player's.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align2, Context, RichText, Sense, Ui, vec2};

use super::{Draft, Kind};
use crate::app::minimap::{Map, mark};
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::theme::{self, bold};
use crate::app::widgets::{button, dialog, fitted, main_button};
use crate::app::{IN_A_BROWSER, forms};
use crate::arena::{Arena, MapKind, generate};
use crate::files::{FileError, Shelf, Source};
use crate::rules::aircraft::is_open;
use crate::sim::Paint;
use crate::store::{Home, OwnFile, Parcel, Watch};

const CARD: egui::Vec2 = vec2(178.0, 150.0);
const SURPRISE: egui::Vec2 = vec2(116.0, 34.0);
const COLUMNS: f32 = 6.0;

#[derive(Default)]
pub(super) struct Gallery {
    /// Each under its built-in name or its path, the player's first.
    pub maps: Vec<(String, Map)>,
    unreadable: Vec<FileError>,
    watch: Watch,
    pub is_open: bool,
    /// What to do with the Tiled kit, once it has been asked for.
    kit: Option<String>,
    /// The last map that was made up, and its file, until it has been played.
    pub surprise: Option<(OwnFile, Source)>,
}

impl Gallery {
    /// Reads the player's arenas again whenever their files have changed.
    pub(super) fn keep_fresh(&mut self, home: Option<&Home>) {
        if !self.watch.has_changed(home) {
            return;
        }
        let own = home
            .map(Home::arenas)
            .unwrap_or_default()
            .into_iter()
            .map(|file| (file.reference(), file.read()));
        (self.maps, self.unreadable) = (Vec::new(), Vec::new());
        for (name, source) in
            own.chain(Shelf::Arenas.all().into_iter().map(|(name, source)| (name, Ok(source))))
        {
            match source.and_then(|source| Arena::read(&source)) {
                Ok(arena) => self.maps.push((name, Map::new(arena))),
                Err(error) => self.unreadable.push(error),
            }
        }
    }

    fn get(&self, name: &str) -> Option<&Map> {
        self.maps.iter().find(|it| it.0 == name).map(|it| &it.1)
    }

    pub(super) fn is_closed(&self, name: &str) -> bool {
        self.get(name).is_some_and(|it| !is_open(it.arena.size()))
    }
}

impl Draft {
    fn calendar(&self) -> Vec<String> {
        [&[self.lineup.arena_name().to_owned()], &self.lineup.calendar[..]].concat()
    }

    pub(super) fn choose_arena(&mut self, ui: &mut Ui, player: &mut Player) {
        let (gallery, calendar) = (&self.gallery, self.calendar());
        let names: Vec<&str> = calendar
            .iter()
            .map(|name| gallery.get(name).map_or("(cannot be read)", |it| &it.arena.name))
            .collect();
        let label = egui::Button::new(RichText::new(names.join(", ")).font(bold(15.0)))
            .right_text("Change…")
            .truncate();
        let (mut is_clicked, wants_a_surprise) = ui
            .horizontal(|ui| {
                let is_clicked = ui
                    .add_sized([340.0 - SURPRISE.x - ui.spacing().item_spacing.x, SURPRISE.y], label)
                    .clicked();
                (
                    is_clicked,
                    button(ui, "Surprise me", SURPRISE)
                        .on_hover_text("A map that nobody has seen before")
                        .clicked(),
                )
            })
            .inner;
        if wants_a_surprise {
            self.surprise(player);
        }
        let (gallery, calendar) = (&self.gallery, self.calendar());
        let (rect, picture) = ui.allocate_exact_size(vec2(340.0, 170.0), Sense::click());
        is_clicked |= picture.clicked();
        let Some(map) = gallery.get(&calendar[0]) else { return self.gallery.is_open |= is_clicked };
        let lens = map.draw(ui, rect);
        for (number, (start, seat)) in (1..)
            .zip(map.arena.starts.iter().zip(&self.lineup.seats))
            .filter(|_| !map.arena.is_circuit() && self.lineup.event.is_knockout())
        {
            mark(&lens, start.at, number, theme::paint(seat.livery.paint.unwrap_or(Paint(0))));
        }
        ui.allocate_ui(vec2(340.0, 32.0), |ui| {
            ui.set_min_height(32.0);
            ui.label(RichText::new(&map.arena.about).size(12.5).weak());
        });
        self.gallery.is_open |= is_clicked;
    }

    /// Makes up a map, which is kept among the player's own. One that was passed over for it is not.
    fn surprise(&mut self, player: &mut Player) {
        let Some(home) = player.home.clone() else { return };
        let map =
            generate(if self.kind == Kind::Duel { MapKind::Arena } else { MapKind::Circuit }, rand::random());
        let Some(file) = player.report(home.keep_arena(&map)) else { return };
        let passed_over = self.lineup.arena.replace(file.reference());
        let is_only_here = [&self.set_aside, &self.other_duel.0].iter().all(|it| it.arena != passed_over);
        if let Some((file, map)) = self.gallery.surprise.replace((file, map))
            && is_only_here
            && passed_over == Some(file.reference())
        {
            player.report(home.discard_arena(&file, &map));
        }
        self.gallery.keep_fresh(Some(&home));
    }

    pub(super) fn show_gallery(&mut self, ctx: &Context, player: &mut Player, commands: &mut Commands) {
        let (before, kind) = (self.calendar(), self.kind);
        let (mut calendar, gallery) = (before.clone(), &mut self.gallery);
        dialog(ctx, "gallery", COLUMNS * (CARD.x + 8.0) + 8.0, |ui| {
            ui.heading(match kind {
                Kind::Duel => "Choose an arena",
                Kind::Race => "Choose a circuit",
                Kind::Season => "Click a circuit to drop it, or to add it last",
            });
            egui::ScrollArea::vertical()
                .max_height(500.0)
                .min_scrolled_height(500.0)
                .auto_shrink(false)
                .show(ui, |ui| {
                    gallery
                        .unreadable
                        .iter()
                        .for_each(|error| drop(ui.colored_label(theme::danger(), error.to_string())));
                    ui.horizontal_wrapped(|ui| {
                        for (name, map) in
                            gallery.maps.iter().filter(|it| it.1.arena.is_circuit() == (kind != Kind::Duel))
                        {
                            let place = calendar.iter().position(|it| it == name);
                            match place {
                                _ if !card(ui, map, place, kind) => {}
                                _ if kind != Kind::Season => {
                                    (calendar, gallery.is_open) = (vec![name.clone()], false)
                                }
                                Some(place) if calendar.len() > 2 => drop(calendar.remove(place)),
                                Some(_) => {}
                                None => calendar.push(name.clone()),
                            }
                        }
                    });
                });
            ui.horizontal(|ui| {
                gallery.is_open &= !main_button(ui, "Done", vec2(132.0, 36.0)).clicked();
                if let Some(home) =
                    player.home.clone().filter(|_| button(ui, "Make your own", vec2(160.0, 36.0)).clicked())
                {
                    gallery.kit = hand_out_the_kit(&home, player, commands);
                }
                if button(ui, "Open a file", vec2(140.0, 36.0)).clicked() {
                    commands.queue(Route::BringFiles);
                }
                gallery.kit.iter().for_each(|advice| forms::note(ui, advice));
            });
        });
        if calendar != before {
            self.lineup.arena = Some(calendar.remove(0));
            self.lineup.calendar = calendar;
        }
    }
}

fn hand_out_the_kit(home: &Home, player: &mut Player, commands: &mut Commands) -> Option<String> {
    let advice = if IN_A_BROWSER {
        commands.queue(Route::SendFile(Parcel::tiled_kit()));
        "Then drop your map here, together with its tileset.".to_owned()
    } else {
        format!("Any map that you save there shows up here:\n{}", player.report(home.unpack_tiled_kit())?)
    };
    Some(format!("Open example.tmx in the Tiled map editor. {advice}"))
}

/// `place` is that in the calendar. Says whether it was clicked.
fn card(ui: &mut Ui, map: &Map, place: Option<usize>, kind: Kind) -> bool {
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    let edge = if place.is_some() { theme::ACCENT } else { theme::WELL };
    ui.painter().rect(
        rect,
        6,
        if response.hovered() { theme::EDGE } else { theme::WELL },
        (2.0, edge),
        egui::StrokeKind::Inside,
    );
    map.draw(ui, rect.shrink(7.0).with_max_y(rect.bottom() - 28.0));
    let number =
        place.filter(|_| kind == Kind::Season).map(|place| format!("{} · ", place + 1)).unwrap_or_default();
    fitted(
        ui.painter(),
        rect.center_bottom() - vec2(0.0, 14.0),
        Align2::CENTER_CENTER,
        &(number + &map.arena.name),
        bold(13.5),
        theme::TEXT,
        CARD.x - 12.0,
    );
    response.on_hover_text(&map.arena.about).clicked()
}
