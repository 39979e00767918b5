// A light that moves. What is under it gains this multiple of itself.
//   shape.xy  the place in the light's own frame, where its reach is 1
//   shape.z   the cosine of half its beam's width, or less than -1 for all round
#import fishtail::common::{Fragment, ease, gain}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let out = max(length(in.shape.xy), 0.0001);
    let left = saturate(1.0 - out);
    let beam = select(ease(in.shape.z, mix(in.shape.z, 1.0, 0.75), in.shape.x / out), 1.0, in.shape.z < -1.0);
    return vec4f(gain(in.color.rgb * left * left * (0.3 + 0.7 * left) * beam), 0.0);
}
