// A light that moves. What is under it gains this multiple of itself.
//   shape.xy  the place in the light's own frame, where its reach is 1
//   shape.z   the cosine of half its beam's width, or less than -1 for all round
#import fishtail::common::{Fragment, falloff, gain}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(gain(in.color.rgb * falloff(in.shape)), 0.0);
}
