// A scorch mark, or a spill with a hard edge and a sheen.
//   shape.xy   the place in the quad, from -1 to 1
//   detail.xy  a seed, and 1 if it is wet
#import fishtail::common::{Fragment, noise, seeded, ramp, ease}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.shape.xy;
    let wet = in.detail.y;
    let here = noise(at * mix(0.2, 0.07, wet) + seeded(in.detail.x));
    let body = 0.8 - length(at) + (here.r - 0.5) * 0.5;
    let cover = ease(0.0, mix(0.55, 0.05, wet), body) * ramp(1.0, 0.9, length(at));
    let sheen = vec3f(0.02, 0.012, 0.035) * ease(0.45, 0.7, here.g) + ease(0.14, 0.0, body) * 0.03;
    return vec4f(in.color.rgb + sheen * wet * in.color.a, in.color.a) * cover;
}
