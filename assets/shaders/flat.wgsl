// A part of a model that takes no light, at a fraction of the cost of solid.wgsl.
//   shape.z   from 0 at its edge to 1 inside
//   detail.z  the finish, numbered as there
#import fishtail::common::{Fragment, ease}

const SHADOW = 7;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let inward = in.shape.z;
    let cover = saturate(inward / max(fwidth(inward), 0.0001) + 0.5);
    return in.color * select(cover, ease(0.0, 1.0, inward), i32(in.detail.z + 0.5) == SHADOW);
}
