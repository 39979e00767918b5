// A soft disc, a ring or a streak.
//   shape.xy   the place in the quad, from -1 to 1
//   detail.xy  0 for a disc; 1 and a ring's width; or 2 and how much a streak fades toward its tail
#import fishtail::common::{Fragment, ramp, ease}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.shape.xy;
    let inside = saturate(1.0 - length(at));
    let blur = max(fwidth(at.y), 0.001);
    let behind = ramp(in.detail.y + blur * 2.0, 0.0, inside);
    let ring = ramp(0.0, blur * 1.5, inside) * behind * behind;
    let streak = (1.0 - at.y * at.y) * mix(1.0, ease(-1.0, 0.8, at.x) * ramp(1.0, 0.9, at.x), in.detail.y);
    return in.color * select(select(inside * inside, ring, in.detail.x > 0.5), streak, in.detail.x > 1.5);
}
