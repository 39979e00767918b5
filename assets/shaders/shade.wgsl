// The light that never moves, which multiplies what is under it. Thin cloud dapples it.
#import fishtail::common::{Fragment, noise, ease}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let sunny = ease(0.3, 0.68, noise(in.at / 97.0 + 0.3).g);
    return vec4f(in.color.rgb * mix(vec3f(0.66, 0.72, 0.84), vec3f(1.14, 1.1, 1.02), sunny), 1.0);
}
