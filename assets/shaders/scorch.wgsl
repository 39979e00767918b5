// Soot that a blast has thrown out in rays, with embers in its cracks.
//   shape.xy   the place in the quad, from -1 to 1
//   detail.xy  a seed, and its heat
#import fishtail::common::{Fragment, noise, seeded, ramp, ease}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.shape.xy;
    let out = max(length(at), 0.001);
    let heat = in.detail.y;
    let rays = noise(at / out * 0.4 + seeded(in.detail.x)).r;
    let here = noise(in.at * 0.42);
    let body = 0.74 + 0.4 * rays - out + (here.r - 0.5) * 0.4;
    let cover = ease(0.0, 0.55, body) * ramp(1.0, 0.85, out) * 0.94;
    let hot = heat * ease(0.3, 0.8, body) * ease(0.6, 0.3, noise(in.at * 0.75).b);
    return vec4f(in.color.rgb + vec3f(3.0 * hot * hot, (0.45 + 0.8 * hot) * hot * hot, 0.1 * hot * hot * hot), in.color.a) * cover;
}
