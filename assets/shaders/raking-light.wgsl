// The same as light.wgsl, and it is low, so that what faces it is bright and what faces away is dark.
//   detail.xy  where the light is
#import fishtail::common::{Fragment, noise, falloff, gain}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let toward = normalize(in.detail.xy - in.at + 0.0001);
    let slope = noise(in.at / 3.1) - noise((in.at + toward * 0.03) / 3.1);
    let facing = max(1.0 + slope.r * 2.4 + slope.b * 0.3, 0.2);
    return vec4f(gain(in.color.rgb * falloff(in.shape) * facing), 0.0);
}
