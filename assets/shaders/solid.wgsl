// One part of a model, lit as a slab with a rounded edge.
//   shape.xy   which way the nearest edge faces
//   shape.z    from 0 at that edge to 1 where the bevel meets the top
//   detail.xy  the place on a car 1 long and 0.5 wide; for a letter, on the sheet
//   detail.zw  the finish, and the paint scheme
//   wear       the damage to the front, back, left and right
#import fishtail::common::{Fragment, TO_LIGHT, noise, image, ramp, ease, off_beat}

const MATTE = 0;
const GLOSS = 1;
const GLASS = 2;
const GLOW = 3;
const LEAVES = 4;
const ROCK = 5;
const RIBS = 6;
const SHADOW = 7;
const LETTER = 8;

// How far a place is inside a scheme's markings, and their color. They leave most of the seat's color showing.
fn markings(scheme: i32, at: vec2f, cloud: f32) -> vec4f {
    let white = vec3f(0.9, 0.9, 0.86);
    let black = vec3f(0.015, 0.016, 0.02);
    let side = abs(at.y);
    switch scheme {
        case 1: { return vec4f(white, 0.021 - abs(side - 0.042)); }
        case 2: { return vec4f(1.0, 0.62, 0.06, (at.x - 0.42 + 0.26 * pow(1.0 - off_beat(at.y, 0.11) / 0.055, 2.0)) * 0.3); }
        case 3: {
            let check = sin(at.x * 52.0) * sin(at.y * 52.0);
            return vec4f(mix(black, white, ramp(-0.1, 0.1, check)), 0.06 - abs(abs(at.x) - 0.36));
        }
        case 4: { return vec4f(white, min(0.019 - off_beat(at.x + side * 0.9, 0.16), abs(at.x) - 0.16)); }
        case 5: { return vec4f(white, 0.075 - abs(at.x - at.y * 0.8 - 0.3)); }
        case 6: { return vec4f(black, 0.022 - off_beat(at.x + side * 0.4 + cloud * 0.12, 0.13) - (0.2 - side) * 0.16); }
        default: { return vec4f(white, -1.0); }
    }
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let finish = i32(in.detail.z + 0.5);
    let inward = in.shape.z;
    let local = in.detail.xy;
    let pixel = max(length(fwidth(local)) * 0.7, 0.0001);
    var cover = saturate(inward / max(fwidth(inward), 0.0001) + 0.5);
    if finish == SHADOW {
        return in.color * ease(0.0, 1.0, inward);
    } else if finish == LETTER {
        return in.color * image(local).r;
    } else if finish == GLOW {
        return in.color * cover;
    }

    let is_rough = finish == LEAVES || finish == ROCK;
    let sampled = select(local * 0.5, in.at * 0.33, is_rough);
    let here = noise(sampled);
    var color = in.color.rgb;
    var shine = select(0.06, 0.55, finish == GLOSS || finish == GLASS);
    let steep = 1.0 - saturate(inward);
    var lean = in.shape.xy * (0.16 + 1.5 * steep * steep);

    if is_rough {
        let toward = noise(sampled + TO_LIGHT * 0.012);
        let is_leafy = finish == LEAVES;
        let rise = select((here.r - toward.r) * 3.0, (here.b - toward.b) * 3.2, is_leafy);
        lean += TO_LIGHT * rise;
        color *= select(0.7 + 0.5 * here.g + 0.1 * here.a, 0.3 + 1.0 * here.b + 0.3 * here.a, is_leafy);
        cover *= select(1.0, ramp(0.0, 0.08, inward + (here.b - 0.75) * 0.6), is_leafy);
    } else if finish == RIBS {
        color *= (0.82 + 0.22 * sin(local.x * 70.0) * ramp(0.04, 0.015, pixel)) * (0.75 + 0.5 * here.r);
    } else if finish == GLASS {
        color += vec3f(0.05, 0.085, 0.13) * in.color.a * ease(0.09, 0.0, off_beat(local.y + local.x * 0.6 - 0.16, 0.42));
    } else {
        let marks = markings(i32(in.detail.w + 0.5), local, here.r);
        color = mix(color, marks.rgb * in.color.a, saturate(marks.a / pixel + 0.5));
        color *= 0.86 + 0.28 * here.g;
    }

    // Paint is scraped to bare metal, then burned, then torn open, inward from each side that was hit.
    let near = saturate(vec4f(local.x, -local.x, local.y, -local.y) * vec4f(2.6, 2.6, 4.6, 4.6) - vec4f(0.3, 0.3, 0.05, 0.05));
    let hurt = sqrt(min(in.wear, vec4f(1.0))) * near * sqrt(near) + max(in.wear - 1.0, vec4f(0.0));
    let worst = max(max(hurt.x, hurt.y), max(hurt.z, hurt.w));
    let damage = worst * (0.25 + 1.5 * here.r);
    color = mix(color, vec3f(0.3, 0.3, 0.32) * in.color.a, 0.8 * ramp(0.3, 0.34, damage));
    color = mix(color, vec3f(0.022, 0.017, 0.015) * (0.4 + 2.0 * here.g) * in.color.a, ramp(0.38, 0.52, damage));
    shine *= ramp(0.6, 0.35, damage);
    lean += (here.gb - 0.5) * 1.4 * min(worst, 0.8);
    let embers = vec3f(1.6, 0.26, 0.02) * ramp(0.85, 1.0, worst) * ramp(0.74, 0.84, here.g) * in.color.a;

    let normal = normalize(vec3f(lean, 1.0));
    let diffuse = saturate(dot(normal, vec3f(TO_LIGHT * 0.66, 0.75)));
    let glint = pow(saturate(dot(normal, vec3f(TO_LIGHT * 0.42, 0.907))), 42.0);
    let outline = 0.55 + 0.45 * ease(0.0, 0.3, inward);
    let lit = color * (0.16 + 1.1 * diffuse) * outline + shine * glint * (color * 0.8 + 0.35 * in.color.a);
    return vec4f(lit + embers, in.color.a) * cover;
}
