// Deepens the darks of a square of ground, and keeps the square root of each color, since eight bits would band the darks.
// An sRGB texture would do that by itself, but is slower to sample without a graphics card.
//   shape.xy  the place on the square
#import fishtail::common::{Fragment, image}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let color = image(in.shape.xy).rgb;
    return vec4f(sqrt(color * min(0.533 + 3.43 * color.g, 1.0)), 1.0);
}
