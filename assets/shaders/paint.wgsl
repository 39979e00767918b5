// A worn line of paint or rubber, or a letter.
//   shape.xy   the place in the quad, from -1 to 1
//   detail.xy  1 for a letter, whose `shape` is its place on the sheet; and how worn it is
#import fishtail::common::{Fragment, noise, image, ramp}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let at = in.shape.xy;
    let line = saturate((1.0 - abs(at.y)) / max(fwidth(at.y), 0.001));
    let here = noise(in.at * 0.17);
    let left = mix(1.0, ramp(0.25, 0.7, here.r * 0.75 + here.a * 0.25 + 0.1), in.detail.y);
    return in.color * select(line, image(at).r, in.detail.x > 0.5) * left;
}
