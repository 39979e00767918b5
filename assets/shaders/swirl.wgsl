// A ring of mist: noise that is twisted more the farther out it is, into ragged arms.
//   shape.xy   the place in the quad, from -1 to 1
//   detail.xy  a seed, and how far it has turned, in radians
#import fishtail::common::{Fragment, TO_LIGHT, noise, seeded, ease}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.shape.xy;
    let out = length(at);
    let angle = in.detail.y + out * 4.4;
    let twisted = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * at;
    let here = noise(twisted * 0.25 + seeded(in.detail.x));
    let band = ease(1.0, 0.62, out) * ease(0.16, 0.55, out);
    let body = band * (0.35 * here.b + 1.25 * here.r);
    let lit = 0.12 + 1.15 * here.b * here.g + 0.7 * ease(0.6, 1.05, body) + 0.4 * dot(at, TO_LIGHT) * (out * 3.0 - 1.4);
    return vec4f(in.color.rgb * max(lit, 0.05), in.color.a) * ease(0.38, 0.85, body);
}
