//! The glow around whatever is brighter than white: Bevy's bloom, with a lighter shader of our own.

use std::path::{Path, PathBuf};

use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter};
use bevy::prelude::*;

use crate::files::Shelf;

/// Where Bevy keeps its own, which it has not loaded yet when plugins are built.
const BEVY_S_SHADER: &str = "bevy_post_process/bloom/bloom.wgsl";

pub(super) fn plugin(app: &mut App) {
    let source = Shelf::Shaders.named("bloom").expect("it is built in");
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    registry.insert_asset(PathBuf::new(), Path::new(BEVY_S_SHADER), source.text().as_bytes().to_vec());
}

/// The interface is drawn afterward, and stays crisp.
pub(super) fn bloom() -> Bloom {
    Bloom {
        intensity: 0.16,
        prefilter: BloomPrefilter { threshold: 1.0, threshold_softness: 0.0 },
        composite_mode: BloomCompositeMode::Additive,
        max_mip_dimension: 256,
        ..Bloom::NATURAL
    }
}
