// The three steps of Bevy's bloom, with the names and bindings that it asks for. Its own shader takes nine samples for
// each pixel of the window, which costs more than the rest of the picture without a graphics card. This takes one.

struct Settings {
    // The first is the brightness from which things bloom.
    thresholds: vec4f,
    // The camera's part of the window: its corner and its size, as shares.
    viewport: vec4f,
    unused: vec4f,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

fn color(at: vec2f) -> vec3f {
    return textureSampleLevel(source, bilinear, at, 0.0).rgb;
}

// The mean of a square that is about four pixels wide.
fn blurred(at: vec2f) -> vec3f {
    let step = 1.0 / vec2f(textureDimensions(source));
    let across = vec2f(step.x, -step.y);
    return 0.25 * (color(at + step) + color(at - step) + color(at + across) + color(at - across));
}

@fragment
fn downsample_first(@location(0) at: vec2f) -> @location(0) vec4f {
    let seen = clamp(blurred(settings.viewport.xy + at * settings.viewport.zw), vec3f(0.0), vec3f(64.0));
    let brightness = max(max(seen.r, seen.g), max(seen.b, 0.001));
    // The very brightest is held back, or a spark would flicker like a lamp.
    let excess = max(brightness / (1.0 + 0.04 * brightness) - settings.thresholds.x, 0.0);
    return vec4f(seen * excess / brightness, 1.0);
}

@fragment
fn downsample(@location(0) at: vec2f) -> @location(0) vec4f {
    return vec4f(blurred(at), 1.0);
}

@fragment
fn upsample(@location(0) at: vec2f) -> @location(0) vec4f {
    return vec4f(color(at), 1.0);
}
