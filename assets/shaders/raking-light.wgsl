// The same as light.wgsl, and it is low, so that what faces it is bright and what faces away is dark.
//   detail.xy  where the light is
#import fishtail::common::{Fragment, noise, ease, gain}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let out = max(length(in.shape.xy), 0.0001);
    let left = saturate(1.0 - out);
    let beam = select(ease(in.shape.z, mix(in.shape.z, 1.0, 0.75), in.shape.x / out), 1.0, in.shape.z < -1.0);
    let toward = normalize(in.detail.xy - in.at + 0.0001);
    let slope = noise(in.at / 3.1) - noise((in.at + toward * 0.03) / 3.1);
    let facing = max(1.0 + slope.r * 2.4 + slope.b * 0.3, 0.2);
    return vec4f(gain(in.color.rgb * left * left * (0.3 + 0.7 * left) * beam * facing), 0.0);
}
