// The side of a tornado: a cone that snakes, wrapped in bands of cloud that race around it.
//   shape.xy   the place in the quad, from -1 to 1, with the foot at the bottom
//   detail.xy  a seed, and the time in seconds
#import fishtail::common::{Fragment, noise, seeded, ramp, ease}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let time = in.detail.y;
    let height = in.shape.y * 0.5 + 0.5;
    let middle = 0.15 * sin(height * 5.5 - time * 2.3 + in.detail.x) * sin(height * 3.4);
    let radius = 0.13 + 0.26 * height + 0.5 * height * height * height;
    let across = (in.shape.x - middle) / radius;
    let depth = sqrt(saturate(1.0 - across * across));
    // A level band sags toward the viewer.
    let level = height + depth * radius * 0.26;
    let around = across * (1.0 + 0.45 * across * across);
    let here = noise(vec2f(around * 0.045 - time * 0.33, level * 0.85 - around * 0.035 - time * 0.12) + seeded(in.detail.x));
    let body = 1.0 - abs(across) + (here.r - 0.55) * 1.1;
    let cover = ease(0.0, 0.4, body) * ramp(0.0, 0.07, height) * ramp(0.98, 0.84, height) * ramp(1.0, 0.9, abs(in.shape.x));
    let lit = (0.1 + saturate(0.3 * depth - 0.6 * across + 0.3)) * (0.15 + 1.1 * here.g * here.b + 0.6 * here.r * here.r);
    let tint = mix(vec3f(0.75, 0.58, 0.4), vec3f(1.0), ease(0.05, 0.55, height));
    return vec4f(in.color.rgb * tint * lit, in.color.a) * cover * 0.96;
}
