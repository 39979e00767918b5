// A tornado from above: circles of cloud that widen from its eye to its crown, twisted into ragged arms.
//   shape.xy   the place in the quad, from -1 to 1, with y the way that it leans
//   detail.xy  a seed, and the time in seconds
#import fishtail::common::{Fragment, noise, seeded, ramp, ease}

// From the eye to the middle of the crown.
const LEAN = 0.36;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let time = in.detail.y;
    let from_eye = in.shape.xy + vec2f(0.0, LEAN);
    // The circle through this place: its radius is its height, and its middle leans in step.
    let toward = from_eye.y * LEAN;
    let height = max((sqrt(toward * toward + (1.0 - LEAN * LEAN) * dot(from_eye, from_eye)) - toward) / (1.0 - LEAN * LEAN), 0.001);
    let way = from_eye / height - vec2f(0.0, LEAN);
    let angle = 8.5 * sqrt(height) - time * 5.0;
    let turned = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * way;
    let billows = noise((turned * height + 0.3 * in.shape.xy) * 0.42 + 0.3);
    let arms = noise(turned * (0.11 + 0.06 * height) + height * 0.16 + (billows.rg - 0.5) * 0.045 + seeded(in.detail.x));
    // Three arms, whatever the noise does.
    let lobes = turned.x * (4.0 * turned.x * turned.x - 3.0);
    let cloud = arms.r + 0.17 * lobes + (billows.b - 0.6) * 0.5;
    let cover = ease(0.0, 0.3, 1.02 - height + (cloud - 0.6) * 0.75) * ramp(1.0, 0.86, height);
    let facing = 0.75 + 0.3 * way.y - 0.25 * way.x;
    let lit = ease(0.02, 0.6, height) * facing * (0.05 + 2.0 * cloud * cloud * cloud + 0.35 * arms.g * billows.b);
    return vec4f(in.color.rgb * lit, in.color.a) * cover * 0.96;
}
