//! Prints the pictures that the menus have asked for, and hands them to egui.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContexts, EguiTextureHandle};

use super::Darkroom;
use crate::app::view::Easel;

/// Those that are not on show are forgotten once there are this many.
const MOST_KEPT: usize = 128;

#[derive(Resource, Default)]
pub(super) struct Portraits(BTreeMap<u64, AssetId<Image>>);

pub(super) fn develop(
    mut contexts: EguiContexts,
    mut portraits: ResMut<Portraits>,
    mut darkroom: Darkroom,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Result {
    let ctx = contexts.ctx_mut()?.clone();
    let (orders, on_show) = Easel::with(&ctx, |easel| (std::mem::take(&mut easel.orders), easel.end_frame()));
    if portraits.0.len() > MOST_KEPT {
        for (key, image) in portraits.0.extract_if(.., |key, _| !on_show.contains(key)) {
            contexts.remove_image(image);
            Easel::with(&ctx, |easel| easel.prints.remove(&key));
        }
    }
    for (key, picture) in orders {
        redraw.write(RequestRedraw);
        if darkroom.readiness.is_ready() {
            let image = darkroom.print(Vec::new(), &picture, false);
            portraits.0.insert(key, image.id());
            let texture = contexts.add_image(EguiTextureHandle::Strong(image));
            Easel::with(&ctx, |easel| easel.prints.insert(key, texture));
        }
    }
    Ok(())
}
