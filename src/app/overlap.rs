//! Where the HUD's panels and the cars are on the screen, so that each can give way to the other.

use bevy_egui::egui::{Context, Id, Rect};

#[derive(Clone, Default)]
struct Overlap {
    pass: u64,
    panels: Vec<Rect>,
    /// The HUD is drawn after the labels, which go by where it last was.
    last_panels: Vec<Rect>,
    cars: Vec<Rect>,
}

fn with<R>(ctx: &Context, act: impl FnOnce(&mut Overlap) -> R) -> R {
    let pass = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| {
        let overlap = data.get_temp_mut_or_default::<Overlap>(Id::NULL);
        if overlap.pass != pass {
            *overlap =
                Overlap { pass, last_panels: std::mem::take(&mut overlap.panels), ..Default::default() };
        }
        act(overlap)
    })
}

/// Says whether a car is under it.
pub(crate) fn add_panel(ctx: &Context, panel: Rect) -> bool {
    let (is_new, covers_a_car) = with(ctx, |it| {
        it.panels.push(panel);
        (!it.last_panels.contains(&panel), it.cars.iter().any(|car| car.intersects(panel)))
    });
    if is_new {
        ctx.request_repaint();
    }
    covers_a_car
}

pub(crate) fn add_cars(ctx: &Context, cars: &[Rect]) {
    with(ctx, |it| it.cars.extend(cars));
}

pub(crate) fn panels(ctx: &Context) -> Vec<Rect> {
    with(ctx, |it| it.last_panels.clone())
}
