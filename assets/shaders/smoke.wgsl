// A puff of smoke, dust or fog, lit from one side.
//   shape.xy   the place in the quad, from -1 to 1
//   detail.xy  a seed, and how far it has thinned
#import fishtail::common::{Fragment, TO_LIGHT, noise, seeded, ease}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.shape.xy;
    let here = noise(at * 0.14 + seeded(in.detail.x));
    let body = saturate(0.95 - dot(at, at));
    let thick = ease(0.0, 0.8, body * (0.2 + 0.5 * here.b + 0.8 * here.r) - 0.08 - 0.45 * in.detail.y * (1.3 - here.g));
    let lit = 0.45 + 0.65 * here.b + 0.35 * dot(at, TO_LIGHT);
    return vec4f(in.color.rgb * lit, in.color.a) * thick;
}
