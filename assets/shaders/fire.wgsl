// Billows of fire, which cool into soot at their edges and as the heat goes.
//   shape.xy   the place in the quad, from -1 to 1
//   detail.xy  a seed, and its heat
#import fishtail::common::{Fragment, noise, seeded, ramp, ease}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.shape.xy;
    let broad = noise(at * 0.17 + seeded(in.detail.x));
    let here = mix(broad, noise(at * 0.46 + broad.rg * 0.1), 0.3) * 1.15 - 0.08;
    let out = length(at);
    let body = (0.95 - out) * 1.3 + (here.b - 0.62) * 0.55 + (here.r - 0.5) * 0.6;
    let cover = ease(0.0, 0.14, body) * ramp(0.94, 0.86, out);
    let hot = max(in.detail.y * (body * 0.66 + here.b * 0.62 + (here.g - 0.5) * 0.35) - 0.25, 0.0);
    let cubed = hot * hot * hot;
    let flame = vec3f(8.0 * hot * sqrt(hot), 5.0 * cubed + 0.5 * hot * hot, 3.0 * cubed * cubed);
    let soot = vec3f(0.03, 0.022, 0.02) * (0.2 + 1.4 * here.b);
    // The curve keeps the billows of the heart from burning out to flat white.
    return vec4f((soot + flame / (1.0 + 0.6 * flame)) * in.color.rgb, in.color.a * 0.97) * cover;
}
