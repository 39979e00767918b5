//! What covers what on the match screen, through whole fights and without a window.

use std::sync::Arc;

use bevy_egui::egui::{self, Pos2, Rect, Shape};

use super::Live;
use crate::app::view::room::bodies;
use crate::app::{overlap, theme, widgets};
use crate::runner::{People, Session, read_scenario};
use crate::store::Pauses;

const FOUR_MUTANTS: &str = r#"
format = 1
arena = "pier-nine"
event = "gates"
[[cars]]
design = "brickbat"
character = "cinder"
driver = "human"
[[cars]]
design = "gadfly"
character = "squall"
driver = "veteran"
[[cars]]
design = "stovepipe"
character = "cinder"
driver = "veteran"
[[cars]]
design = "skillet"
character = "arclight"
driver = "veteran"
"#;

/// Every text that is on screen once the HUD has settled, with the room that its letters take.
fn texts(live: &mut Live, ctx: &egui::Context) -> Vec<(String, Rect)> {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, theme::SCREEN));
    let input = egui::RawInput { screen_rect, ..Default::default() };
    let mut shapes = Vec::new();
    for _ in 0..3 {
        let mut output = ctx.run_ui(input.clone(), |ui| live.draw_match(&widgets::backdrop(ui.ctx()), 5.0));
        output.textures_delta.clear();
        shapes = output.shapes;
    }
    let texts = shapes.into_iter().filter_map(|it| match it.shape {
        Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect())),
        _ => None,
    });
    texts.filter(|it| it.1.is_positive()).collect()
}

#[test]
fn no_label_covers_a_car_a_panel_or_another_label_at_any_zoom() {
    let mut labels_seen = 0;
    for (seed, zoom) in [(1, 1.0), (2, 0.3), (3, 0.5)] {
        let source = crate::files::Source::new("fight.toml", FOUR_MUTANTS);
        let setup = read_scenario(&source, seed).unwrap();
        let mut live = Live::new(Session::new(Arc::new(setup)), People::default(), None);
        live.cockpits[0].pilot.standing.mind_walls = true;
        live.camera.zoom = zoom;
        let ctx = egui::Context::default();
        theme::install(&ctx);
        for step in 0..70 {
            live.set_paused(false);
            live.run_clock(0.3, Pauses::default());
            live.set_paused(step % 2 == 0);
            if live.is_over() {
                break;
            }
            let texts = texts(&mut live, &ctx);
            let (panels, screen) = (overlap::panels(&ctx), ctx.viewport_rect());
            let lens = live.camera.lens(&ctx.debug_painter(), live.arena_window(screen));
            let moment = live.visible.at(&live.playhead);
            let cars = bodies(&lens.shaken(moment), moment);
            let is_in_the_hud = |text: Rect| panels.iter().any(|it| it.expand(2.0).contains_rect(text));
            for (words, rect) in texts.iter().filter(|it| !is_in_the_hud(it.1)) {
                let is_its_shadow = |it: &(String, Rect)| it.0 == *words && it.1.min.distance(rect.min) < 4.5;
                let others = texts.iter().filter(|it| !is_its_shadow(it)).map(|it| &it.1);
                let covered = others.chain(&cars).chain(&panels).find(|it| it.intersects(*rect));
                assert_eq!(covered, None, "\"{words}\" at {rect}, in step {step} of seed {seed}");
                labels_seen += 1;
            }
        }
    }
    assert!(labels_seen > 500, "{labels_seen}");
}
