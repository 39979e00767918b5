// What every shader shares. Colors are linear and premultiplied, and places are in inches on the map.
#define_import_path fishtail::common

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    @location(1) color: vec4f,
    @location(2) shape: vec4f,
    @location(3) detail: vec4f,
    @location(4) wear: vec4f,
}

@group(2) @binding(0) var noise_image: texture_2d<f32>;
@group(2) @binding(1) var noise_sampler: sampler;
@group(2) @binding(2) var own_image: texture_2d<f32>;
@group(2) @binding(3) var own_sampler: sampler;

// Along the ground, toward the light that casts the shadows.
const TO_LIGHT = vec2f(-0.585, 0.811);

// Two clouds, billows, and grain, each from 0 to 1. It repeats at every whole number, with eight blobs across.
fn noise(at: vec2f) -> vec4f {
    return textureSampleLevel(noise_image, noise_sampler, at, 0.0);
}

// The lettering, or a print.
fn image(at: vec2f) -> vec4f {
    return textureSampleLevel(own_image, own_sampler, at, 0.0);
}

// A straight ramp from 0 at `low` to 1 at `high`, which may be the lesser.
fn ramp(low: f32, high: f32, value: f32) -> f32 {
    return saturate((value - low) / (high - low));
}

fn ease(low: f32, high: f32, value: f32) -> f32 {
    let part = ramp(low, high, value);
    return part * part * (3.0 - 2.0 * part);
}

// How far a value is from the nearest multiple of `every`.
fn off_beat(value: f32, every: f32) -> f32 {
    return abs(fract(value / every + 0.5) - 0.5) * every;
}

// How much of a moving light reaches a place, by the `shape` that light.wgsl describes.
fn falloff(shape: vec4f) -> f32 {
    let out = max(length(shape.xy), 0.0001);
    let left = saturate(1.0 - out);
    let beam = select(ease(shape.z, mix(shape.z, 1.0, 0.75), shape.x / out), 1.0, shape.z < -1.0);
    return left * left * (0.3 + 0.7 * left) * beam;
}

// What the ground gains from a moving light. Firelight also drowns the blue of the night, or it would come out beige.
fn gain(light: vec3f) -> vec3f {
    let warmth = saturate((light.r - 1.5 * light.g) * 0.9);
    return light - vec3f(0.2 * light.r, 0.66 * light.g + 0.16, 0.6) * warmth;
}

// Where in the noise a wisp with this seed looks.
fn seeded(seed: f32) -> vec2f {
    return seed * vec2f(0.31, -0.23);
}
